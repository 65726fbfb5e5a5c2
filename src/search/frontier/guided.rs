//! A sweep of a whole board that keeps only the states which have lost little.
//!
//! Bands cover the board, and their prices add up to the scores. Each state knows the state of each band after one of
//! its partial boards, so the bands say how much the rest can add. Where their bound is nearly tight, few states are left.

use super::order::Order;
use super::plan::Plan;
use super::sweep::{Best, Sweep, TOO_MANY_STATES};
use super::units::{FORCED, Units};
use super::{Diagram, WORK_PER_STATE};
use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::model::PieceId;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::instance::Relations;
use crate::search::bits::with_words;
use crate::search::count::Case;

const NOWHERE: u32 = u32::MAX;
/// So many states are taken to last for at least so many stages.
const LASTING: usize = 8;

/// A type on a cell of the whole board.
pub type Piece = (PieceId, usize);

pub struct Guide<'a> {
    /// The cells are decided in the order of these, in the bands too.
    pub ranks: Vec<usize>,
    /// For each type, the one that takes its place in the bands.
    pub stand_ins: &'a [PieceId],
    /// The prices are this many times the scores.
    pub scale: i64,
    pub bands: Vec<PricedBand<'a>>,
}

pub struct PricedBand<'a> {
    pub diagram: &'a Diagram,
    /// What each of its slots stands for.
    pub pieces: Vec<Piece>,
    /// As [`Diagram::rests`] gives them.
    pub rests: Vec<Vec<i64>>,
}

/// What one stage does to one band.
struct Passage<'a> {
    band: usize,
    /// For each choice, where it takes each state.
    onward: Vec<Vec<u32>>,
    /// The rests of the states before and after.
    rests: [&'a [i64]; 2],
}

/// For each state of the sweep, the state of each band, and what those may still add.
#[derive(Default)]
struct Standings {
    states: Vec<u32>,
    rests: Vec<i64>,
}

/// A best board, if one scores at least the `target`. Each valid board must be valid on the bands once its types have
/// given way to their stand-ins.
pub fn guided_best(
    relations: &Relations,
    guide: &Guide,
    target: i64,
    effort: &mut Effort,
) -> Attempt<Option<Best<()>>> {
    let units = Units::new(relations, &Case::whole(None), effort)?;
    let order = Order::by(&units, false, |cell| guide.ranks[cell]);
    let plan = Plan::new(units, &order, true, effort)?;
    let count = guide.bands.len();
    // The first layer of each band has only its placed pieces.
    let mut layers = vec![1; count];
    let first_rest = guide.bands.iter().map(|band| band.rests[1][0]).sum();
    let mut old = Standings { states: vec![0; count], rests: vec![first_rest] };
    with_words!(plan.bits, WORDS => {
        let mut sweep = Sweep::<WORDS, ()>::new(plan.clone(), 1);
        while sweep.stages_left() > 0 {
            let passages = guide.passages(&plan, sweep.done, &mut layers, effort)?;
            let size = sweep.entries.len();
            let choices = plan.stages[sweep.done].choices.len();
            require(size * choices * (8 * WORDS + 4 * count + 50) <= TABLE_BUDGET / 2, TOO_MANY_STATES)?;
            effort.admit(WORK_PER_STATE * (size * sweep.stages_left().min(LASTING)) as u64)?;
            effort.charge(size * (count + 5 * choices * passages.len()))?;

            let mut new = Standings::default();
            let rest_after = |choice: usize, parent: usize| {
                let mut rest = old.rests[parent];
                for Passage { band, onward, rests } in &passages {
                    let from = old.states[parent * count + band] as usize;
                    let after = *rests[1].get(onward[choice][from] as usize).filter(|&&own| own != i64::MIN)?;
                    rest += after - rests[0][from];
                }
                Some(rest)
            };
            let may_reach = |choice, parent, score: i64| {
                rest_after(choice, parent).is_some_and(|rest| guide.scale * (score - target) + rest >= 0)
            };
            sweep.advance_noting(effort, may_reach, |choice, (parent, child)| {
                let (parent, child) = (parent as usize, child as usize);
                if child == new.rests.len() {
                    new.rests.extend(rest_after(choice, parent));
                    new.states.extend(&old.states[parent * count..][..count]);
                    for Passage { band, onward, .. } in &passages {
                        let state = &mut new.states[child * count + band];
                        *state = onward[choice][*state as usize];
                    }
                }
            })?;
            old = new;
        }
        Ok(sweep.best().filter(|best| best.score >= target))
    })
}

impl Guide<'_> {
    /// Takes each band past its `layers` up to the cell of this `stage`.
    fn passages(
        &self,
        plan: &Plan,
        stage: usize,
        layers: &mut [usize],
        effort: &mut Effort,
    ) -> Attempt<Vec<Passage<'_>>> {
        let geometry = &plan.units.relations.geometry;
        let mut choices = Vec::new();
        for choice in &plan.stages[stage].choices {
            let slot = choice
                .unit
                .filter(|&unit| unit != FORCED)
                .map(|unit| plan.units.list[unit].slots[0]);
            choices.push(slot.map(|slot| {
                (self.stand_ins[geometry.piece_of(slot).index()], geometry.cell_of(slot))
            }));
        }
        let Some(&(_, cell)) = choices.iter().flatten().next() else { return Ok(Vec::new()) };

        let mut passages = Vec::new();
        for (place, (band, layer)) in self.bands.iter().zip(layers).enumerate() {
            let first = *layer;
            let is_due = |layer: &usize| {
                band.cell(*layer).is_some_and(|own| self.ranks[own] <= self.ranks[cell])
            };
            *layer += (first..).take_while(is_due).count();
            if *layer == first {
                continue;
            }
            let mut onward = Vec::new();
            for &choice in &choices {
                let mut states = Vec::from_iter(0..band.rests[first].len() as u32);
                for passed in first..*layer {
                    // A cell that has no stage stays empty.
                    band.advance(
                        passed,
                        choice.filter(|_| band.cell(passed) == Some(cell)),
                        &mut states,
                    );
                }
                effort.charge(5 * states.len())?;
                onward.push(states);
            }
            passages.push(Passage {
                band: place,
                onward,
                rests: [&band.rests[first], &band.rests[*layer]],
            });
        }
        Ok(passages)
    }
}

impl PricedBand<'_> {
    /// The cell that this `layer` decides. The first and the last have none.
    fn cell(&self, layer: usize) -> Option<usize> {
        let slot = self.diagram.layers[layer].branches.last()?.slot?;
        Some(self.pieces[slot as usize].1)
    }

    /// Takes the `states` past a `layer` at which this `piece` is added, or none.
    fn advance(&self, layer: usize, piece: Option<Piece>, states: &mut [u32]) {
        let mut onward = vec![NOWHERE; self.rests[layer].len()];
        for branch in &self.diagram.layers[layer].branches {
            if branch.slot.map(|slot| self.pieces[slot as usize]) == piece {
                for &(from, to) in &branch.arcs {
                    onward[from as usize] = to;
                }
            }
        }
        for state in states {
            *state = onward.get(*state as usize).copied().unwrap_or(NOWHERE);
        }
    }
}
