//! The states of the frontier, carried from one stage to the next.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::WORK_PER_STATE;
use super::diagram::Arc;
use super::order::Fact;
use super::plan::{Choice, Field, Plan, Stage};
use super::prices::Prices;
use super::trail::{Link, Trail};
use crate::control::TABLE_BUDGET;
use crate::effort::{Attempt, Effort, require};
use crate::geometry::{Slot, Span};
use crate::search::bits::Bits;

/// How many states are visited between two looks at the clock and the limits.
const BATCH: usize = 1 << 12;
pub const TOO_MANY_STATES: &str = "the frontier passes the limit on memory";

/// A number of boards, or `()` where that is of no interest.
pub trait Ways: Clone {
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
    plan: &'p Plan<'p>,
    prices: Option<&'p Prices>,
    /// The number of stages that are decided.
    pub done: usize,
    /// The fields in use.
    pub live: Vec<Field>,
    pub entries: Vec<Entry<WORDS, W>>,
    next: Table<WORDS, W>,
    trails: Vec<Trail>,
}

impl<'p, const WORDS: usize, W: Ways> Sweep<'p, WORDS, W> {
    /// `samples`, at most 2, is how many boards [`Sweep::finish`] should trace.
    pub fn new(plan: &'p Plan, prices: Option<&'p Prices>, samples: usize) -> Self {
        let start =
            Entry { state: Bits::EMPTY, score: 0, ways: W::one(), links: [Link::default(); 2] };
        let next = Table { entries: Vec::new(), index: HashTable::new() };
        let trails = (0..samples).map(|_| Trail::default()).collect();
        Sweep { plan, prices, done: 0, live: Vec::new(), entries: vec![start], next, trails }
    }

    /// Decides every stage. `None` if no board is valid.
    pub fn finish(mut self, effort: &mut Effort) -> Attempt<Option<Best<W>>> {
        for left in (0..self.plan.stages.len() as u64).rev() {
            // The frontier keeps its size for most of the way, so a slice that is too short shows early.
            effort.admit(WORK_PER_STATE * self.entries.len() as u64 * (left / 2))?;
            self.advance(effort, |_, _| {})?;
        }
        // Nothing is left to decide, so all boards share one state.
        let Some(Entry { score, ways, .. }) = self.entries.pop() else { return Ok(None) };
        let traced = self.trails.iter().map(|trail| self.plan.slots(&trail.choices(0)));
        let mut samples: Vec<Vec<Slot>> = traced.collect();
        samples.dedup();
        Ok(Some(Best { score, ways, samples }))
    }

    /// Decides one more stage, and tells `note` of each choice that leads from one entry to another.
    pub fn advance(
        &mut self,
        effort: &mut Effort,
        mut note: impl FnMut(usize, Arc),
    ) -> Attempt<()> {
        effort.afford(WORK_PER_STATE * self.entries.len() as u64)?;
        let stage = &self.plan.stages[self.done];
        let filter = self.prices.map(|prices| prices.filter(self.done, &self.live));
        self.live.extend(&stage.opened);
        let masks = Masks::new(stage, self.done, &self.live, self.plan.units.relations.types);
        let most_states = self.room();

        self.next.entries.clear();
        self.next.index.clear();
        for (batch, entries) in self.entries.chunks(BATCH).enumerate() {
            effort.control.proceed()?;
            for (parent, entry) in (batch * BATCH..).zip(entries) {
                if filter.as_ref().is_some_and(|filter| !filter.keeps(entry.state, entry.score)) {
                    continue;
                }
                for (index, option) in masks.options.iter().enumerate() {
                    if let Some(state) = masks.apply(option, entry.state) {
                        let score = entry.score + option.choice.score;
                        let child =
                            self.next.merge(state, score, &entry.ways, Link::new(parent, index));
                        note(index, (parent as u32, child));
                    }
                }
            }
            require(self.next.entries.len() <= most_states, TOO_MANY_STATES)?;
        }
        std::mem::swap(&mut self.entries, &mut self.next.entries);
        for (which, trail) in self.trails.iter_mut().enumerate() {
            trail.push(self.entries.iter().map(|entry| entry.links[which]).collect());
        }
        self.live.retain(|field| field.life.last > self.done);
        self.done += 1;
        Ok(())
    }

    /// How many states fit in the budget: in two lists, and in a table that is at least a quarter full.
    fn room(&self) -> usize {
        let entry = size_of::<Entry<WORDS, W>>() + W::heap_bytes(self.plan.units.list.len());
        let trails: usize = self.trails.iter().map(Trail::bytes).sum();
        TABLE_BUDGET.saturating_sub(trails) / (2 * entry + 4 * size_of::<u32>())
    }
}

/// A stage with its lists of bits as masks.
struct Masks<'p, const WORDS: usize> {
    stage: &'p Stage,
    options: Vec<Masked<'p, WORDS>>,
    /// The cells that no later stage can cover.
    due: Bits<WORDS>,
    /// The fields that no later stage needs.
    ended: Bits<WORDS>,
    /// The field of the types, how many there may be, and from how many on they no longer matter.
    types: Option<(Field, Span, i64)>,
}

struct Masked<'p, const WORDS: usize> {
    choice: &'p Choice,
    barred_by: Bits<WORDS>,
    sets: Bits<WORDS>,
}

impl<'p, const WORDS: usize> Masks<'p, WORDS> {
    fn new(stage: &'p Stage, index: usize, live: &[Field], types: Span) -> Self {
        let masked = |choice: &'p Choice| Masked {
            choice,
            barred_by: choice.barred_by.into_iter().collect(),
            sets: choice.sets.iter().map(|&bit| usize::from(bit)).collect(),
        };
        let options = stage.choices.iter().map(masked).collect();
        let mut masks = Masks { stage, options, due: Bits::EMPTY, ended: Bits::EMPTY, types: None };
        for field in live {
            let ends = field.life.last == index;
            if ends {
                field.write(&mut masks.ended, field.ones());
            }
            match field.life.fact {
                Fact::Covered(_) if ends => masks.due.insert(field.at),
                Fact::Types => {
                    let enough = types.min.filter(|_| types.max.is_none()).unwrap_or(i64::MAX);
                    let allowed = Span { min: types.min.filter(|_| ends), ..types };
                    masks.types = Some((*field, allowed, enough));
                }
                _ => {}
            }
        }
        masks
    }

    /// The state that `option` leads to, if it may be chosen.
    #[inline(always)]
    fn apply(&self, option: &Masked<WORDS>, before: Bits<WORDS>) -> Option<Bits<WORDS>> {
        let mut state = before | option.sets;
        if !((before & option.barred_by) | (self.due - state)).is_empty() {
            return None;
        }
        for (counter, add) in self.stage.counters.iter().zip(&option.choice.adds) {
            let sum = counter.field.read(&state) as i64 + counter.bases.0 + add;
            if sum < counter.allowed.0 || sum > counter.allowed.1 {
                return None;
            }
            let kept = sum.max(counter.distinct.0).min(counter.distinct.1);
            counter.field.write(&mut state, (kept - counter.bases.1) as u64);
        }
        if let Some((field, allowed, enough)) = &self.types {
            let present = i64::from(field.read(&state).count_ones());
            if !allowed.contains(present) {
                return None;
            }
            if present >= *enough {
                field.write(&mut state, field.ones());
            }
        }
        Some(state - self.ended)
    }
}

/// Entries in the order of their arrival, and an index into them.
struct Table<const WORDS: usize, W> {
    entries: Vec<Entry<WORDS, W>>,
    index: HashTable<u32>,
}

impl<const WORDS: usize, W: Ways> Table<WORDS, W> {
    /// Gives the number of the state's entry.
    #[inline(always)]
    fn merge(&mut self, state: Bits<WORDS>, score: i64, ways: &W, link: Link) -> u32 {
        let state_at = |&place: &u32| self.entries[place as usize].state;
        let hash = |state: Bits<WORDS>| FxBuildHasher.hash_one(state);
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
