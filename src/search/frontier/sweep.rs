//! The states of the frontier, carried from one stage to the next.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::diagram::Arc;
use super::masks::Masks;
use super::order::Fact;
use super::plan::{Field, Plan};
use super::prices::{Filter, Prices};
use super::trail::{Link, Trail};
use crate::kernel::control::TABLE_BUDGET;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::Slot;
use crate::run::parallel::try_for_each;
use crate::search::bits::Bits;
use crate::search::cpu::with_best_instructions;

/// The states of a large stage are taken in groups of about so many, whose table stays in the cache.
const GROUP: usize = 1 << 12;
const LARGE: usize = 1 << 15;
/// So few states are carried on sooner than their bounds are made.
const FEW: usize = if cfg!(test) { 1 } else { 32 };
/// How many states are visited between two looks at the clock and the limits.
const BATCH: usize = 1 << 9;
pub const TOO_MANY_STATES: &str = "the frontier passes the limit on memory";

/// A number of boards, or `()` where that is of no interest.
pub trait Ways: Clone + Send + Sync {
    fn one() -> Self;
    fn add(&mut self, other: &Self);
    /// The most bytes that a number of boards of `units` has on the heap.
    fn heap_bytes(_units: usize) -> usize {
        0
    }
}

impl Ways for () {
    fn one() {}
    fn add(&mut self, _: &()) {}
}

/// `u128::MAX` stands for that many or more.
impl Ways for u128 {
    fn one() -> u128 {
        1
    }
    fn add(&mut self, other: &u128) {
        *self = self.saturating_add(*other);
    }
}

impl Ways for BigUint {
    fn one() -> BigUint {
        1u8.into()
    }
    fn add(&mut self, other: &BigUint) {
        *self += other;
    }
    fn heap_bytes(units: usize) -> usize {
        32 + units / 4
    }
}

/// A state, with the best score of the partial boards that lead to it, and how many have that score.
pub struct Entry<const WORDS: usize, W> {
    pub state: Bits<WORDS>,
    pub score: i64,
    pub ways: W,
    /// How the first and the last of them came.
    links: [Link; 2],
}

/// The best boards of a whole sweep.
pub struct Best<W> {
    pub score: i64,
    pub ways: W,
    pub samples: Vec<Vec<Slot>>,
}

pub struct Sweep<'p, const WORDS: usize, W> {
    plan: std::sync::Arc<Plan<'p>>,
    /// The number of stages that are decided.
    pub done: usize,
    /// The fields in use.
    pub live: Vec<Field>,
    pub entries: Vec<Entry<WORDS, W>>,
    /// One for each thread.
    tables: Vec<Table<WORDS, W>>,
    trails: Vec<Trail>,
    /// The number of states before each stage so far, and their sum.
    sizes: Vec<usize>,
    visited: usize,
}

impl<'p, const WORDS: usize, W: Ways> Sweep<'p, WORDS, W> {
    /// `samples`, at most 2, is how many boards [`Sweep::best`] should trace.
    pub fn new(plan: std::sync::Arc<Plan<'p>>, samples: usize) -> Self {
        let start =
            Entry { state: Bits::EMPTY, score: 0, ways: W::one(), links: [Link::default(); 2] };
        let entries = vec![start];
        let trails = (0..samples).map(|_| Trail::default()).collect();
        Sweep {
            plan,
            done: 0,
            live: Vec::new(),
            entries,
            tables: Vec::new(),
            trails,
            sizes: Vec::new(),
            visited: 0,
        }
    }

    pub fn stages_left(&self) -> usize {
        if self.entries.is_empty() { 0 } else { self.plan.stages.len() - self.done }
    }

    /// The share of the work that is done, if the frontier grows as much again as it has since its
    /// oldest fact, and then keeps its size.
    pub fn share_done(&self) -> f64 {
        let is_local = |field: &&Field| {
            matches!(field.life.fact, Fact::Barred(_) | Fact::Covered(_) | Fact::Logic(_))
        };
        let oldest = self
            .live
            .iter()
            .filter(is_local)
            .map(|field| field.life.first)
            .min()
            .unwrap_or(self.done);
        let then = self.sizes.get(oldest).map_or(1.0, |&size| size as f64);
        let size = self.entries.len() as f64;
        let rest = size * (size / then).max(1.0) * self.stages_left() as f64;
        self.visited as f64 / (1.0 + self.visited as f64 + rest)
    }

    /// The most that `prices` let any of the states reach.
    pub fn best_bound(&self, prices: &Prices) -> Option<i64> {
        let filter = prices.filter::<WORDS>(self.done, &self.live);
        self.entries.iter().map(|entry| filter.bound(entry.state, entry.score)).max()
    }

    /// Once no stage is left, all boards share one state. `None` if no board is valid.
    pub fn best(&self) -> Option<Best<W>> {
        let Entry { score, ways, .. } = self.entries.first()?;
        let traced = self.trails.iter().map(|trail| self.plan.slots(&trail.choices(0)));
        let mut samples: Vec<Vec<Slot>> = traced.collect();
        samples.dedup();
        Some(Best { score: *score, ways: ways.clone(), samples })
    }

    /// Decides one more stage, on the threads of `effort`. With `prices`, it drops the states that
    /// cannot reach their target.
    pub fn advance(&mut self, prices: Option<&Prices>, effort: &mut Effort) -> Attempt<()> {
        let size = self.entries.len();
        let plan = self.plan.clone();
        let filter = prices
            .filter(|_| size >= FEW)
            .map(|prices| prices.filter::<WORDS>(self.done, &self.live));
        let (groups, threads) =
            if size < LARGE { (1, 1) } else { (size / GROUP, effort.threads.min(size / GROUP)) };
        let masks = self.open(&plan, threads, effort)?;
        let entries = &self.entries;
        let room = Self::room(&plan, &self.trails);
        let control = effort.control;
        let touched = masks.touched();
        let total = AtomicUsize::new(0);
        let work = |(thread, table): (usize, &mut Table<WORDS, W>)| {
            let own = thread * groups / threads..(thread + 1) * groups / threads;
            let parents = with_best_instructions(
                #[inline(always)]
                || grouped(entries, filter.as_ref(), touched, own, groups),
            );
            for group in parents {
                table.index.clear();
                for batch in group.chunks(BATCH) {
                    let before = table.entries.len();
                    // Fetching the scattered parents in one go lets their cache misses overlap.
                    for entry in batch.iter().map(|&at| &entries[at as usize]) {
                        std::hint::black_box((entry.state.0[0], entry.score, entry.links[1]));
                    }
                    for &at in batch {
                        table.expand(&masks, entries, at as usize, &|_, _, _| true, &mut |_, _| {});
                    }
                    if total.fetch_add(table.entries.len() - before, Ordering::Relaxed) > room {
                        return Ok(());
                    }
                    control.proceed()?;
                }
            }
            Ok(())
        };
        try_for_each(threads, self.tables.iter_mut().enumerate(), work)?;
        require(total.into_inner() <= room, TOO_MANY_STATES)?;
        self.close();
        Ok(())
    }

    /// Decides one more stage, and tells `note` of each choice that leads from one entry to another. A choice is made
    /// only if it `is_wanted` after that entry, with the score that it gives.
    pub fn advance_noting(
        &mut self,
        effort: &mut Effort,
        is_wanted: impl Fn(usize, usize, i64) -> bool,
        mut note: impl FnMut(usize, Arc),
    ) -> Attempt<()> {
        let plan = self.plan.clone();
        let masks = self.open(&plan, 1, effort)?;
        let table = &mut self.tables[0];
        table.index.clear();
        for parent in 0..self.entries.len() {
            table.expand(&masks, &self.entries, parent, &is_wanted, &mut note);
        }
        self.close();
        Ok(())
    }

    fn open<'m>(
        &mut self,
        plan: &'m Plan,
        threads: usize,
        effort: &mut Effort,
    ) -> Attempt<Masks<'m, WORDS>> {
        let stage = &plan.stages[self.done];
        let states = self.entries.len();
        let per_state = (10
            + stage.choices.len()
                * (10 + 2 * WORDS + stage.counters.len() + 2 * stage.automata.len()))
            as u64;
        effort.afford(per_state * states as u64 + 30 * self.live.len() as u64)?;
        self.live.extend(&stage.opened);
        self.visited += states;
        self.sizes.push(states);
        let table = || Table { entries: Vec::new(), index: HashTable::new() };
        self.tables.resize_with(threads, table);
        for table in &mut self.tables {
            table.entries.clear();
        }
        Ok(Masks::new(stage, self.done, &self.live, plan.units.relations.types))
    }

    fn close(&mut self) {
        std::mem::swap(&mut self.entries, &mut self.tables[0].entries);
        for table in &mut self.tables[1..] {
            self.entries.append(&mut table.entries);
        }
        for (which, trail) in self.trails.iter_mut().enumerate() {
            trail.push(self.entries.iter().map(|entry| entry.links[which]).collect());
        }
        self.live.retain(|field| field.life.last > self.done);
        self.done += 1;
    }

    /// How many states fit in the budget: in the old list, the new one, and those of other threads.
    fn room(plan: &Plan, trails: &[Trail]) -> usize {
        let entry = size_of::<Entry<WORDS, W>>() + W::heap_bytes(plan.units.list.len());
        let trails: usize = trails.iter().map(Trail::bytes).sum();
        TABLE_BUDGET.saturating_sub(trails) / (5 * entry / 2 + 2 * size_of::<u32>())
    }
}

/// The places of the `entries` that pass the filter, for the `own` ones of so many `groups`.
/// States that differ only in `touched` bits are in the same group.
#[inline(always)]
fn grouped<const WORDS: usize, W>(
    entries: &[Entry<WORDS, W>],
    filter: Option<&Filter<WORDS>>,
    touched: Bits<WORDS>,
    own: Range<usize>,
    groups: usize,
) -> Vec<Vec<u32>> {
    // This loop has no branch, since that could not be predicted.
    let mut places = vec![(0, 0); entries.len() + 1];
    let mut count = 0;
    for (place, entry) in (0_u32..).zip(entries) {
        let group =
            (((hash(entry.state - touched) >> 16 & 0xffff_ffff) * groups as u64) >> 32) as usize;
        places[count] = (group.wrapping_sub(own.start) as u32, place);
        count += usize::from(group.wrapping_sub(own.start) < own.len());
    }
    let mut parents = Vec::from_iter(own.map(|_| Vec::with_capacity(entries.len().min(2 * GROUP))));
    for &(group, place) in &places[..count] {
        let Entry { state, score, .. } = entries[place as usize];
        if filter.is_none_or(
            #[inline(always)]
            |filter| filter.keeps(state, score),
        ) {
            parents[group as usize].push(place);
        }
    }
    parents
}

/// Entries in the order of their arrival, and an index into them.
struct Table<const WORDS: usize, W> {
    entries: Vec<Entry<WORDS, W>>,
    index: HashTable<u32>,
}

impl<const WORDS: usize, W: Ways> Table<WORDS, W> {
    #[inline(always)]
    fn expand(
        &mut self,
        masks: &Masks<WORDS>,
        entries: &[Entry<WORDS, W>],
        parent: usize,
        is_wanted: &impl Fn(usize, usize, i64) -> bool,
        note: &mut impl FnMut(usize, Arc),
    ) {
        let entry = &entries[parent];
        for (index, option) in masks.options.iter().enumerate() {
            let score = entry.score + option.choice.score;
            if let Some(state) = masks.apply(option, entry.state)
                && is_wanted(index, parent, score)
            {
                let child = self.merge(state, score, &entry.ways, Link::new(parent, index));
                note(index, (parent as u32, child));
            }
        }
    }

    /// Gives the number of the state's entry.
    #[inline(always)]
    fn merge(&mut self, state: Bits<WORDS>, score: i64, ways: &W, link: Link) -> u32 {
        let state_at = |&place: &u32| self.entries[place as usize].state;
        let found =
            self.index.entry(hash(state), |at| state_at(at) == state, |at| hash(state_at(at)));
        let place = *found.or_insert(self.entries.len() as u32).get();
        let arrival = || Entry { state, score, ways: ways.clone(), links: [link; 2] };
        match self.entries.get_mut(place as usize) {
            None => self.entries.push(arrival()),
            Some(known) if score > known.score => *known = arrival(),
            Some(known) if score == known.score => {
                known.ways.add(ways);
                known.links[1] = link;
            }
            Some(_) => {}
        }
        place
    }
}

#[inline(always)]
fn hash<const WORDS: usize>(state: Bits<WORDS>) -> u64 {
    state.0.iter().fold(0, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
