//! A count by cases as an engine: on many threads, in slices, and with checkpoints.
//!
//! A case that takes too long, or is expected to, is split and its parts go back into the pool.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Check;
use super::case::{Case, Enumerator};
use super::race::Tally;
use super::sink::Sink;
use super::split::split;
use crate::control::{Control, TABLE_BUDGET};
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::error::Result;
use crate::geometry::Slot;
use crate::parallel::lock;
use crate::schedule::{Engine, Started};

/// One case gets half of the work so far, within these limits.
const WORK_PER_CASE: (u64, u64) = (MILLISECOND / 4, 100 * MILLISECOND);
/// An enumerator that learns keeps a case for so long, which is also what a kill then loses.
const WORK_PER_LEARNT_CASE: u64 = 20_000 * MILLISECOND;
const PARTS_PER_SPLIT: usize = 16;
/// Splitting ends once the open cases list so many slots in all.
const MAX_LISTED: usize = TABLE_BUDGET / 4 / size_of::<Slot>();
/// Each case offers its first board as a sample. The first few are checked, and then one in so many.
const SAMPLE_INTERVAL: usize = 16;

pub fn by_cases<'a>(
    enumerator: &'a dyn Enumerator,
    roots: Vec<Case<'a>>,
    check: Check<'a>,
    tally: Tally<'a>,
) -> Started<'a> {
    let pool = Pool { open: parts(&[], 1.0, roots.clone()), ..Pool::default() };
    Ok(Arc::new(ByCases {
        enumerator,
        roots,
        check,
        tally,
        samples: 0.into(),
        pool: Mutex::new(pool),
    }))
}

struct ByCases<'a> {
    enumerator: &'a dyn Enumerator,
    roots: Vec<Case<'a>>,
    check: Check<'a>,
    tally: Tally<'a>,
    samples: AtomicUsize,
    pool: Mutex<Pool<'a>>,
}

#[derive(Default)]
struct Pool<'a> {
    /// The last is taken first.
    open: Vec<Part<'a>>,
    /// The paths and shares of the cases that threads have.
    held: Vec<(Vec<usize>, f64)>,
    boards: BigUint,
    spent: u64,
    /// The work and the share of the cases that were counted lately.
    recent: (f64, f64),
}

struct Part<'a> {
    case: Case<'a>,
    /// Its place among the roots, and then among the parts of each split.
    path: Vec<usize>,
    share: f64,
    spent: u64,
}

/// In random order, so that those done so far are a fair sample of all.
fn parts<'a>(path: &[usize], share: f64, cases: Vec<Case<'a>>) -> Vec<Part<'a>> {
    let share = share / cases.len() as f64;
    let part = |(place, case)| Part { case, path: [path, &[place]].concat(), share, spent: 0 };
    let mut parts: Vec<Part> = cases.into_iter().enumerate().map(part).collect();
    fastrand::Rng::with_seed(path.len() as u64).shuffle(&mut parts);
    parts
}

impl<'a> ByCases<'a> {
    fn split(&self, part: &Part<'a>, effort: &mut Effort) -> Result<Vec<Part<'a>>> {
        let cases = split(self.enumerator, vec![part.case.clone()], PARTS_PER_SPLIT, effort)?;
        Ok(parts(&part.path, part.share, cases))
    }

    /// The boards that so much `work` meets in `part`, and whether those are all.
    fn count(&self, part: &mut Part, work: u64, effort: &mut Effort) -> Attempt<(BigUint, bool)> {
        let mut sample = |board: &[Slot]| {
            let offered = self.samples.fetch_add(1, Ordering::Relaxed);
            let is_checked = offered < SAMPLE_INTERVAL || offered.is_multiple_of(SAMPLE_INTERVAL);
            if is_checked { Ok((self.check)(board)?) } else { Ok(()) }
        };
        let mut sink = Sink::counting(Effort::new(work, effort.control), &mut sample);
        let ending = self.enumerator.search(&part.case, &mut sink);
        let (boards, spent) = (sink.total() * part.case.weight, sink.effort.spent() + 2_000);
        self.tally.at_least(&lock(&self.pool).boards + &boards);
        part.spent += spent;
        match ending {
            Ok(()) | Err(Halt::OutOfWork { .. }) => effort.charge(spent as usize)?,
            Err(halt) => return Err(halt),
        }
        Ok((boards, ending.is_ok()))
    }

    /// Counts `part`, or else gives what is to take its place; `None` if it goes on as it is.
    fn advance(
        &self,
        part: &mut Part<'a>,
        effort: &mut Effort,
    ) -> Attempt<Option<(BigUint, Vec<Part<'a>>)>> {
        let pool = lock(&self.pool);
        let most = (pool.spent / 2).clamp(WORK_PER_CASE.0, WORK_PER_CASE.1);
        let seems_slow = 4.0 * part.share * pool.recent.0 > most as f64 * pool.recent.1;
        let may_split =
            pool.open.len() * (part.case.filled.len() + part.case.banned.len()) < MAX_LISTED;
        drop(pool);
        let work = match self.enumerator.learns() {
            true => (part.spent < WORK_PER_LEARNT_CASE).then(|| effort.left().max(1)),
            false if part.spent == 0 && !seems_slow && may_split => Some(most),
            false => None,
        };
        let work = match work {
            Some(work) => work,
            None => match may_split.then(|| self.split(part, effort)).transpose()? {
                Some(parts) if parts.len() != 1 => return Ok(Some((BigUint::ZERO, parts))),
                _ => u64::MAX,
            },
        };
        let (boards, is_whole) = self.count(part, work, effort)?;
        Ok(is_whole.then(|| {
            let recent = &mut lock(&self.pool).recent;
            *recent = (0.97 * recent.0 + part.spent as f64, 0.97 * recent.1 + part.share);
            (boards, Vec::new())
        }))
    }

    /// The parts of `parts` that `paths` lead to, split as an earlier run has split them.
    fn follow(
        &self,
        parts: Vec<Part<'a>>,
        paths: &[Vec<usize>],
        effort: &mut Effort,
    ) -> Result<Vec<Part<'a>>> {
        let mut found = Vec::new();
        for part in parts {
            match paths.get(paths.partition_point(|path| *path < part.path)) {
                Some(path) if *path == part.path => found.push(part),
                Some(path) if path.starts_with(&part.path) => {
                    found.extend(self.follow(self.split(&part, effort)?, paths, effort)?)
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

impl Engine for ByCases<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        loop {
            let mut pool = lock(&self.pool);
            let Some(mut part) = pool.open.pop() else {
                return pool
                    .held
                    .is_empty()
                    .then(|| self.tally.finish(pool.boards.clone()))
                    .ok_or(Halt::Busy);
            };
            pool.held.push((part.path.clone(), part.share));
            drop(pool);
            let before = effort.spent();
            let outcome = self.advance(&mut part, effort);

            let mut pool = lock(&self.pool);
            pool.held.retain(|(path, _)| *path != part.path);
            pool.spent += effort.spent() - before;
            match outcome {
                Ok(Some((boards, parts))) => {
                    pool.boards += boards;
                    pool.open.extend(parts);
                }
                outcome => {
                    pool.open.push(part);
                    outcome?;
                }
            }
            (!pool.open.is_empty()).then(|| effort.spend(0)).transpose()?;
        }
    }

    fn is_parallel(&self) -> bool {
        !self.enumerator.learns() || !lock(&self.pool).open.is_empty()
    }

    fn done(&self) -> f64 {
        let pool = lock(&self.pool);
        let shares =
            pool.open.iter().map(|part| part.share).chain(pool.held.iter().map(|held| held.1));
        let is_split = pool.open.len() + pool.held.len() > self.roots.len();
        (1.0 - shares.sum::<f64>()).max(if is_split { f64::EPSILON } else { 0.0 })
    }

    fn save(&self) -> Option<Value> {
        let pool = lock(&self.pool);
        let paths =
            pool.open.iter().map(|part| &part.path).chain(pool.held.iter().map(|held| &held.0));
        Some(json!((pool.boards.to_string(), paths.collect::<Vec<_>>())))
    }

    fn restore(&self, saved: &Value) {
        let Ok((boards, mut paths)) = <(String, Vec<Vec<usize>>)>::deserialize(saved) else {
            return;
        };
        paths.sort_unstable();
        let roots = parts(&[], 1.0, self.roots.clone());
        let open = self.follow(roots, &paths, &mut Effort::unlimited(&Control::new()));
        if let (Some(open), Ok(boards)) =
            (open.ok().filter(|open| open.len() == paths.len()), boards.parse::<BigUint>())
        {
            self.tally.at_least(boards.clone());
            *lock(&self.pool) = Pool { open, boards, ..Pool::default() };
        }
    }
}
