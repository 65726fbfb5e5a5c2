//! Every valid board as a path through the states of a sweep, kept so that it can be priced many times.

use super::order::Order;
use super::plan::{Choice, Plan};
use super::sweep::{Sweep, TOO_MANY_STATES};
use super::units::{FORCED, Units};
use crate::kernel::control::TABLE_BUDGET;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Relations;
use crate::search::bits::with_words;
use crate::search::count::Case;

const MAX_ARCS: usize = TABLE_BUDGET / 4 / size_of::<Arc>();
/// No state's weight falls below this share of the greatest, so no product of two underflows.
const LEAST_WEIGHT: f64 = 1e-150;

/// A state before a stage, and one after it.
pub type Arc = (u32, u32);

pub struct Diagram {
    pub layers: Vec<Layer>,
}

/// One stage.
pub struct Layer {
    pub branches: Vec<Branch>,
    /// The number of states before and after it.
    states: (usize, usize),
}

/// One choice, with each state that allows it.
pub struct Branch {
    /// The slot that it adds to the placed ones.
    pub slot: Option<Slot>,
    pub arcs: Vec<Arc>,
}

impl Diagram {
    /// With `ranks`, the cells are decided in their order.
    pub fn new(
        relations: &Relations,
        ranks: Option<&[usize]>,
        effort: &mut Effort,
    ) -> Attempt<Diagram> {
        let units = Units::new(relations, &Case::whole(None), effort)?;
        // Prices are evened out cell by cell.
        let order = ranks.map_or_else(
            || Order::best(&units, false),
            |ranks| Order::by(&units, false, |cell| ranks[cell]),
        );
        let plan = Plan::new(units, &order, false, effort)?;
        with_words!(plan.bits, WORDS => Diagram::of_plan::<WORDS>(&plan, effort))
    }

    fn of_plan<const WORDS: usize>(
        plan: &std::sync::Arc<Plan>,
        effort: &mut Effort,
    ) -> Attempt<Diagram> {
        let mut sweep = Sweep::<WORDS, ()>::new(plan.clone(), 0);
        let mut layers = Vec::new();
        let mut arc_count = 0;
        for stage in &plan.stages {
            let before = sweep.entries.len();
            let mut arcs = vec![Vec::new(); stage.choices.len()];
            require(before * stage.choices.len() <= 2 * MAX_ARCS, TOO_MANY_STATES)?;
            sweep.advance_noting(effort, |_, _, _| true, |choice, arc| arcs[choice].push(arc))?;
            arc_count += arcs.iter().map(Vec::len).sum::<usize>();
            require(arc_count <= MAX_ARCS, TOO_MANY_STATES)?;
            let branch = |(choice, arcs): (&Choice, Vec<Arc>)| {
                let added = choice.unit.filter(|&unit| unit != FORCED);
                Branch { slot: added.map(|unit| plan.units.list[unit].slots[0]), arcs }
            };
            let branches = stage.choices.iter().zip(arcs).map(branch).collect();
            layers.push(Layer { branches, states: (before, sweep.entries.len()) });
        }
        Ok(Diagram { layers })
    }

    pub fn arc_count(&self) -> usize {
        self.layers.iter().flat_map(|layer| &layer.branches).map(|branch| branch.arcs.len()).sum()
    }

    /// The highest total price of the added slots of a valid board; `None` if there is no board.
    pub fn dearest(&self, price: impl Fn(Slot) -> i64) -> Option<i64> {
        let mut best = vec![0];
        for layer in &self.layers {
            let mut next = vec![i64::MIN; layer.states.1];
            for branch in &layer.branches {
                let price = branch.slot.map_or(0, &price);
                for &(from, to) in &branch.arcs {
                    next[to as usize] = next[to as usize].max(best[from as usize] + price);
                }
            }
            best = next;
        }
        best.first().copied()
    }

    /// For each layer and then for the end, the highest total price from each state on. `i64::MIN` if no board goes on.
    pub fn rests(&self, price: impl Fn(Slot) -> i64) -> Vec<Vec<i64>> {
        let mut rests = vec![vec![0]];
        for layer in self.layers.iter().rev() {
            let later = &rests[rests.len() - 1];
            let mut own = vec![i64::MIN; layer.states.0];
            for branch in &layer.branches {
                let price = branch.slot.map_or(0, &price);
                for &(from, to) in
                    branch.arcs.iter().filter(|arc| later[arc.1 as usize] != i64::MIN)
                {
                    own[from as usize] = own[from as usize].max(later[to as usize] + price);
                }
            }
            rests.push(own);
        }
        rests.reverse();
        rests
    }
}

/// Weights of states: the sums, over the paths that lead to or from them, of the products of their
/// branches' `weights`. They are known up to a factor for each stage.
impl Layer {
    pub fn forward(&self, before: &[f64], weights: &[f64], after: &mut Vec<f64>) {
        self.carry(before, weights, after, true);
    }

    pub fn backward(&self, after: &[f64], weights: &[f64], before: &mut Vec<f64>) {
        self.carry(after, weights, before, false);
    }

    fn carry(&self, old: &[f64], weights: &[f64], new: &mut Vec<f64>, is_forward: bool) {
        new.clear();
        new.resize(if is_forward { self.states.1 } else { self.states.0 }, 0.0);
        for (branch, weight) in self.branches.iter().zip(weights) {
            for &arc in &branch.arcs {
                let (from, to) = if is_forward { arc } else { (arc.1, arc.0) };
                new[to as usize] += weight * old[from as usize];
            }
        }
        let scale = 1.0 / new.iter().fold(f64::MIN_POSITIVE, |most, &weight| most.max(weight));
        for weight in new.iter_mut() {
            *weight = (*weight * scale).max(LEAST_WEIGHT);
        }
    }
}

impl Branch {
    /// The weight of the paths through it, without its own; never 0.
    pub fn flow(&self, before: &[f64], after: &[f64]) -> f64 {
        let through = |&(from, to): &Arc| before[from as usize] * after[to as usize];
        self.arcs.iter().map(through).sum::<f64>().max(f64::MIN_POSITIVE)
    }
}
