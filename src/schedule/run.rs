//! Runs one engine to its end, on all threads, with news of its progress and with checkpoints.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use super::Engine;
use crate::control::{Control, Progress};
use crate::effort::{Effort, Halt, MILLISECOND};
use crate::error::{Error, Result};
use crate::journal::Checkpoint;
use crate::parallel::{lock, on_threads};

/// So much work is done before a second thread starts. That settles most small models.
const OPENING: u64 = 3 * MILLISECOND;
/// How long a thread waits when there is nothing for it to do.
const PAUSE: Duration = Duration::from_micros(500);
const BETWEEN_NEWS: Duration = Duration::from_millis(200);
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(20);

/// Gives `engine` slices until it has finished, `control` stops, or `most_work` is done.
/// It goes on from the `checkpoint`, and keeps its progress there.
pub fn run(
    engine: &dyn Engine,
    threads: usize,
    most_work: u64,
    control: &Control,
    checkpoint: Option<&Checkpoint>,
) -> Result<()> {
    let (start, control) = (control.now(), &control.split_observed());
    if let Some(saved) = checkpoint.and_then(Checkpoint::kept) {
        control.remark(|| "going on from the journal's checkpoint".into());
        engine.restore(&saved);
    }
    let (spent, last) = (AtomicU64::new(0), Mutex::new([start; 2]));
    let run = Run { engine, control, checkpoint, spent, last, has_finished: false.into() };
    let mut ending = run.serve(1, if threads > 1 { OPENING.min(most_work) } else { most_work });
    if ending.is_ok() && threads > 1 && !control.stopped() {
        ending = on_threads(threads, || run.serve(threads, most_work));
    }
    let has_finished = *lock(&run.has_finished);
    match ending {
        Ok(()) | Err(Error::Stopped) => {
            let is_worth_keeping = !has_finished || control.since(start) >= BETWEEN_CHECKPOINTS / 4;
            if is_worth_keeping { run.save() } else { Ok(()) }
        }
        Err(error) => Err(error),
    }
}

struct Run<'a> {
    engine: &'a dyn Engine,
    control: &'a Control,
    checkpoint: Option<&'a Checkpoint>,
    spent: AtomicU64,
    /// When the last news went out, and when the last checkpoint was kept.
    last: Mutex<[Duration; 2]>,
    has_finished: Mutex<bool>,
}

impl Run<'_> {
    /// Works on this thread, until the run is over or the next slice would pass `most_work`.
    fn serve(&self, threads: usize, most_work: u64) -> Result<()> {
        let _guard = StopOnPanic(self.control);
        while !self.control.stopped() {
            let left = most_work.saturating_sub(self.spent.load(Ordering::Relaxed));
            let effort = &mut Effort::new(left, self.control);
            (effort.threads, effort.is_timed) = (threads, threads > 1);
            let ending = self.engine.work(effort);
            self.spent.fetch_add(effort.spent(), Ordering::Relaxed);
            match ending {
                Err(Halt::OutOfWork { needs }) if needs.max(effort.spent()) >= left => break,
                Err(Halt::OutOfWork { .. }) => {}
                Err(Halt::Busy) => thread::sleep(PAUSE),
                Err(Halt::Failed(error)) => {
                    self.control.cancel();
                    return Err(error);
                }
                Ok(()) | Err(Halt::Declined(_)) => {
                    *lock(&self.has_finished) |= ending.is_ok();
                    self.control.cancel();
                }
            }
            self.report().inspect_err(|_| self.control.cancel())?;
        }
        Ok(())
    }

    fn report(&self) -> Result<()> {
        let Ok(mut last) = self.last.try_lock() else { return Ok(()) };
        if self.control.since(last[0]) >= BETWEEN_NEWS {
            last[0] = self.control.now();
            let done = self.engine.done();
            (done > 0.0).then(|| self.control.report(Progress::Share(done.min(1.0))));
        }
        if self.control.since(last[1]) >= BETWEEN_CHECKPOINTS {
            last[1] = self.control.now();
            self.save()?;
        }
        Ok(())
    }

    fn save(&self) -> Result<()> {
        self.checkpoint.and_then(|place| Some(place.keep(self.engine.save()?))).unwrap_or(Ok(()))
    }
}

/// The other threads would otherwise work on for ever.
struct StopOnPanic<'a>(&'a Control);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        thread::panicking().then(|| self.0.cancel());
    }
}
