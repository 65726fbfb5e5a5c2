//! Exact counts and lists of boards.
//!
//! An [`Enumerator`] answers for a [`Case`]. All else is done with cases, whatever the engine:
//! products, symmetry, shards and threads.

mod case;
mod list;
mod pool;
mod product;
mod race;
mod sink;
mod split;
mod stabilisers;
#[cfg(test)]
mod tests;
mod weights;

use num_bigint::BigUint;

pub use case::{Case, Enumerator, Fork};
pub use race::Tally;
pub use sink::Sink;
pub use stabilisers::{Stabiliser, least_stabiliser, symmetric_classes};

use crate::control::{Control, Progress};
use crate::effort::{Attempt, Effort, if_possible};
use crate::error::{Error, Result};
use crate::geometry::Slot;
use crate::instance::{Instance, Lazy, Map, Orbits, Parts};
use crate::options::Options;
use crate::schedule::{Refusals, Started};
use crate::shard::Shard;

/// Beyond this, finding the independent parts takes long, and a case for each takes much room.
const MAX_SLOTS_IN_PARTS: usize = 4096;

/// How an engine counts the boards that have a given score, or all valid ones.
#[derive(Clone, Copy, Debug)]
pub enum Counting {
    /// By a search, which can also list them, and be split into shards.
    ByCases(ByCases),
    /// In a way of its own, with a few boards checked. Unless it `splits`, it is only given whole counts.
    AtOnce { start: for<'a> fn(Request<'a>, &mut Effort) -> Started<'a>, splits: bool },
}

pub type ByCases =
    fn(&Instance, Option<i64>, &Options, &mut Effort) -> Attempt<Box<dyn Enumerator>>;

/// What is to be counted, and where the result goes.
pub struct Request<'a> {
    pub instance: &'a Instance,
    /// The score of the boards, if not all valid ones are wanted.
    pub target: Option<i64>,
    pub case: &'a Case<'a>,
    /// Symmetries of the case that make a group, or none.
    pub maps: &'a [&'a Map],
    pub shard: Shard,
    pub check: Check<'a>,
    pub tally: Tally<'a>,
}

/// Judges a board that a count has met.
pub type Check<'a> = &'a (dyn Fn(&[Slot]) -> Result<()> + Sync);

impl Counting {
    pub fn lists(self) -> bool {
        matches!(self, Counting::ByCases(_))
    }
}

/// An engine that may count.
pub struct Method {
    name: &'static str,
    counting: Counting,
    share: fn(&Instance) -> f64,
    made: Lazy<Box<dyn Enumerator>>,
}

impl Method {
    pub fn new(name: &'static str, counting: Counting, share: fn(&Instance) -> f64) -> Method {
        Method { name, counting, share, made: Lazy::default() }
    }
}

/// The best score of a model, and a board that has it.
pub struct Optimum {
    pub score: i64,
    pub board: Vec<Slot>,
}

/// Counts or lists the optimal boards of a model, or all its valid ones.
pub struct Counter<'a> {
    instance: &'a Instance,
    optimum: Option<&'a Optimum>,
    methods: Vec<Method>,
    /// What to tell the user if all of them decline.
    refuse: Box<dyn Fn(&Refusals) -> Error + Sync + 'a>,
    options: &'a Options,
    /// Which slots bear on each other, where that is known.
    linked: Option<Parts>,
    /// Those of `symmetric`, of which every board is made.
    orbits: Option<Orbits>,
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
#[derive(Clone)]
struct Job<'a> {
    whole: Case<'a>,
    maps: Vec<&'a Map>,
    shard: Shard,
    control: Control,
}

impl<'a> Counter<'a> {
    pub fn new(
        instance: &'a Instance,
        optimum: Option<&'a Optimum>,
        methods: Vec<Method>,
        refuse: impl Fn(&Refusals) -> Error + Sync + 'a,
        options: &'a Options,
    ) -> Result<Counter<'a>> {
        if methods.is_empty() {
            return Err(refuse(&Refusals::new()));
        }
        let (control, refuse) = (&options.control, Box::new(refuse));
        let linked =
            || instance.relations_with_orbits()?.linked_slots(&mut Effort::unlimited(control));
        let is_small = instance.geometry.slot_count() <= MAX_SLOTS_IN_PARTS;
        let can_list = methods.iter().any(|method| method.counting.lists());
        let linked = if is_small && can_list { if_possible(linked())? } else { None };
        let orbits = Orbits::of(&instance.geometry);
        Ok(Counter { instance, optimum, methods, refuse, options, linked, orbits, control })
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
        Some(
            method
                .made
                .get(|| make(self.instance, self.target(), self.options, effort))
                .map(|made| &**made),
        )
    }

    /// Counts the boards of `shard`. `group` holds symmetries of the model that make a group, or none.
    pub fn count(
        &self,
        group: &[Map],
        shard: Shard,
        check: Check,
        total: &mut Total,
    ) -> Result<()> {
        let (maps, control) = (group.iter().collect(), self.control.clone());
        self.run(Job { whole: self.whole(), maps, shard, control }, check, total)
    }

    /// The number of boards that are made of whole `orbits`, each of which is made of those of `symmetric`.
    pub fn count_fixed(&self, orbits: &Orbits, check: Check) -> Result<BigUint> {
        let (whole, mut total) = (Case::whole(Some(orbits)), Total::default());
        let job =
            Job { whole, maps: Vec::new(), shard: Shard::WHOLE, control: self.control.split() };
        self.run(job, check, &mut total).map(|()| total.boards)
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
        let (mut others, mut slots_done) = (BigUint::from(1_u8), 0);
        for (index, part) in parts.iter().enumerate().rev() {
            let whole = product::varying(whole, part, &board, self.slots());
            let maps = maps.iter().copied().filter(|map| map.keeps(part)).collect();
            let share = |slots: usize| slots as f64 / self.slots() as f64;
            let control = for_stretch(control, share(slots_done), share(part.len()));
            let (shard, mut factor) =
                (if index > 0 { Shard::WHOLE } else { *shard }, Total::default());
            let ending = self.race(&Job { whole, maps, shard, control }, check, &mut factor);
            (others, slots_done) = (others * factor.boards, slots_done + part.len());
            total.engine = factor.engine;
            if index == 0 {
                (total.boards, total.plan) = (others.clone(), factor.plan);
            }
            ending?;
        }
        Ok(())
    }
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
