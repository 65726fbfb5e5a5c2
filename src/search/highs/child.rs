//! HiGHS in a child process. The job, orders and events travel as lines of JSON.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use serde::Serialize;

use super::{Link, job};
use crate::search::solver::{Event, Job};

/// Makes the command that runs [`serve`].
pub type Worker = fn() -> io::Result<Command>;

pub fn spawn(worker: Worker) -> io::Result<Child> {
    worker()?.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// Gives `job` to a `process` that [`spawn`] has started.
pub(super) fn link(mut process: Child, job: Job) -> Link {
    let mut input = BufWriter::new(process.stdin.take().expect("standard input is piped"));
    let output = BufReader::new(process.stdout.take().expect("standard output is piped"));
    let errors = process.stderr.take().expect("standard error is piped");

    let (orders, orders_in) = mpsc::channel();
    let (events_out, events) = mpsc::channel();
    thread::spawn(move || -> io::Result<()> {
        write_line(&mut input, &job)?;
        drop(job);
        for order in orders_in {
            write_line(&mut input, &order)?;
        }
        Ok(())
    });
    thread::spawn(move || {
        let lines = output.lines().map_while(io::Result::ok);
        let events = lines.filter_map(|line| serde_json::from_str(&line).ok());
        for event in events.chain(iter::once_with(|| last_words(errors)).flatten()) {
            if events_out.send(event).is_err() {
                break;
            }
        }
    });
    Link { orders, events, process: Some(process) }
}

/// An allocation that fails, in Rust or in C++, ends the child with a word on standard error.
fn last_words(errors: ChildStderr) -> Option<Event> {
    let text = io::read_to_string(errors).ok()?;
    (text.contains("memory allocation") || text.contains("bad_alloc")).then_some(Event::OutOfMemory)
}

/// The work of the child process that [`Options::with_highs_worker`](crate::Options::with_highs_worker)
/// starts, on its standard input and output. It returns as soon as `input` closes, which happens however the parent ends;
/// the caller must then end the process.
pub fn serve(input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let mut lines = input.lines();
    let Some(job) = lines.next().transpose()? else { return Ok(()) };
    let (orders, orders_in) = mpsc::channel();
    thread::spawn(move || {
        let output = Mutex::new(BufWriter::new(output));
        // If a write fails the parent is gone, and `input` closes too.
        let send = |event| drop(output.lock().map(|mut output| write_line(&mut *output, &event)));
        match serde_json::from_str::<Job>(&job) {
            Ok(job) => job::run(&job, orders_in, &send),
            Err(error) => send(Event::Failed(error.to_string())),
        }
    });
    for line in lines {
        // A run that has ended needs no orders.
        let _ = orders.send(serde_json::from_str(&line?)?);
    }
    Ok(())
}

fn write_line(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, message)?;
    output.write_all(b"\n")?;
    output.flush()
}
