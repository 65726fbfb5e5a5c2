//! Engines that are made from a single function.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Engine, Started};
use crate::problem::effort::{Attempt, Effort, Halt};
use crate::run::parallel::lock;

/// How often a thread that is on loan looks whether it is still needed.
const POLL: Duration = Duration::from_millis(1);

/// An engine that goes on where its last slice ended.
pub fn resuming<'a>(work: impl FnMut(&mut Effort) -> Attempt<()> + Send + 'a) -> Started<'a> {
    Ok(Arc::new(Mutex::new(work)))
}

impl<F: FnMut(&mut Effort) -> Attempt<()> + Send> Engine for Mutex<F> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        lock(self)(effort)
    }
}

/// An engine that starts from nothing in each slice. Its slices double, so at most half is lost.
pub fn restarting<'a>(mut run: impl FnMut(&mut Effort) -> Attempt<()> + Send + 'a) -> Started<'a> {
    resuming(move |effort| match run(effort) {
        Err(Halt::OutOfWork { needs }) => {
            Err(Halt::OutOfWork { needs: needs.max(effort.limit.saturating_mul(2)) })
        }
        ending => ending,
    })
}

/// An engine whose work comes in stages, each of which can use the threads that its effort names.
/// `stage` does one, and gives the share that is then done, or `None` after the last.
pub fn staged<'a>(
    stage: impl FnMut(&mut Effort) -> Attempt<Option<f64>> + Send + 'a,
) -> Started<'a> {
    Ok(Arc::new(Staged {
        stage: Mutex::new(Some(stage)),
        is_running: AtomicBool::new(false),
        on_loan: AtomicUsize::new(0),
        done: Mutex::new(0.0),
    }))
}

struct Staged<F> {
    /// It is gone once the work has ended, whether well or not.
    stage: Mutex<Option<F>>,
    is_running: AtomicBool,
    /// The threads that wait, so that the running one may start as many of its own.
    on_loan: AtomicUsize,
    done: Mutex<f64>,
}

impl<F: FnMut(&mut Effort) -> Attempt<Option<f64>> + Send> Staged<F> {
    fn go_on(&self, effort: &mut Effort) -> Attempt<()> {
        let mut kept = lock(&self.stage);
        loop {
            effort.threads = 1 + self.on_loan.load(Ordering::Relaxed);
            match kept.as_mut().ok_or(Halt::Busy)?(effort) {
                Ok(Some(done)) => *lock(&self.done) = done,
                Err(halt @ (Halt::OutOfWork { .. } | Halt::Busy)) => return Err(halt),
                ending => {
                    *kept = None;
                    return ending.map(drop);
                }
            }
            effort.spend(0)?;
        }
    }
}

impl<F: FnMut(&mut Effort) -> Attempt<Option<f64>> + Send> Engine for Staged<F> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        if !self.is_running.swap(true, Ordering::Acquire) {
            let ending = self.go_on(effort);
            self.is_running.store(false, Ordering::Release);
            return ending;
        }
        self.on_loan.fetch_add(1, Ordering::Relaxed);
        let mut polls = effort.left() / POLL.as_nanos() as u64 + 1;
        while polls > 0 && self.is_running.load(Ordering::Relaxed) && !effort.control.stopped() {
            std::thread::sleep(POLL);
            polls -= 1;
        }
        self.on_loan.fetch_sub(1, Ordering::Relaxed);
        Err(Halt::PAUSED)
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        *lock(&self.done)
    }
}
