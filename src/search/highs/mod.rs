//! HiGHS as the library's [`Solver`]. This is the only user of highs-sys.
//!
//! HiGHS's branch and cut can ignore its limits for a minute, so it never runs on the caller's
//! thread. It runs on a thread or in a child process, streams what it finds, and is left behind
//! when time is up.

mod child;
mod exit;
mod job;
mod native;
mod sparse;
#[cfg(test)]
mod tests;

pub use child::{Worker, serve};
pub use sparse::{Sparse, on_a_new_thread};

use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::search::solver::{Event, Job, Order, Run, Solver};

/// An ILP with no more nonzeros than this answers an interrupt at once, and needs no process.
const SMALL: usize = 1_000;
const POLL: Duration = Duration::from_millis(2);

pub struct Highs {
    /// Without one, HiGHS runs in this process.
    pub worker: Option<Worker>,
}

impl Solver for Highs {
    fn start(&self, job: Job) -> Box<dyn Run> {
        // If no process can be started, as when the program's file is gone, a thread still serves.
        if let Some(Ok(process)) =
            self.worker.filter(|_| job.ilp.nonzeros() > SMALL).map(child::spawn)
        {
            return Box::new(child::link(process, job));
        }
        let (orders, orders_in) = mpsc::channel();
        let (events_out, events) = mpsc::channel();
        exit::await_runs_at_exit();
        std::thread::spawn(move || {
            let _running = exit::hold_off();
            job::run(&job, orders_in, &|event| drop(events_out.send(event)))
        });
        Box::new(Link { orders, events, process: None })
    }
}

/// The caller's end of a run. Dropping it interrupts a thread, and kills a process.
struct Link {
    orders: Sender<Order>,
    events: Receiver<Event>,
    process: Option<Child>,
}

impl Run for Link {
    fn tell(&mut self, order: Order) {
        // A run that has ended needs no orders.
        let _ = self.orders.send(order);
    }

    fn hear(&mut self) -> Option<Event> {
        match self.events.recv_timeout(POLL) {
            Err(RecvTimeoutError::Disconnected) => Some(Event::Lost),
            event => event.ok(),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            // Either fails only if the process is gone already.
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
