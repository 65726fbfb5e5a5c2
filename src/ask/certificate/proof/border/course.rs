//! Chooses the states that get a lemma.
//!
//! The lemma of a state also serves those with more needs, if its bound is good enough for them. Most states are far
//! from every best lap, so that few lemmas serve them all.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engines::narrow::border::{LAPS, Ring, Stage, State};
use crate::problem::effort::{Attempt, Effort, require};
use crate::search::bits::Bits;

/// A proof has about 200 bytes for each.
const MAX_LEMMAS: usize = 5_000_000;
/// The most states in all the layers that are kept.
const MAX_KEPT: usize = 5_000_000;
const TOO_MANY: &str = "the proof would have too many states";
/// Only the first layer of each run of so many stages is kept. The others are made again when they are needed.
const RUN: usize = 32;
const WORK_PER_STATE: usize = 60;

/// For each state before some stage, what the later stages and the potential add up to at most.
type Rests = FxHashMap<State, i64>;

/// What one lemma says.
pub struct Step {
    pub state: State,
    pub most: i64,
    /// The lemmas that serve if the stage's slot stays empty, and if it is filled. A choice that fails has none.
    pub next: [Option<u32>; 2],
}

pub struct Course {
    /// One for each stage, and one for the end, where `most` is the potential. The highest potential is 0.
    pub layers: Vec<Vec<Step>>,
    /// For each lemma of the end, the one that serves its state at the start.
    pub starts: Vec<u32>,
}

impl Course {
    /// Shows that no lap scores more than `most`, if some potentials allow that. The `ring` has finished a lap.
    pub fn new(ring: &Ring, most: i64, effort: &mut Effort) -> Attempt<Option<Course>> {
        let runs = Vec::from_iter(ring.stages.chunks(RUN));
        let Some(marks) = marks(ring, &runs, most, effort)? else { return Ok(None) };
        let potentials = &marks[runs.len()];
        let (ends, end_places) = choose(potentials, potentials);
        let allowed = ends.iter().map(|end| (end.state, end.most + most)).collect();
        let (mut steps, places) = choose(&marks[0], &allowed);
        let starts = ends.iter().map(|end| places[&end.state]).collect();

        let mut layers = Vec::new();
        let mut count = 0;
        for (run, marks) in runs.iter().zip(marks.windows(2)) {
            let rests = rests(run, &marks[0], &marks[1], effort)?;
            for (stage, later) in run.iter().zip(&rests[1..]) {
                count += steps.len();
                require(count <= MAX_LEMMAS, TOO_MANY)?;
                effort.charge(10 * WORK_PER_STATE * steps.len())?;
                let (next, places) = choose(later, &allowed_after(stage, &steps));
                let is_last = layers.len() + 1 == ring.stages.len();
                let places = if is_last { &end_places } else { &places };
                for step in &mut steps {
                    step.next = stage.after(step.state).map(|state| Some(places[&state?]));
                }
                layers.push(std::mem::replace(&mut steps, next));
            }
        }
        layers.push(ends);
        Ok(Some(Course { layers, starts }))
    }
}

/// The rests before each of the `runs`, and last some potentials by which no state gains more than `most` in a lap.
fn marks(
    ring: &Ring,
    runs: &[&[Stage]],
    most: i64,
    effort: &mut Effort,
) -> Attempt<Option<Vec<Rests>>> {
    let mut marks = vec![Rests::from_iter(ring.states.keys().map(|&state| (state, 0)))];
    let mut count = 0;
    for run in runs {
        let first = &marks[marks.len() - 1];
        count += first.len();
        require(count <= MAX_KEPT, TOO_MANY)?;
        let layers = states(run, first, effort)?;
        marks.extend(layers.into_iter().next_back());
    }
    for _ in 0..*LAPS.end() {
        let highest = marks[0].values().copied().max().unwrap_or(0);
        marks[runs.len()] = marks[0].iter().map(|(&state, rest)| (state, rest - highest)).collect();
        for (place, run) in runs.iter().enumerate().rev() {
            marks[place] = rests(run, &marks[place], &marks[place + 1], effort)?.swap_remove(0);
        }
        if marks[0].iter().all(|(state, rest)| rest - marks[runs.len()][state] <= most) {
            return Ok(Some(marks));
        }
    }
    Ok(None)
}

/// The states before each stage of a `run` and after it, with numbers that mean nothing yet.
fn states(run: &[Stage], first: &Rests, effort: &mut Effort) -> Attempt<Vec<Rests>> {
    let mut layers = vec![first.clone()];
    for (place, stage) in run.iter().enumerate() {
        effort.charge(WORK_PER_STATE * layers[place].len())?;
        let mut after = Rests::default();
        stage.pass(&layers[place], &mut after);
        layers.push(after);
    }
    Ok(layers)
}

/// The rests before each stage of a `run` and after it, given the states that come `first` and the rests that come `last`.
fn rests(run: &[Stage], first: &Rests, last: &Rests, effort: &mut Effort) -> Attempt<Vec<Rests>> {
    let mut layers = states(&run[..run.len() - 1], first, effort)?;
    layers.push(last.clone());
    for (place, stage) in run.iter().enumerate().rev() {
        let (own, later) = layers.split_at_mut(place + 1);
        for (&state, rest) in &mut own[place] {
            let [empty, filled] = stage.after(state).map(|state| Some(later[0][&state?]));
            *rest = empty.max(filled.map(|rest| rest + stage.score)).expect("a slot can be filled");
        }
    }
    Ok(layers)
}

/// For each state that these `steps` lead to, the highest bound on its rest that bears them all out.
fn allowed_after(stage: &Stage, steps: &[Step]) -> Rests {
    let mut allowed = Rests::default();
    for step in steps {
        for (state, score) in stage.after(step.state).into_iter().zip([0, stage.score]) {
            if let Some(state) = state {
                let most = allowed.entry(state).or_insert(i64::MAX);
                *most = (step.most - score).min(*most);
            }
        }
    }
    allowed
}

/// Some lemmas that give each state the bound that is `allowed` for it, and for each the place of its lemma.
fn choose(rests: &Rests, allowed: &Rests) -> (Vec<Step>, FxHashMap<State, u32>) {
    let in_use = rests.keys().fold(0, |bits, state| bits | state);
    let mut chosen = IndexMap::<State, i64, FxBuildHasher>::default();
    let mut places = FxHashMap::default();
    for (&state, &most) in allowed {
        let entry = chosen.entry(with_fewest_needs(rests, in_use, state, most));
        places.insert(state, entry.index() as u32);
        let own = entry.or_insert(most);
        *own = most.min(*own);
    }
    let step = |(state, most)| Step { state, most, next: [None; 2] };
    (chosen.into_iter().map(step).collect(), places)
}

/// Drops needs of a `state` for as long as its rest stays at most `most`. Only the bits `in_use` can stand for needs.
fn with_fewest_needs(rests: &Rests, in_use: State, mut state: State, most: i64) -> State {
    loop {
        let before = state;
        let needs = in_use & !state;
        for bit in Bits([needs as u64, (needs >> 64) as u64]).iter() {
            if rests.get(&(state | 1 << bit)).is_some_and(|&rest| rest <= most) {
                state |= 1 << bit;
            }
        }
        if state == before {
            return state;
        }
    }
}
