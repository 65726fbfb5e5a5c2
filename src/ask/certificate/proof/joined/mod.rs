//! Overlapping bands with prices, joined by a sweep of the whole board, as the engine `tiling` has them.
//!
//! Each state of a band gets a lemma: the prices of the later pieces add up to at most so much, unless one of them is
//! barred in that state. The states of the whole board get such lemmas too. Where one of those has lost too much, the
//! lemmas of the bands add up to its own, and it need not be followed.

mod lemmas;
mod sweep;

use rustc_hash::FxHashMap;

use super::premises::{Premises, variable_of};
use crate::engines::narrow::tiling::{Pricing, SCALE, pricing};
use crate::kernel::formula::{Formula, Literal, Row, Variable};
use crate::kernel::model::PieceId;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::instance::Instance;
use crate::problem::lower;
use sweep::{Band, Choice, Stage, Sweep};

/// The most cells across a band.
const THICKEST: i32 = 8;
/// Only conflicts within so many steps are used.
const RANGE: usize = 2;
/// Thicker bands are tried if these have a bound that is further above the claim, or if the whole board has more than
/// so many times their states.
const MAX_SPARE: i64 = 1;
const STATES_PER_BAND_STATE: usize = 3;
/// With larger scores, a sum of prices could overflow.
const MAX_SCORE: i64 = 1 << 24;

pub struct Joined {
    bands: Vec<Band>,
    whole: Sweep,
}

/// The search for bands that are thick enough.
pub struct Joining<'a> {
    formula: &'a Formula<'a>,
    premises: &'a Premises,
    instance: Instance,
    /// The axes and the cells across of the bands to come, the next one last.
    layouts: Vec<(usize, i32)>,
}

impl<'a> Joining<'a> {
    pub fn new(formula: &'a Formula<'a>, premises: &'a Premises) -> Attempt<Joining<'a>> {
        let terms = &formula.objective.terms;
        let is_plain = |&(variable, by): &(Variable, i64)| {
            formula.piece(variable).is_some() && by.abs() <= MAX_SCORE
        };
        require(terms.iter().all(is_plain), "the objective is no small sum over the pieces")?;
        let instance = Instance::with_every_slot(lower(formula.model)?);
        let problem = instance.problem();
        require(problem.peace().is_some() && problem.cover().is_none(), "the model is no packing")?;
        let sides = problem.board.sides();
        let axes = (0..3).filter(|&axis| sides[axis] > 1);
        let layouts =
            (2..=THICKEST).flat_map(|cells| axes.clone().map(move |along| (along, cells)));
        let layouts = layouts.rev().collect();
        Ok(Joining { formula, premises, instance, layouts })
    }

    /// Works on, until some bands show that no board costs less than `least`.
    pub fn advance(&mut self, least: i64, effort: &mut Effort) -> Attempt<Joined> {
        while let Some(&(along, cells)) = self.layouts.last() {
            let pricing = pricing(&self.instance, along, cells, effort)?;
            self.layouts.pop();
            match pricing.map(|pricing| self.join(&pricing, 1 - least, effort)) {
                None | Some(Err(Halt::Declined(_))) => effort.spend(0)?,
                Some(joined) => return joined,
            }
        }
        Err(Halt::declined("no bands meet the bound"))
    }

    /// Shows that no board scores the `target`. A score is a negated cost.
    fn join(&self, pricing: &Pricing, target: i64, effort: &mut Effort) -> Attempt<Joined> {
        let cost = self.formula.objective.at_least(0);
        let geometry = &self.instance.geometry;
        // The engines may count the score in another unit.
        let (slot, score) =
            geometry.problem.objective.tally.slot_factors(geometry).next().unwrap_or((0, 1));
        let unit = -cost.factor(variable_of(self.formula, geometry, slot)) / score;
        require(
            unit.saturating_mul(pricing.bound - MAX_SPARE) <= target,
            "the bound is too far off",
        )?;

        let stages = self.stages(&pricing.ranks, &cost);
        let stand_in = |variable| {
            let (piece, cell) = self.formula.meaning(variable).expect("a choice is a piece");
            (pricing.stand_ins[piece.index()], cell)
        };
        let bars_of: FxHashMap<_, _> =
            stages.iter().flatten().map(|choice| (choice.variable, &choice.bars)).collect();
        let variable = |(piece, cell): (PieceId, usize)| self.formula.holds(piece, cell).variable;
        let prices = Vec::from_iter(
            pricing.bands.iter().map(|band| FxHashMap::from_iter(band.iter().copied())),
        );
        let has = |band: usize, variable| prices[band].contains_key(&stand_in(variable));

        let mut own_stages = vec![Vec::new(); prices.len()];
        for (place, stage) in stages.iter().enumerate() {
            let sharers = Vec::from_iter(
                (0..prices.len()).filter(|&band| stage.iter().any(|one| has(band, one.variable))),
            );
            require(!sharers.is_empty(), "a cell is in no band")?;
            for &band in &sharers {
                let mut choices = Vec::new();
                for choice in stage {
                    let piece = stand_in(choice.variable);
                    let price = |band: &usize| unit * prices[*band].get(&piece).unwrap_or(&0);
                    // The first band makes up the difference, so that the prices add up to just the score.
                    let lacking = SCALE * choice.price - sharers.iter().map(price).sum::<i64>();
                    let weakest = bars_of.get(&variable(piece)).copied().unwrap_or(&choice.bars);
                    let mut bars = choice.bars.clone();
                    bars.retain(|&other| {
                        let weak = Some(variable(stand_in(other)))
                            .filter(|weak| bars_of.contains_key(weak));
                        has(band, other) && weakest.binary_search(&weak.unwrap_or(other)).is_ok()
                    });
                    let price = price(&band) + if band == sharers[0] { lacking } else { 0 };
                    choices.push(Choice { price, bars, is_needed: false, ..*choice });
                }
                own_stages[band].push((place, choices));
            }
        }
        let bands = own_stages
            .into_iter()
            .map(|own| Band::new(own, effort))
            .collect::<Attempt<Vec<_>>>()?;
        let room = STATES_PER_BAND_STATE
            * bands.iter().map(|band| band.sweep.state_count()).sum::<usize>();
        let placed =
            cost.terms.iter().filter(|term| self.premises.fixed[term.0 as usize] == Some(true));
        let target = target + placed.map(|term| term.1).sum::<i64>();
        Ok(Joined { whole: Sweep::guided(stages, &bands, target, room, effort)?, bands })
    }

    /// The open variables of each cell, by rank, with the conflicts that the formula bears out.
    fn stages(&self, ranks: &[usize], cost: &Row) -> Vec<Stage> {
        let Joining { formula, premises, .. } = *self;
        let geometry = &self.instance.geometry;
        let is_open =
            |slot: &_| premises.fixed[variable_of(formula, geometry, *slot) as usize].is_none();
        let common = self.common_type();
        let mut cells = Vec::from_iter(geometry.problem.board.cell_indices());
        cells.sort_by_key(|&cell| ranks[cell]);
        let mut stages = Vec::new();
        for cell in cells {
            let mut stage = Vec::new();
            for slot in geometry.slots(geometry.all_types(), cell).filter(is_open) {
                let variable = variable_of(formula, geometry, slot);
                let mut later = geometry.conflicts_of(slot, RANGE);
                later.retain(|other| {
                    is_open(other) && ranks[geometry.cell_of(*other)] > ranks[cell]
                });
                let mut bars = Vec::from_iter(
                    later.into_iter().map(|other| variable_of(formula, geometry, other)),
                );
                bars.retain(|&other| {
                    formula
                        .circuit
                        .rows
                        .contains(&Row::at_most(1, [variable, other].map(Literal::of)))
                });
                let is_needed = common.is_some_and(|common| common != geometry.piece_of(slot));
                stage.push(Choice { variable, price: -cost.factor(variable), bars, is_needed });
            }
            stages.extend(Some(stage).filter(|stage| !stage.is_empty()));
        }
        stages
    }

    /// If a board needs several types, the weakest. Some piece of another type is then needed.
    fn common_type(&self) -> Option<PieceId> {
        let geometry = &self.instance.geometry;
        let problem = &geometry.problem;
        let strength =
            |&id: &PieceId| (problem.piece(id).rides.len(), problem.piece(id).leaps.len());
        let weakest = (geometry.addable - geometry.blockers).iter().min_by_key(strength)?;
        let is_other = |variable: Variable| {
            self.formula.meaning(variable).is_some_and(|(piece, _)| piece != weakest)
        };
        let has_other = (0..)
            .zip(&self.premises.fixed)
            .any(|(variable, &value)| value == Some(true) && is_other(variable));
        let is_mixed = problem.types_span().min > Some(1);
        Some(weakest).filter(|_| is_mixed && !has_other)
    }
}
