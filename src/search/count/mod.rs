//! Exact counts and lists of boards.
//!
//! A [`Counter`] picks an [`Engine`] by the model's structure. Engines answer for a [`Case`], and
//! all else is done with cases, whatever the engine: products, symmetry, shards and threads.

mod bitsets;
mod case;
mod group;
mod product;
mod propagation;
mod sink;
mod split;
mod stabilisers;
mod suits;
#[cfg(test)]
mod tests;
mod threads;
mod weights;

use std::ops::ControlFlow;

use num_bigint::BigUint;

pub use group::{MAX_IMAGES, Map, group, is_canonical};
pub use split::Shard;
pub use stabilisers::{Stabiliser, least_stabiliser, symmetric_classes};
pub use threads::Check;

use super::frontier;
use super::parts::Parts;
use super::problem::Problem;
use crate::control::{Control, Progress};
use crate::error::Result;
use crate::geometry::{Geometry, Slot};
use crate::ilp::Ilp;
use case::{Case, Engine, first_board};
use group::Orbits;
use propagation::Propagation;

/// The best score of a model, and a board that has it.
pub struct Optimum {
    pub score: i64,
    pub board: Vec<Slot>,
}

/// Counts or lists the optimal boards of a model, or all its valid ones.
pub struct Counter<'a> {
    slots: usize,
    optimum: Option<&'a Optimum>,
    engine: Box<dyn Engine>,
    /// For the frontier program, which is tried before the engine.
    problem: Option<Problem<'a>>,
    /// Which slots bear on each other, where that is known.
    linked: Option<Parts>,
    control: &'a Control,
}

/// What a count has found. It is filled in as the count goes, and so outlasts a stop.
#[derive(Default)]
pub struct Total {
    pub boards: BigUint,
    pub engine: &'static str,
    /// Tells how the work was split into shards; empty if it was not.
    pub plan: String,
}

impl<'a> Counter<'a> {
    /// `ilp` gives the model's unreduced ILP, and is called only if no other engine suits.
    pub fn new(
        geometry: &'a Geometry<'a>,
        optimum: Option<&'a Optimum>,
        ilp: impl FnOnce() -> Result<Ilp>,
        control: &'a Control,
    ) -> Result<Counter<'a>> {
        let (slots, target) = (geometry.slot_count(), optimum.map(|optimum| optimum.score));
        let problem = Problem::new(geometry)?;
        let (special, linked) = match &problem {
            Some(problem) => (
                bitsets::backtracking(problem, target, control)?,
                product::linked_slots(problem, control)?,
            ),
            None => (bitsets::with_blockers(geometry, target, control)?, None),
        };
        let engine = match special {
            Some(engine) => engine,
            None => Box::new(Propagation::new(&ilp()?, slots, target, control)?),
        };
        let parts =
            linked.clone().map(|slots| product::independent_parts(slots, None)).unwrap_or_default();
        let problem =
            problem.filter(|problem| !suits::is_for_lines(problem, &parts, target.is_some()));
        Ok(Counter { slots, optimum, engine, problem, linked, control })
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
        self.count_case(&Case::whole(None), group, shard, self.control, check, total)
    }

    /// The number of boards that are made of whole `orbits`.
    pub fn count_fixed(&self, orbits: &Orbits, check: Check) -> Result<BigUint> {
        let (whole, silent) = (Case::whole(Some(orbits)), self.control.split());
        let mut total = Total::default();
        self.count_case(&whole, &[], Shard::WHOLE, &silent, check, &mut total)?;
        Ok(total.boards)
    }

    /// See [`threads::list`].
    pub fn list<T: Send>(
        &self,
        threads: usize,
        prepare: impl Fn(&[Slot]) -> Result<Option<T>> + Sync,
        take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        threads::list(&*self.engine, self.slots, threads, self.control, prepare, take)
    }

    fn count_case(
        &self,
        whole: &Case,
        group: &[Map],
        shard: Shard,
        control: &Control,
        check: Check,
        total: &mut Total,
    ) -> Result<()> {
        if let Some(problem) = &self.problem
            && !suits::is_for_search(problem, &*self.engine, whole, control)?
        {
            total.engine = "frontier";
            let target = self.optimum.map(|optimum| optimum.score);
            let orbits = whole.orbits.map(|orbits| &orbits.members[..]);
            if let Some(boards) = frontier::count(problem, target, orbits, control, &mut &check)? {
                // One sweep does not split, so it falls to the first shard.
                total.boards = if shard.index == 1 { boards } else { BigUint::ZERO };
                return Ok(());
            }
        }
        total.engine = self.engine.name();
        let parts =
            self.linked.clone().map(|slots| product::independent_parts(slots, whole.orbits));
        let Some(parts) = parts.filter(|parts| parts.len() > 1) else {
            return self.search(whole, group.iter().collect(), shard, control, check, total);
        };
        let board = match self.optimum.filter(|_| whole.orbits.is_none()) {
            Some(optimum) => Some(optimum.board.clone()),
            None => first_board(&*self.engine, whole, control)?,
        };
        let Some(board) = board else { return Ok(()) };

        // The product is a sum over the shards of any one part. The largest is taken, and comes last.
        let (mut others, mut slots_done) = (BigUint::from(1_u8), 0);
        for (index, part) in parts.iter().enumerate().rev() {
            let case = product::varying(whole, part, &board, self.slots);
            let maps = group.iter().filter(|map| map.keeps(part)).collect();
            let share = |slots: usize| slots as f64 / self.slots as f64;
            let control = for_stretch(control, share(slots_done), share(part.len()));
            slots_done += part.len();
            if index > 0 {
                let mut factor = Total::default();
                self.search(&case, maps, Shard::WHOLE, &control, check, &mut factor)?;
                others *= factor.boards;
            } else {
                let ending = self.search(&case, maps, shard, &control, check, total);
                total.boards *= &others;
                ending?;
            }
        }
        Ok(())
    }

    fn search(
        &self,
        whole: &Case,
        maps: Vec<&Map>,
        shard: Shard,
        control: &Control,
        check: Check,
        total: &mut Total,
    ) -> Result<()> {
        let engine = &*self.engine;
        let mut cases = weights::weighted_cases(engine, whole, maps, control)?;
        if shard != Shard::WHOLE {
            (cases, total.plan) = split::shard_of(engine, whole, cases, shard, control)?;
        }
        threads::count(engine, cases, control, check, &mut total.boards)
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
