//! Exact counts and lists of boards.
//!
//! An [`Enumerator`] answers for a [`Case`]. All else is done with cases, whatever the engine:
//! products, symmetry, shards and threads.

mod case;
mod product;
mod sink;
mod split;
mod stabilisers;
mod sweeping;
#[cfg(test)]
mod tests;
mod threads;
mod weights;

use std::ops::ControlFlow;

use num_bigint::BigUint;

pub use case::{Case, Enumerator, Fork};
pub use sink::Sink;
pub use stabilisers::{Stabiliser, least_stabiliser, symmetric_classes};
pub use threads::Check;

use crate::control::{Control, Progress};
use crate::effort::{Attempt, Effort, Halt, if_possible};
use crate::error::{Error, Result};
use crate::geometry::Slot;
use crate::instance::{Instance, Map, Orbits, Parts};
use crate::options::Options;
use crate::shard::Shard;
use case::first_board;

/// Beyond this, finding the independent parts takes long, and a case for each takes much room.
const MAX_SLOTS_IN_PARTS: usize = 4096;

/// How an engine counts the boards that have a given score, or all valid ones.
#[derive(Clone, Copy, Debug)]
pub enum Counting {
    /// By a search, which can also list them, and be split into shards.
    ByCases(ByCases),
    AtOnce(AtOnce),
}

pub type ByCases =
    fn(&Instance, Option<i64>, &Options, &mut Effort) -> Attempt<Box<dyn Enumerator>>;

/// Counts the boards that are made of whole orbits, and has a few of them checked.
pub type AtOnce =
    fn(&Instance, Option<i64>, Option<&Orbits>, Check, &mut Effort) -> Attempt<BigUint>;

/// The best score of a model, and a board that has it.
pub struct Optimum {
    pub score: i64,
    pub board: Vec<Slot>,
}

/// Counts or lists the optimal boards of a model, or all its valid ones.
pub struct Counter<'a> {
    instance: &'a Instance,
    optimum: Option<&'a Optimum>,
    /// Where it is promising, this named engine is tried before the enumerator.
    at_once: Option<(&'static str, AtOnce)>,
    enumerator: Option<(&'static str, Box<dyn Enumerator>)>,
    /// Which slots bear on each other, where that is known.
    linked: Option<Parts>,
    control: &'a Control,
}

/// What a count has found. It is filled in as the count goes, and so outlasts a stop.
#[derive(Default)]
pub struct Total {
    pub boards: BigUint,
    /// The name of the engine that counted.
    pub engine: &'static str,
    /// Tells how the work was split into shards; empty if it was not.
    pub plan: String,
}

/// The cases of a `shard`, out of `whole`, whose symmetries are `maps`.
struct Job<'a> {
    whole: Case<'a>,
    maps: Vec<&'a Map>,
    shard: Shard,
    control: Control,
}

impl<'a> Counter<'a> {
    /// It needs at least one of `at_once` and `enumerator`.
    pub fn new(
        instance: &'a Instance,
        optimum: Option<&'a Optimum>,
        at_once: Option<(&'static str, AtOnce)>,
        enumerator: Option<(&'static str, Box<dyn Enumerator>)>,
        control: &'a Control,
    ) -> Result<Counter<'a>> {
        let linked = || instance.relations()?.linked_slots(&mut Effort::unlimited(control));
        let is_small = instance.geometry.slot_count() <= MAX_SLOTS_IN_PARTS;
        let linked = if is_small { if_possible(linked())? } else { None };
        Ok(Counter { instance, optimum, at_once, enumerator, linked, control })
    }

    fn slots(&self) -> usize {
        self.instance.geometry.slot_count()
    }

    fn enumerator(&self) -> Result<&dyn Enumerator> {
        let refusal =
            || Error::input("this engine counts, but cannot list", "choose another engine");
        self.enumerator.as_ref().map(|(_, enumerator)| &**enumerator).ok_or_else(refusal)
    }

    /// Counts the boards of `shard`, on the current thread pool. `group` holds symmetries of the
    /// model that make a group, or none.
    pub fn count(
        &self,
        group: &[Map],
        shard: Shard,
        check: Check,
        total: &mut Total,
    ) -> Result<()> {
        let (maps, control) = (group.iter().collect(), self.control.clone());
        self.run(Job { whole: Case::whole(None), maps, shard, control }, check, total)
    }

    /// The number of boards that are made of whole `orbits`.
    pub fn count_fixed(&self, orbits: &Orbits, check: Check) -> Result<BigUint> {
        let (whole, mut total) = (Case::whole(Some(orbits)), Total::default());
        let job =
            Job { whole, maps: Vec::new(), shard: Shard::WHOLE, control: self.control.split() };
        self.run(job, check, &mut total).map(|()| total.boards)
    }

    /// See [`threads::list`].
    pub fn list<T: Send>(
        &self,
        threads: usize,
        prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
        take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        threads::list(self.enumerator()?, self.slots(), threads, self.control, prepare, take)
    }

    fn run(&self, job: Job, check: Check, total: &mut Total) -> Result<()> {
        let Job { whole, maps, shard, control } = &job;
        let parts =
            self.linked.clone().map(|slots| product::independent_parts(slots, whole.orbits));
        let parts = parts.unwrap_or_default();
        if let Some((name, count)) = self.at_once
            && let Some(work) = self.work_at_once(whole, &parts)?
        {
            total.engine = name;
            let (target, effort) =
                (self.optimum.map(|best| best.score), &mut Effort::new(work, control));
            match count(self.instance, target, whole.orbits, check, effort) {
                Err(Halt::Declined(_) | Halt::OutOfWork { .. }) if self.enumerator.is_some() => {}
                // Such a count does not split, so it falls to the first shard.
                boards => {
                    total.boards = boards? * u8::from(shard.index == 1);
                    return Ok(());
                }
            }
        }
        total.engine = self.enumerator.as_ref().map_or("", |(name, _)| name);
        if parts.len() <= 1 {
            return self.search(job, check, total);
        }
        let board = match self.optimum.filter(|_| whole.orbits.is_none()) {
            Some(optimum) => Some(optimum.board.clone()),
            None => first_board(self.enumerator()?, whole, control)?,
        };
        let Some(board) = board else { return Ok(()) };

        // The product is a sum over the shards of any one part. The largest is taken, and comes last.
        let (mut others, mut slots_done) = (BigUint::from(1_u8), 0);
        for (index, part) in parts.iter().enumerate().rev() {
            let whole = product::varying(whole, part, &board, self.slots());
            let maps = maps.iter().copied().filter(|map| map.keeps(part)).collect();
            let share = |slots: usize| slots as f64 / self.slots() as f64;
            let control = for_stretch(control, share(slots_done), share(part.len()));
            let (shard, mut factor) =
                (if index > 0 { Shard::WHOLE } else { *shard }, Total::default());
            let ending = self.search(Job { whole, maps, shard, control }, check, &mut factor);
            (others, slots_done) = (others * factor.boards, slots_done + part.len());
            if index == 0 {
                (total.boards, total.plan) = (others.clone(), factor.plan);
            }
            ending?;
        }
        Ok(())
    }

    fn search(&self, job: Job, check: Check, total: &mut Total) -> Result<()> {
        let (Job { whole, maps, shard, control }, engine) = (job, self.enumerator()?);
        let mut cases = weights::weighted_cases(engine, &whole, maps, &control)?;
        if shard != Shard::WHOLE {
            (cases, total.plan) = split::shard_of(engine, &whole, cases, shard, &control)?;
        }
        threads::count(engine, cases, &control, check, &mut total.boards)
    }
}

/// `control` for the stretch of its work that starts at the share `start` and is `length` long.
fn for_stretch(control: &Control, start: f64, length: f64) -> Control {
    let whole = control.clone();
    control.split().with_progress(move |progress| {
        if let Progress::Share(share) = progress {
            whole.report(Progress::Share(start + share * length));
        }
    })
}
