//! How the engines count and list the boards of one problem together.
//!
//! An [`Enumerator`] answers for a [`Case`]. All else is done with cases, whatever the engine:
//! products, symmetry, shards and threads.

mod by_cases;
mod list;
mod product;
mod race;
mod split;
mod stabilisers;
#[cfg(test)]
mod tests;
mod weights;

use num_bigint::BigUint;

pub use stabilisers::{Stabiliser, least_stabiliser, symmetric_classes};

use super::options::Options;
use super::team::{Listing, choice};
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::problem::effort::{Attempt, Effort, if_possible};
use crate::problem::geometry::Slot;
use crate::problem::instance::{Instance, Lazy, Map, Orbits};
use crate::problem::partition::Partition;
use crate::run::schedule::Refusals;
use crate::run::shard::Shard;
use crate::search::count::{Case, Check, Counting, Enumerator};

/// Beyond this, finding the independent parts takes long, and a case for each takes much room.
const MAX_SLOTS_IN_PARTS: usize = 4096;

/// An engine that may count.
struct Method {
    listing: &'static Listing,
    counting: Counting,
    made: Lazy<Box<dyn Enumerator>>,
}

/// The best score of a problem, and a board that has it.
pub struct Optimum {
    pub score: i64,
    pub board: Vec<Slot>,
}

/// Counts or lists the optimal boards of a problem, or all its valid ones.
pub struct Counter<'a> {
    instance: &'a Instance,
    optimum: Option<&'a Optimum>,
    methods: Vec<Method>,
    /// Tells the problem from all others in a journal.
    subject: String,
    options: &'a Options,
    /// Which slots bear on each other, where that is known.
    linked: Option<Partition>,
    /// Those of `symmetric`, of which every board is made.
    orbits: Option<Orbits>,
    control: &'a Control,
}

/// What a count has found. It is filled in as the count goes, and so outlasts a stop.
#[derive(Default)]
pub struct Total {
    pub boards: BigUint,
    pub engine: Option<&'static Listing>,
    /// Tells how the work was split into shards; empty if it was not.
    pub plan: String,
}

/// The cases of a `shard`, out of `whole`, whose symmetries are `maps`.
#[derive(Clone)]
struct Job<'a> {
    whole: Case<'a>,
    maps: Vec<&'a Map>,
    shard: Shard,
    control: Control,
}

impl<'a> Counter<'a> {
    /// It uses the engines that the `options` allow.
    pub fn new(
        instance: &'a Instance,
        optimum: Option<&'a Optimum>,
        subject: String,
        options: &'a Options,
    ) -> Result<Counter<'a>> {
        let mut methods = Vec::new();
        for listing in choice::counters(options)? {
            if let Some(counting) = listing.counting {
                methods.push(Method { listing, counting, made: Lazy::default() });
            }
        }
        if methods.is_empty() {
            return Err(refusal(&Refusals::new(), options));
        }
        let control = &options.control;
        let is_small = instance.geometry.slot_count() <= MAX_SLOTS_IN_PARTS;
        let can_list = methods.iter().any(|method| method.counting.lists());
        let linked = match instance.relations_with_orbits() {
            Ok(relations) if is_small && can_list => {
                if_possible(relations.linked_slots(&mut Effort::unlimited(control)))?
            }
            _ => None,
        };
        let orbits = Orbits::of(&instance.geometry);
        Ok(Counter { instance, optimum, methods, subject, options, linked, orbits, control })
    }

    fn whole(&self) -> Case<'_> {
        Case::whole(self.orbits.as_ref())
    }

    fn slots(&self) -> usize {
        self.instance.geometry.slot_count()
    }

    fn target(&self) -> Option<i64> {
        self.optimum.map(|optimum| optimum.score)
    }

    /// `None` if `method` does not count by cases.
    fn enumerator<'m>(
        &self,
        method: &'m Method,
        effort: &mut Effort,
    ) -> Option<Attempt<&'m dyn Enumerator>> {
        let Counting::ByCases(make) = method.counting else { return None };
        let formulation = self.options.formulation;
        let made = method.made.get(|| make(self.instance, self.target(), formulation, effort));
        Some(made.map(|enumerator| &**enumerator))
    }

    /// Counts the boards of `shard`. `group` holds symmetries of the problem that make a group, or none.
    pub fn count(
        &self,
        group: &[Map],
        shard: Shard,
        check: Check,
        total: &mut Total,
    ) -> Result<()> {
        let maps = group.iter().collect();
        let control = self.control.clone();
        self.run(Job { whole: self.whole(), maps, shard, control }, check, total)
    }

    /// The number of boards that are made of whole `orbits`, each of which is made of those of `symmetric`.
    pub fn count_fixed(&self, orbits: &Orbits, check: Check) -> Result<BigUint> {
        let whole = Case::whole(Some(orbits));
        let mut total = Total::default();
        let job =
            Job { whole, maps: Vec::new(), shard: Shard::WHOLE, control: self.control.split() };
        self.run(job, check, &mut total)?;
        Ok(total.boards)
    }

    fn run(&self, job: Job, check: Check, total: &mut Total) -> Result<()> {
        let Job { whole, maps, shard, control } = &job;
        let parts =
            self.linked.clone().map(|slots| product::independent_parts(slots, whole.orbits));
        let parts = parts.unwrap_or_default();
        if parts.len() <= 1 {
            return self.race(&job, check, total);
        }
        let board = match self.optimum.filter(|_| whole.orbits.is_none()) {
            Some(optimum) => Some(optimum.board.clone()),
            None => self.first_board(whole)?.board,
        };
        let Some(board) = board else { return Ok(()) };

        // The product is a sum over the shards of any one part. The largest is taken, and comes last.
        let mut others = BigUint::from(1_u8);
        let mut slots_done = 0;
        for (index, part) in parts.iter().enumerate().rev() {
            let whole = product::varying(whole, part, &board, self.slots());
            let maps = maps.iter().copied().filter(|map| map.keeps(part)).collect();
            let share = |slots: usize| slots as f64 / self.slots() as f64;
            let control = for_stretch(control, share(slots_done), share(part.len()));
            let shard = if index > 0 { Shard::WHOLE } else { *shard };
            let mut factor = Total::default();
            let ending = self.race(&Job { whole, maps, shard, control }, check, &mut factor);
            others *= factor.boards;
            slots_done += part.len();
            total.engine = factor.engine;
            if index == 0 {
                total.boards = others.clone();
                total.plan = factor.plan;
            }
            ending?;
        }
        Ok(())
    }
}

/// What to tell the user once all engines have declined.
fn refusal(refusals: &Refusals, options: &Options) -> Error {
    let reason = choice::unsuited(refusals, options).or_else(|| choice::beyond_limits(refusals));
    reason.unwrap_or_else(|| {
        Error::input("none of these engines can count this model", "leave fewer out")
    })
}

/// `control` for the stretch of its work that starts at the share `start` and is `length` long.
fn for_stretch(control: &Control, start: f64, length: f64) -> Control {
    let whole = control.clone();
    control.split().with_progress(move |progress| match progress {
        Progress::Share(share) => whole.report(Progress::Share(start + share * length)),
        other if start + length >= 1.0 - f64::EPSILON => whole.report(other.clone()),
        _ => {}
    })
}
