//! Runs an engine on many cases, with the threads of the current pool.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::case::{Case, Engine};
use super::sink::Sink;
use super::split::split;
use crate::control::{Control, Progress, TABLE_BUDGET};
use crate::error::{Error, Result};
use crate::geometry::Slot;
use crate::model::Placed;

const CASES_PER_THREAD: usize = 64;
/// A count whose largest case outlasts the trial gets so many cases, which are then more alike.
const TRIAL: Duration = Duration::from_millis(40);
const CASES_OF_LONG_COUNT: usize = 4096;
/// A case that may take longer than this is split again, into about so many, at most so often.
const SLOW_SECONDS: f64 = 0.2;
const CASES_PER_SLOW_CASE: usize = 32;
const MAX_DEPTH: usize = 3;
/// Each case offers its first board as a sample. The first few are checked, and then one in so many.
const SAMPLE_INTERVAL: usize = 16;

const CASES_TO_LIST: usize = 64;
/// How many boards a case may find before its turn to be listed has come, if they fit in memory.
const BOARDS_AHEAD: usize = 256;

/// Judges a board that a count has met.
pub type Check<'a> = &'a (dyn Fn(&[Slot]) -> Result<()> + Sync);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds the weighted number of boards in `cases` to `total`; if stopped, of those met so far.
pub fn count(
    engine: &dyn Engine,
    cases: Vec<Case>,
    control: &Control,
    check: Check,
    total: &mut BigUint,
) -> Result<()> {
    let mut cases = split(engine, cases, CASES_PER_THREAD * rayon::current_num_threads(), control)?;
    let trial = control.split().with_time_limit(TRIAL);
    let is_long = |case| engine.search(case, &mut Sink::counting(&trial, &mut |_| Ok(()))).is_err();
    if cases.first().is_some_and(is_long) {
        cases = split(engine, cases, CASES_OF_LONG_COUNT, control)?;
    }
    let (control, done) = (control.split_observed(), Mutex::new((total, 0.0)));
    let start = Instant::now();
    let run = Run { engine, control, check, start, samples: 0.into(), done, fault: None.into() };
    let ending = run.all(cases, 1.0, 0);
    lock(&run.fault).take().map_or(ending, Err)
}

struct Run<'a> {
    engine: &'a dyn Engine,
    control: Control,
    check: Check<'a>,
    start: Instant,
    samples: AtomicUsize,
    /// The boards so far, and the share of the cases that they come from.
    done: Mutex<(&'a mut BigUint, f64)>,
    /// Why the checker stopped all threads.
    fault: Mutex<Option<Error>>,
}

impl Run<'_> {
    fn all(&self, mut cases: Vec<Case>, share: f64, depth: usize) -> Result<()> {
        if cases.is_empty() {
            self.finish(BigUint::ZERO, share);
        }
        // In random order, the cases done so far are a fair sample of all.
        fastrand::Rng::with_seed(0).shuffle(&mut cases);
        let share = share / cases.len() as f64;
        cases.into_par_iter().with_max_len(1).try_for_each(|case| {
            self.control.proceed()?;
            let done = lock(&self.done).1;
            let may_be_slow = self.start.elapsed().as_secs_f64() * share >= SLOW_SECONDS * done;
            if may_be_slow && depth < MAX_DEPTH {
                let parts = split(self.engine, vec![case], CASES_PER_SLOW_CASE, &self.control)?;
                self.all(parts, share, depth + 1)
            } else {
                self.one(&case, share)
            }
        })
    }

    fn one(&self, case: &Case, share: f64) -> Result<()> {
        let mut sample = |board: &[Slot]| {
            let offered = self.samples.fetch_add(1, Ordering::Relaxed);
            if offered >= SAMPLE_INTERVAL && !offered.is_multiple_of(SAMPLE_INTERVAL) {
                return Ok(());
            }
            (self.check)(board).inspect_err(|fault| {
                *lock(&self.fault) = Some(fault.clone());
                self.control.cancel();
            })
        };
        let mut sink = Sink::counting(&self.control, &mut sample);
        let ending = self.engine.search(case, &mut sink);
        self.finish(sink.total() * case.weight, if ending.is_ok() { share } else { 0.0 });
        ending
    }

    fn finish(&self, boards: BigUint, share: f64) {
        let mut done = lock(&self.done);
        *done.0 += boards;
        done.1 += share;
        self.control.report(Progress::Share(done.1.min(1.0)));
    }
}

/// Has `threads` threads find the boards and pass each through `prepare`, and gives `take` what
/// that returns, until it breaks. The order is the same for any number of threads.
pub fn list<T: Send>(
    engine: &dyn Engine,
    slots: usize,
    threads: usize,
    control: &Control,
    prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let mut cases = split(engine, vec![Case::whole(None)], CASES_TO_LIST, control)?;
    cases.sort_by(|one, other| one.filled.cmp(&other.filled));
    let ahead = BOARDS_AHEAD.min(TABLE_BUDGET / (cases.len() * slots * size_of::<Placed>()).max(1));
    let (senders, receivers): (Vec<_>, Vec<_>) = cases.iter().map(|_| sync_channel(ahead)).unzip();
    let (pending, searches) = (Mutex::new(cases.iter().zip(senders)), control.split());
    let next = || lock(&pending).next();
    let work = || {
        while let Some((case, sender)) = next() {
            let mut send = |board: &[Slot]| match prepare(board)? {
                Some(item) => sender.send(Ok(item)).map_err(|_| Error::Stopped),
                None => Ok(()),
            };
            let mut sink = Sink::listing(&searches, &mut send);
            if let Err(error) = searches.proceed().and_then(|()| engine.search(case, &mut sink)) {
                // If no one is listening, the list has ended already.
                let _ = sender.send(Err(error));
            }
        }
    };
    let take_all = || {
        for (index, receiver) in receivers.into_iter().enumerate() {
            control.report(Progress::Share(index as f64 / cases.len() as f64));
            for item in receiver {
                control.proceed()?;
                if take(item?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        (0..threads.min(cases.len())).for_each(|_| drop(scope.spawn(work)));
        let ending = take_all();
        searches.cancel();
        ending
    })
}
