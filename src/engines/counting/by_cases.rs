//! A count by cases as an engine: on many threads, in slices, and with checkpoints.
//!
//! A case that takes too long, or is expected to, is split and its parts go back into the pool.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use super::split::split;
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::problem::geometry::Slot;
use crate::run::parallel::lock;
use crate::run::pool::Pool;
use crate::run::schedule::{Engine, Started};
use crate::search::count::{Case, Check, Enumerator, Post, Sink};

/// One case gets half of the work so far, within these limits.
const LEAST_WORK_PER_CASE: u64 = MILLISECOND / 4;
const MOST_WORK_PER_CASE: u64 = 100 * MILLISECOND;
/// How much the cases so far count beside the next one, in the rate at which they are counted.
const FADING: f64 = 0.97;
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
    post: Post<'a>,
) -> Started<'a> {
    let progress = Mutex::new(Progress::new(parts(&[], 1.0, roots.clone()), BigUint::ZERO));
    Ok(Arc::new(ByCases { enumerator, roots, check, post, samples: 0.into(), progress }))
}

struct ByCases<'a> {
    enumerator: &'a dyn Enumerator,
    roots: Vec<Case<'a>>,
    check: Check<'a>,
    post: Post<'a>,
    samples: AtomicUsize,
    progress: Mutex<Progress<'a>>,
}

struct Progress<'a> {
    pool: Pool<Part<'a>>,
    boards: BigUint,
    spent: u64,
    /// The work and the share of the cases that were counted lately, with the older ones fading.
    recent_work: f64,
    recent_share: f64,
}

impl<'a> Progress<'a> {
    fn new(parts: Vec<Part<'a>>, boards: BigUint) -> Progress<'a> {
        Progress { pool: Pool::new(parts), boards, spent: 0, recent_work: 0.0, recent_share: 0.0 }
    }
}

#[derive(Clone)]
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
        let boards = sink.total() * part.case.weight;
        let spent = sink.effort.spent() + 2_000;
        self.post.at_least(&lock(&self.progress).boards + &boards);
        part.spent += spent;
        match ending {
            Ok(()) | Err(Halt::OutOfWork { .. }) => effort.charge(spent as usize)?,
            Err(halt) => return Err(halt),
        }
        Ok((boards, ending.is_ok()))
    }

    /// Works on `part`, and gives the boards that are then counted, and the parts that are left of it.
    fn advance(
        &self,
        mut part: Part<'a>,
        effort: &mut Effort,
    ) -> Attempt<(BigUint, Vec<Part<'a>>)> {
        let progress = lock(&self.progress);
        let most = (progress.spent / 2).clamp(LEAST_WORK_PER_CASE, MOST_WORK_PER_CASE);
        let seems_slow =
            4.0 * part.share * progress.recent_work > most as f64 * progress.recent_share;
        let listed = progress.pool.open_count() * (part.case.filled.len() + part.case.banned.len());
        let may_split = listed < MAX_LISTED;
        drop(progress);

        let learns = self.enumerator.learns();
        let work = if learns && part.spent < WORK_PER_LEARNT_CASE {
            effort.left().max(1)
        } else if !learns && part.spent == 0 && !seems_slow && may_split {
            most
        } else {
            if may_split {
                let parts = self.split(&part, effort)?;
                if parts.len() != 1 {
                    return Ok((BigUint::ZERO, parts));
                }
            }
            u64::MAX
        };
        let (boards, is_whole) = self.count(&mut part, work, effort)?;
        if !is_whole {
            return Ok((BigUint::ZERO, vec![part]));
        }
        let progress = &mut lock(&self.progress);
        progress.recent_work = FADING * progress.recent_work + part.spent as f64;
        progress.recent_share = FADING * progress.recent_share + part.share;
        Ok((boards, Vec::new()))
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
            let mut progress = lock(&self.progress);
            let Some((ticket, part)) = progress.pool.take()? else {
                self.post.finish(progress.boards.clone());
                return Ok(());
            };
            drop(progress);
            let before = effort.spent();
            let outcome = self.advance(part, effort);

            let mut progress = lock(&self.progress);
            progress.spent += effort.spent() - before;
            match outcome {
                Ok((boards, left)) => {
                    progress.boards += boards;
                    progress.pool.finish(ticket, left);
                }
                Err(halt) => {
                    progress.pool.give_back(ticket);
                    return Err(halt);
                }
            }
            if progress.pool.open_count() > 0 {
                effort.spend(0)?;
            }
        }
    }

    fn is_parallel(&self) -> bool {
        !self.enumerator.learns() || lock(&self.progress).pool.open_count() > 0
    }

    fn done(&self) -> f64 {
        let pool = &lock(&self.progress).pool;
        let is_split = pool.jobs().count() > self.roots.len();
        // A count whose progress is too small to show is still known to be slow.
        let least = if is_split { f64::EPSILON } else { 0.0 };
        (1.0 - pool.jobs().map(|part| part.share).sum::<f64>()).max(least)
    }

    fn save(&self) -> Option<Value> {
        let progress = lock(&self.progress);
        let paths = Vec::from_iter(progress.pool.jobs().map(|part| &part.path));
        Some(json!((progress.boards.to_string(), paths)))
    }

    fn restore(&self, saved: &Value) {
        let Ok((boards, mut paths)) = <(String, Vec<Vec<usize>>)>::deserialize(saved) else {
            return;
        };
        paths.sort_unstable();
        let roots = parts(&[], 1.0, self.roots.clone());
        if let Ok(left) = self.follow(roots, &paths, &mut Effort::unlimited(&Control::new()))
            && left.len() == paths.len()
            && let Ok(boards) = boards.parse::<BigUint>()
        {
            self.post.at_least(boards.clone());
            *lock(&self.progress) = Progress::new(left, boards);
        }
    }
}
