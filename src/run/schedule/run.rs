//! Runs one engine to its end, on all threads, with news of its progress and with checkpoints.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use super::Engine;
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::problem::effort::{Effort, Halt, MILLISECOND};
use crate::run::journal::Checkpoint;
use crate::run::parallel::on_threads;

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
    let start = control.now();
    let control = &control.split_observed();
    if let Some(saved) = checkpoint.and_then(Checkpoint::kept) {
        control.remark(|| "going on from the journal's checkpoint".into());
        engine.restore(&saved);
    }
    let run = Run {
        engine,
        control,
        checkpoint,
        spent: AtomicU64::new(0),
        last: Mutex::new(Moments { news: start, checkpoint: start }),
        has_finished: AtomicBool::new(false),
    };
    let mut ending = run.serve(1, if threads > 1 { OPENING.min(most_work) } else { most_work });
    if ending.is_ok() && threads > 1 && !control.stopped() {
        ending = on_threads(threads, || run.serve(threads, most_work));
    }
    if !matches!(ending, Ok(()) | Err(Error::Stopped)) {
        return ending;
    }
    // A search that has ended soon is as quickly done again.
    let has_ended_soon =
        run.has_finished.load(Ordering::Relaxed) && control.since(start) < BETWEEN_CHECKPOINTS / 4;
    if has_ended_soon { Ok(()) } else { run.save() }
}

struct Run<'a> {
    engine: &'a dyn Engine,
    control: &'a Control,
    checkpoint: Option<&'a Checkpoint>,
    spent: AtomicU64,
    last: Mutex<Moments>,
    has_finished: AtomicBool,
}

/// When the last news went out, and when the last checkpoint was kept.
struct Moments {
    news: Duration,
    checkpoint: Duration,
}

impl Run<'_> {
    /// Works on this thread, until the run is over or the next slice would pass `most_work`.
    fn serve(&self, threads: usize, most_work: u64) -> Result<()> {
        let _guard = StopOnPanic(self.control);
        while !self.control.stopped() {
            let left = most_work.saturating_sub(self.spent.load(Ordering::Relaxed));
            let effort = &mut Effort::new(left, self.control);
            effort.threads = threads;
            effort.is_timed = threads > 1;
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
                    self.has_finished.fetch_or(ending.is_ok(), Ordering::Relaxed);
                    self.control.cancel();
                }
            }
            if let Err(error) = self.report() {
                self.control.cancel();
                return Err(error);
            }
        }
        Ok(())
    }

    fn report(&self) -> Result<()> {
        let Ok(mut last) = self.last.try_lock() else { return Ok(()) };
        if self.control.since(last.news) >= BETWEEN_NEWS {
            last.news = self.control.now();
            let done = self.engine.done();
            if done > 0.0 {
                self.control.report(Progress::Share(done.min(1.0)));
            }
        }
        if self.control.since(last.checkpoint) >= BETWEEN_CHECKPOINTS {
            last.checkpoint = self.control.now();
            self.save()?;
        }
        Ok(())
    }

    fn save(&self) -> Result<()> {
        if let Some(checkpoint) = self.checkpoint
            && let Some(progress) = self.engine.save()
        {
            checkpoint.keep(progress)?;
        }
        Ok(())
    }
}

/// The other threads would otherwise work on for ever.
struct StopOnPanic<'a>(&'a Control);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel();
        }
    }
}
