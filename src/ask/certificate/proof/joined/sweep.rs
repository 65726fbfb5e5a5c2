//! The states of a sweep over the formula's variables. Unlike an engine's, they keep the reason why a choice is not made.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::engines::narrow::tiling::SCALE;
use crate::kernel::formula::Variable;
use crate::problem::effort::{Attempt, Effort, require};

/// A proof has some hundred bytes for each state.
const MAX_STATES: usize = 2_000_000;
const WORK_PER_CHOICE: usize = 300;

/// A variable that may be set. At most one of a stage is.
#[derive(Clone)]
pub struct Choice {
    pub variable: Variable,
    pub price: i64,
    /// The variables of later stages that it rules out, in rising order.
    pub bars: Vec<Variable>,
    /// Whether it is among those of which a board needs one.
    pub is_needed: bool,
}

pub type Stage = Vec<Choice>;

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    State(u32),
    Barred,
    /// The bands show that the target is out of reach.
    Lost,
}

/// The states before one stage.
#[derive(Default)]
pub struct Layer {
    /// Whether each still needs one of the choices that are needed.
    pub is_lacking: Vec<bool>,
    /// For each, where each choice leads, and last where none does.
    pub next: Vec<Vec<Next>>,
    /// For each, the state of each band.
    pub in_bands: Vec<Vec<u32>>,
}

pub struct Sweep {
    pub stages: Vec<Stage>,
    /// One for each stage, and one for the end.
    pub layers: Vec<Layer>,
}

pub struct Band {
    pub sweep: Sweep,
    /// For each of its stages, that of the whole board.
    pub places: Vec<usize>,
    /// For each state of each layer, the most that the later prices add up to.
    rests: Vec<Vec<i64>>,
}

/// The variables that are barred, and whether a needed one is lacking.
type State = (Vec<Variable>, bool);

impl Sweep {
    pub fn state_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.is_lacking.len()).sum()
    }

    /// Follows the states that may reach the `target` if the `bands` are right, or all if there are no bands. It declines
    /// if the target is reached, or if there is no `room` for so many.
    pub fn guided(
        stages: Vec<Stage>,
        bands: &[Band],
        target: i64,
        room: usize,
        effort: &mut Effort,
    ) -> Attempt<Sweep> {
        let has_need = stages.iter().flatten().any(|choice| choice.is_needed);
        let mut states = IndexMap::<State, (i64, Vec<u32>), FxBuildHasher>::default();
        states.insert((Vec::new(), has_need), (0, vec![0; bands.len()]));
        let mut layers = Vec::new();
        let mut total = 0;
        for (place, stage) in stages.iter().enumerate() {
            let mut later = IndexMap::<State, (i64, Vec<u32>), FxBuildHasher>::default();
            let mut layer = Layer::default();
            let rests =
                Vec::from_iter(bands.iter().map(|band| &band.rests[band.layer_at(place + 1)]));
            for ((barred, is_lacking), (score, in_bands)) in states {
                effort.charge(WORK_PER_CHOICE * stage.len())?;
                let mut next = Vec::new();
                for (number, choice) in stage.iter().map(Some).chain([None]).enumerate() {
                    if choice.is_some_and(|choice| barred.binary_search(&choice.variable).is_ok()) {
                        next.push(Next::Barred);
                        continue;
                    }
                    let score = score + choice.map_or(0, |choice| choice.price);
                    let after = states_after(bands, place, number, &in_bands);
                    let rest: i64 =
                        rests.iter().zip(&after).map(|(own, &state)| own[state as usize]).sum();
                    if !bands.is_empty() && score + rest.div_euclid(SCALE) < target {
                        next.push(Next::Lost);
                        continue;
                    }
                    let mut barred = barred.clone();
                    barred.retain(|&variable| stage.iter().all(|own| own.variable != variable));
                    barred.extend(choice.iter().flat_map(|choice| &choice.bars));
                    barred.sort();
                    barred.dedup();
                    let entry = later.entry((
                        barred,
                        is_lacking && !choice.is_some_and(|choice| choice.is_needed),
                    ));
                    next.push(Next::State(entry.index() as u32));
                    let best = &mut entry.or_insert((score, after)).0;
                    *best = score.max(*best);
                }
                layer.is_lacking.push(is_lacking);
                layer.next.push(next);
                layer.in_bands.push(in_bands);
                require(
                    total + later.len() <= room.min(MAX_STATES),
                    "the proof would have too many states",
                )?;
            }
            total += later.len();
            layers.push(layer);
            states = later;
        }
        let is_lacking = Vec::from_iter(states.keys().map(|state| state.1));
        require(
            bands.is_empty() || !is_lacking.contains(&false),
            "the rules that are kept allow a better board",
        )?;
        layers.push(Layer { is_lacking, ..Layer::default() });
        Ok(Sweep { stages, layers })
    }
}

/// The states of the `bands` once the choice with this `number` is made at this `place` of the whole sweep.
pub fn states_after(bands: &[Band], place: usize, number: usize, before: &[u32]) -> Vec<u32> {
    let after = |(band, &state): (&Band, &u32)| {
        let Ok(layer) = band.places.binary_search(&place) else { return state };
        match band.sweep.layers[layer].next[state as usize][number] {
            Next::State(next) => next,
            Next::Barred | Next::Lost => unreachable!("a band bars no more than the whole board"),
        }
    };
    bands.iter().zip(before).map(after).collect()
}

impl Band {
    /// Each of the `stages` has its place in the whole sweep.
    pub fn new(stages: Vec<(usize, Stage)>, effort: &mut Effort) -> Attempt<Band> {
        let (places, stages) = stages.into_iter().unzip();
        let sweep = Sweep::guided(stages, &[], 0, MAX_STATES, effort)?;
        let mut rests = vec![vec![0]];
        for (stage, layer) in sweep.stages.iter().zip(&sweep.layers).rev() {
            let later = &rests[rests.len() - 1];
            let through = |(number, next): (usize, &Next)| match *next {
                Next::State(state) => {
                    later[state as usize] + stage.get(number).map_or(0, |choice| choice.price)
                }
                Next::Barred | Next::Lost => i64::MIN,
            };
            let own = layer
                .next
                .iter()
                .map(|next| next.iter().enumerate().map(through).fold(i64::MIN, i64::max));
            rests.push(own.collect());
        }
        rests.reverse();
        Ok(Band { sweep, places, rests })
    }

    /// Its layer before this `place` of the whole sweep.
    pub fn layer_at(&self, place: usize) -> usize {
        self.places.partition_point(|&own| own < place)
    }
}
