//! The sweep round a frame. A state says how much each demand that is under way has got.
//!
//! A board gives a lap from some state back to that same state. So from one lap to the next, the best score of that
//! state grows by at least the board's score, and the most that any state gains is a bound.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::demands::{Demand, Demands, Slots};
use super::frame::Frame;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::NOTHING;

const WORK_PER_STATE: usize = 25;
const WORK_PER_TERM: usize = 100;

/// Each demand has a bit for each unit that it asks for, and those are set from the lowest up.
pub type State = u128;

/// The decision about one slot.
#[derive(Default)]
pub struct Stage {
    pub slot: Slot,
    pub score: i64,
    is_placed: bool,
    /// The bits of the demands that the slot meets alone.
    meets: State,
    /// Those of each other demand that it serves, with its factor there.
    serves: Vec<(State, i64)>,
    /// The bits that must be set by now, since the later slots could not make up for them.
    due: State,
    /// Those of the demands that no later slot serves.
    ended: State,
}

/// A demand in the frame.
#[derive(Clone)]
pub struct Life {
    /// Its place in the list of demands.
    pub demand: usize,
    pub bits: State,
    /// The stages that serve it in turn, with their factors. Those of the next lap are numbered on.
    pub terms: Vec<(usize, i64)>,
}

pub struct Ring {
    pub stages: Vec<Stage>,
    pub lives: Vec<Life>,
    /// The demands that have a price instead.
    pub priced: Vec<usize>,
    /// The score of a board is at most that of its stages plus `rest`, divided by `scale`.
    pub rest: i64,
    pub scale: i64,
    passed: usize,
    pub states: FxHashMap<State, i64>,
    /// The states at the end of the lap before.
    earlier: FxHashMap<State, i64>,
}

impl Ring {
    pub fn new(demands: &Demands, frame: &Frame, effort: &mut Effort) -> Attempt<Ring> {
        let Slots { cells, scores, placed, .. } = &demands.slots;
        let place = |slot: Slot| frame.place(cells[slot as usize]);
        let (earning, scale) = demands.price.into_raw();
        let mut scores = Vec::from_iter(scores.iter().map(|score| scale * score));
        let mut rest = 0;
        let mut kept = Vec::new();
        let mut priced = Vec::new();
        let mut slots = placed.clone();
        for (number, demand) in demands.list.iter().enumerate() {
            effort.charge(WORK_PER_TERM * demand.terms.len())?;
            if frame.holds(demand.terms.iter().map(|term| place(term.0))) {
                kept.push(number);
                // No piece earns more than it costs, so one that serves no demand here is best left out.
                slots.extend(demand.terms.iter().map(|term| term.0));
                continue;
            }
            priced.push(number);
            rest -= earning * demand.least;
            for &(slot, factor) in &demand.terms {
                scores[slot as usize] += earning * factor;
            }
        }
        slots.sort_by_cached_key(|&slot| (place(slot), slot));
        slots.dedup();
        let stage = |&slot: &Slot| Stage {
            slot,
            score: scores[slot as usize],
            is_placed: placed.contains(&slot),
            ..Stage::default()
        };
        let mut stages = Vec::from_iter(slots.iter().map(stage));

        let lives = lives(&demands.list, &kept, &slots, effort)?;
        let mut first_state = 0;
        for life in &lives {
            life.enter(&mut stages);
            // Whatever went before the first lap is taken to be helpful.
            first_state |= if *life.stages().end() >= slots.len() { life.bits } else { 0 };
        }
        let states = FxHashMap::from_iter([(first_state, 0)]);
        let earlier = FxHashMap::default();
        Ok(Ring { stages, lives, priced, rest, scale, passed: 0, states, earlier })
    }

    pub fn laps(&self) -> usize {
        self.passed / self.stages.len().max(1)
    }

    /// Goes on to the end of a lap, and gives the bound from that one, unless it is the first. It declines if a
    /// stage has more than `room` states.
    pub fn finish_lap(&mut self, room: usize, effort: &mut Effort) -> Attempt<Option<i64>> {
        let lap = self.laps();
        let mut next = FxHashMap::default();
        while self.laps() == lap {
            effort.spend(0)?;
            require(self.states.len() <= room, "the frame has too many states")?;
            effort.charge(100 + WORK_PER_STATE * self.states.len())?;
            if let Some(stage) = self.stages.get(self.passed % self.stages.len().max(1)) {
                stage.pass(&self.states, &mut next);
                std::mem::swap(&mut self.states, &mut next);
            }
            self.passed += 1;
        }
        let gains =
            self.states.iter().filter_map(|(state, score)| Some(score - self.earlier.get(state)?));
        let bound = gains.max().map_or(NOTHING, |gain| (gain + self.rest).div_euclid(self.scale));
        self.earlier = self.states.clone();
        Ok(Some(bound).filter(|_| lap > 0))
    }
}

impl Stage {
    /// The state after it if the slot stays empty, and if it is filled.
    #[inline(always)]
    pub fn after(&self, state: State) -> [Option<State>; 2] {
        let mut filled = state | self.meets;
        for &(bits, factor) in &self.serves {
            filled |= (state & bits) << factor & bits | lowest(bits, factor);
        }
        let passed = |state: State| (state & self.due == self.due).then_some(state & !self.ended);
        [passed(state).filter(|_| !self.is_placed), passed(filled)]
    }

    /// Gives each state `after` it the best score that a state `before` it leads to.
    pub fn pass(&self, before: &FxHashMap<State, i64>, after: &mut FxHashMap<State, i64>) {
        after.clear();
        after.reserve(before.len());
        let mut reach = |state: Option<State>, score: i64| {
            if let Some(state) = state {
                let best = after.entry(state).or_insert(score);
                *best = score.max(*best);
            }
        };
        for (&state, &score) in before {
            let [empty, filled] = self.after(state);
            reach(empty, score);
            reach(filled, score + self.score);
        }
    }
}

/// So many of the lowest of some `bits` that lie side by side.
fn lowest(bits: State, count: i64) -> State {
    bits & !(bits << count)
}

impl Life {
    /// From the first that serves it to the last.
    pub fn stages(&self) -> RangeInclusive<usize> {
        self.terms[0].0..=self.terms[self.terms.len() - 1].0
    }

    /// How much it still needs in this `state`.
    pub fn need(&self, state: State) -> i64 {
        (self.bits & !state).count_ones().into()
    }

    /// Tells the `stages` that serve it.
    fn enter(&self, stages: &mut [Stage]) {
        let least = self.need(0);
        let mut later = 0;
        for &(place, factor) in self.terms.iter().rev() {
            let stage = &mut stages[place % stages.len()];
            if factor == least {
                stage.meets |= self.bits;
            } else {
                stage.serves.push((self.bits, factor));
            }
            stage.due |= lowest(self.bits, (least - later).max(0));
            stage.ended |= if later == 0 { self.bits } else { 0 };
            later += factor;
        }
    }
}

/// Those of the `kept` demands, if the `slots` are decided in this order.
fn lives(
    demands: &[Demand],
    kept: &[usize],
    slots: &[Slot],
    effort: &mut Effort,
) -> Attempt<Vec<Life>> {
    let lap = slots.len();
    let stage_of: FxHashMap<Slot, usize> = slots.iter().copied().zip(0..).collect();
    let mut lives = Vec::new();
    for &demand in kept {
        let terms = demands[demand].terms.iter().map(|(slot, factor)| (stage_of[slot], *factor));
        lives.push(Life { demand, bits: 0, terms: shortest_run(terms.collect(), lap) });
    }
    lives.sort_by_key(|life| life.terms[0].0);
    let mut in_use: Vec<State> = vec![0; lap];
    for life in &mut lives {
        effort.charge(2 * life.stages().count())?;
        let least = demands[life.demand].least;
        let taken = life.stages().fold(0, |taken, stage| taken | in_use[stage % lap]);
        let mut fields = (0..=i64::from(State::BITS) - least).map(|at| ((1 << least) - 1) << at);
        life.bits = fields
            .find(|bits| bits & taken == 0)
            .ok_or_else(|| Halt::declined("the frame is too wide"))?;
        for stage in life.stages() {
            in_use[stage % lap] |= life.bits;
        }
    }
    Ok(lives)
}

/// Puts `terms` in the order of the shortest run of stages that has them all. It may go on into the next lap.
fn shortest_run(mut terms: Vec<(usize, i64)>, lap: usize) -> Vec<(usize, i64)> {
    terms.sort_unstable();
    let count = terms.len();
    let length =
        |&first: &usize| (terms[(first + count - 1) % count].0 + lap - terms[first].0) % lap;
    let first = (0..count).min_by_key(length).expect("a demand has terms");
    for term in &mut terms[..first] {
        term.0 += lap;
    }
    terms.rotate_left(first);
    terms
}
