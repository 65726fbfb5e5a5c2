//! Dynamic programming over the frontier between the cells that are decided and the rest.
//!
//! The cells are decided one at a time. Partial boards that leave the same choices open and the
//! same cells uncovered are one state, which keeps their best score and how many of them reach it.
//! So the work grows with the board's length, but exponentially only in its width.

mod diagram;
mod guided;
mod logic;
mod masks;
mod order;
mod plan;
mod prices;
mod renaming;
mod scout;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod units;

use std::sync::Arc;

use num_bigint::BigUint;

use super::bits::with_words;
use super::count::{Case, Request};
use crate::kernel::error::Error;
use crate::problem::effort::{Attempt, Effort, Halt, if_possible};
use crate::problem::instance::Relations;
use crate::run::schedule::{Started, staged};
pub use diagram::{Diagram, Layer};
pub use guided::{Guide, Piece, PricedBand, guided_best};
use plan::Plan;
use prices::Prices;
use scout::{Scout, scout};
use sweep::{Best, Sweep, Ways};
use units::Units;

/// The work of taking one state past one cell.
pub const WORK_PER_STATE: u64 = 100;

/// The share of the work that a scout is taken to be.
const SCOUTING: f64 = 0.25;
/// Prices are searched for once there are more states than this.
const UNPRICED: usize = if cfg!(test) { 0 } else { 500 };

/// How a sweep stands after a stage.
pub enum Step<W> {
    /// This share of the work is done.
    Going(f64),
    /// `None` if no board is valid, or none reaches the target.
    Ended(Option<Best<W>>),
}

/// Takes a sweep past one more stage. It is given the score that a board must reach, if any.
pub type Stages<'p, W> = Box<dyn FnMut(Option<i64>, &mut Effort) -> Attempt<Step<W>> + Send + 'p>;

fn stages<'p, W: Ways + 'p>(plan: Arc<Plan<'p>>, samples: usize) -> Stages<'p, W> {
    let mut prices = None::<Prices>;
    let mut ahead = None::<Scout>;
    let mut is_priced = false;
    with_words!(plan.bits, WORDS => {
        let mut sweep = Sweep::<WORDS, W>::new(plan.clone(), samples);
        let mut scouted = 0.0;
        Box::new(move |target, effort| {
            if let Some(target) = target {
                if !is_priced && sweep.entries.len() > UNPRICED {
                    prices = Prices::new(&plan, target, effort)?;
                    is_priced = true;
                    if let Some(prices) = &prices
                        && plan.units.relations.has_cover()
                    {
                        ahead = if_possible(scout(&plan, prices, effort))?;
                    }
                }
                if let Some(prices) = &mut prices {
                    prices.aim_at(target);
                }
            }
            if let Some((scout, prices)) = ahead.as_mut().zip(prices.as_mut()) {
                match scout(prices, effort) {
                    Ok(Some(done)) => return Ok(Step::Going(SCOUTING * done)),
                    Ok(None) | Err(Halt::Declined(_)) => {
                        ahead = None;
                        scouted = SCOUTING;
                    }
                    Err(halt) => return Err(halt),
                }
            }
            sweep.advance(prices.as_ref(), effort)?;
            if sweep.stages_left() > 0 {
                return Ok(Step::Going(scouted + (1.0 - scouted) * sweep.share_done()));
            }
            Ok(Step::Ended(sweep.best().filter(|best| Some(best.score) >= target)))
        })
    })
}

/// The search for a best board, in stages.
pub fn search<'p>(relations: &'p Relations, effort: &mut Effort) -> Attempt<Stages<'p, ()>> {
    Ok(stages(Plan::best(Units::new(relations, &Case::of(relations), effort)?, true, effort)?, 1))
}

/// Up to two of the boards are checked. The target is the optimum, so a board that scores more is a fault.
pub fn count<'a>(request: Request<'a>, effort: &mut Effort) -> Started<'a> {
    let Request { instance, target, case, check, post, .. } = request;
    let relations = instance.relations_with_logic()?;
    let (mut small, mut large) = match renaming::stages(relations, case, target.is_some(), effort) {
        Ok(stages) => (None, stages),
        Err(Halt::Declined(_)) => {
            let plan = Plan::best(Units::new(relations, case, effort)?, target.is_some(), effort)?;
            (Some(stages::<u128>(plan.clone(), 2)), stages::<BigUint>(plan, 2))
        }
        Err(halt) => return Err(halt),
    };
    staged(move |effort| {
        let step = match small.as_mut().map(|small| small(target, effort)).transpose()? {
            Some(Step::Ended(Some(Best { ways: u128::MAX, .. }))) => {
                small = None;
                Step::Going(0.0)
            }
            Some(Step::Ended(best)) => {
                Step::Ended(best.map(|Best { score, ways, samples }| Best {
                    score,
                    ways: ways.into(),
                    samples,
                }))
            }
            Some(Step::Going(done)) => Step::Going(done),
            None => large(target, effort)?,
        };
        match step {
            Step::Going(done) => return Ok(Some(done)),
            Step::Ended(None) => post.finish(BigUint::ZERO),
            Step::Ended(Some(best)) => {
                for slots in &best.samples {
                    check(slots)?;
                }
                if target.is_some_and(|target| best.score > target) {
                    let fault = "the count met a board that beats the proven optimum";
                    return Err(Error::Fault(fault.into()).into());
                }
                post.finish(best.ways)
            }
        }
        Ok(None)
    })
}

/// The best score; `None` if no board is valid.
pub fn best_score(relations: &Relations, effort: &mut Effort) -> Attempt<Option<i64>> {
    let plan = Plan::best(Units::new(relations, &Case::of(relations), effort)?, true, effort)?;
    with_words!(plan.bits, WORDS => {
        let mut sweep = Sweep::<WORDS, ()>::new(plan, 0);
        while sweep.stages_left() > 0 {
            // The frontier keeps its size for most of the way, so a slice that is too short shows early.
            effort.admit(WORK_PER_STATE * (sweep.entries.len() * sweep.stages_left() / 4) as u64)?;
            sweep.advance(None, effort)?;
        }
        Ok(sweep.best().map(|best| best.score))
    })
}
