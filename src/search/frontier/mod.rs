//! Dynamic programming over the frontier between the cells that are decided and the rest.
//!
//! The cells are decided one at a time. Partial boards that leave the same choices open and the
//! same cells uncovered are one state, which keeps their best score and how many of them reach it.
//! So the work grows with the board's length, but exponentially only in its width.

mod diagram;
mod order;
mod periodic;
mod plan;
mod prices;
mod repeat;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod units;

use num_bigint::BigUint;

use super::bits::with_words;
use super::problem::Problem;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::{Slot, axes};
pub use diagram::{Diagram, Layer};
pub use periodic::{Periodic, Rate};
use plan::Plan;
use prices::Prices;
pub use repeat::{Failure, Runway, optima_by_length};
use sweep::{Best, Sweep, Ways};
use units::Units;

/// Where riders cross a board that is wider than this, backtracking is mostly quicker at counting.
const NARROW: usize = 5;
/// The states that a count is allowed there.
const STATES_WITH_LONG_RIDERS: usize = 1 << 16;

/// How much a sweep may do before it gives up. The memory budget binds as well.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The most states at one time.
    pub states: usize,
    /// The states that may still be visited. Sweeps take their share from it.
    pub visits: usize,
}

impl Allowance {
    pub fn of_states(states: usize) -> Allowance {
        Allowance { states, visits: usize::MAX }
    }
}

/// A board's score and its slots.
type Scored = (i64, Vec<Slot>);

/// The number of valid boards that score `target` and are unions of `orbits`, where given.
/// Up to two of them go to `sample`. `None` if the model does not suit, or needs too many states.
/// `target` is the optimum, so a board that scores more is a fault.
pub fn count(
    problem: &Problem,
    target: Option<i64>,
    orbits: Option<&[Vec<Slot>]>,
    control: &Control,
    sample: &mut dyn FnMut(&[Slot]) -> Result<()>,
) -> Result<Option<BigUint>> {
    let Some(units) = Units::new(problem, orbits, &[], control)? else { return Ok(None) };
    let states = if has_long_riders(problem) { STATES_WITH_LONG_RIDERS } else { usize::MAX };
    let count_best = |is_scored: bool| -> Result<Option<Option<Best<BigUint>>>> {
        let Some(plan) = Plan::best(&units, &problem.rows, is_scored) else { return Ok(None) };
        let prices = match target {
            Some(target) if is_scored => Prices::new(&plan, target, control)?,
            _ => None,
        };
        let (prices, allowance) = (prices.as_ref(), &mut Allowance::of_states(states));
        match run::<u128>(&plan, prices, 2, allowance, control)? {
            Some(Some(Best { ways: u128::MAX, .. })) => run(&plan, prices, 2, allowance, control),
            found => Ok(found.map(|best| {
                best.map(|Best { score, ways, samples }| Best { score, ways: ways.into(), samples })
            })),
        }
    };
    let Some(best) = count_best(target.is_some())? else { return Ok(None) };
    let best = best.filter(|best| target.is_none_or(|target| best.score >= target));
    let Some(best) = best else { return Ok(Some(BigUint::ZERO)) };
    best.samples.iter().try_for_each(|slots| sample(slots))?;
    if target.is_some_and(|target| best.score > target) {
        return Err(Error::Fault("the count met a board that beats the proven optimum".into()));
    }
    Ok(Some(best.ways))
}

/// A best board. The inner `None` says that no board is valid; the outer one that
/// the model does not suit, or needs more than `state_limit` states at one time.
pub fn optimum(
    problem: &Problem,
    state_limit: usize,
    control: &Control,
) -> Result<Option<Option<Scored>>> {
    let found = best(problem, &[], 1, &mut Allowance::of_states(state_limit), control)?;
    Ok(found.map(|best| best.map(|mut best| (best.score, best.samples.remove(0)))))
}

/// Like [`optimum`], but with no board, and with no need to cover the `exempt` cells.
pub fn best_score(
    problem: &Problem,
    exempt: &[usize],
    allowance: &mut Allowance,
    control: &Control,
) -> Result<Option<Option<i64>>> {
    Ok(best(problem, exempt, 0, allowance, control)?.map(|best| best.map(|best| best.score)))
}

fn best(
    problem: &Problem,
    exempt: &[usize],
    samples: usize,
    allowance: &mut Allowance,
    control: &Control,
) -> Result<Option<Option<Best<()>>>> {
    let Some(units) = Units::new(problem, None, exempt, control)? else { return Ok(None) };
    let Some(plan) = Plan::best(&units, &problem.rows, true) else { return Ok(None) };
    run(&plan, None, samples, allowance, control)
}

fn run<W: Ways>(
    plan: &Plan,
    prices: Option<&Prices>,
    samples: usize,
    allowance: &mut Allowance,
    control: &Control,
) -> Result<Option<Option<Best<W>>>> {
    with_words!(plan.bits, WORDS => {
        Sweep::<WORDS, W>::new(plan, prices, samples).finish(allowance, control)
    })
}

fn has_long_riders(problem: &Problem) -> bool {
    let (geometry, model) = (problem.geometry, problem.geometry.model);
    let is_long = |range: Option<u32>| range.is_none_or(|range| range as usize >= NARROW);
    let mut addable = geometry.addable.iter().map(|id| model.piece(id));
    // A packing of riders on two lines each has few states and very many boards, as rooks do.
    let most_rides = if problem.has_cover { 0 } else { 4 };
    axes::cross_section(&model.board) > NARROW
        && addable.any(|piece| piece.rides.len() > most_rides && is_long(piece.range))
}
