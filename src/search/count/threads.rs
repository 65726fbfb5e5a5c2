//! Runs an engine on many cases, with the threads of the current pool.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use num_bigint::BigUint;

use super::case::{Case, Enumerator, ends_within};
use super::sink::Sink;
use super::split::split;
use crate::control::{Control, Progress, TABLE_BUDGET};
use crate::effort::{Effort, MILLISECOND, if_possible, require};
use crate::error::{Error, Result};
use crate::geometry::Slot;
use crate::model::Placed;
use crate::parallel::{self, lock};

const CASES_PER_THREAD: usize = 64;
/// A count whose largest case outlasts the trial gets so many cases, which are then more alike.
const TRIAL: u64 = 40 * MILLISECOND;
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

/// Adds the weighted number of boards in `cases` to `total`; if stopped, of those met so far.
pub fn count(
    engine: &dyn Enumerator,
    cases: Vec<Case>,
    control: &Control,
    check: Check,
    total: &mut BigUint,
) -> Result<()> {
    let mut cases = split(engine, cases, CASES_PER_THREAD * parallel::threads(), control)?;
    if !cases.is_empty() && !ends_within(TRIAL, engine, &cases[0], control)? {
        cases = split(engine, cases, CASES_OF_LONG_COUNT, control)?;
    }
    let (control, done) = (control.split_observed(), Mutex::new((total, 0.0)));
    let start = control.now();
    let run = Run { engine, control, check, start, samples: 0.into(), done, fault: None.into() };
    let ending = run.all(cases, 1.0, 0);
    lock(&run.fault).take().map_or(ending, Err)
}

struct Run<'a> {
    engine: &'a dyn Enumerator,
    control: Control,
    check: Check<'a>,
    start: Duration,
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
        parallel::try_for_each(cases.into_iter(), |case| {
            self.control.proceed()?;
            let done = lock(&self.done).1;
            let may_be_slow =
                self.control.since(self.start).as_secs_f64() * share >= SLOW_SECONDS * done;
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
            Ok((self.check)(board).inspect_err(|fault| {
                *lock(&self.fault) = Some(fault.clone());
                self.control.cancel();
            })?)
        };
        let mut sink = Sink::counting(Effort::unlimited(&self.control), &mut sample);
        let ending = self.engine.search(case, &mut sink);
        self.finish(sink.total() * case.weight, if ending.is_ok() { share } else { 0.0 });
        Ok(ending?)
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
    engine: &dyn Enumerator,
    slots: usize,
    threads: usize,
    control: &Control,
    prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> Result<()> {
    let mut cases = split(engine, vec![Case::whole(None)], CASES_TO_LIST, control)?;
    cases.sort_by(|one, other| one.filled.cmp(&other.filled));
    if threads == 1 {
        for (index, case) in cases.iter().enumerate() {
            control.report(Progress::Share(index as f64 / cases.len() as f64));
            let mut show = |board: &[Slot]| {
                let flow = control.proceed().and_then(|()| prepare(board))?.map(&mut take);
                require(flow != Some(ControlFlow::Break(())), "no more boards are wanted")
            };
            let mut sink = Sink::listing(Effort::unlimited(control), &mut show);
            if if_possible(engine.search(case, &mut sink))?.is_none() {
                break;
            }
        }
        return Ok(());
    }
    let ahead = BOARDS_AHEAD.min(TABLE_BUDGET / (cases.len() * slots * size_of::<Placed>()).max(1));
    let (senders, receivers): (Vec<_>, Vec<_>) = cases.iter().map(|_| sync_channel(ahead)).unzip();
    let (pending, searches) = (Mutex::new(cases.iter().zip(senders)), control.split());
    let next = || lock(&pending).next();
    let work = || {
        while let Some((case, sender)) = next() {
            let mut send = |board: &[Slot]| match prepare(board)? {
                Some(item) => sender.send(Ok(item)).map_err(|_| Error::Stopped.into()),
                None => Ok(()),
            };
            let mut sink = Sink::listing(Effort::unlimited(&searches), &mut send);
            if let Err(error) =
                searches.proceed().and_then(|()| Ok(engine.search(case, &mut sink)?))
            {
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
