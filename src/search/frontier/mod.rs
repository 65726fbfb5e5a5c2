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
use super::count::Check;
use crate::effort::{Attempt, Effort};
use crate::error::Error;
use crate::geometry::Slot;
use crate::instance::{Instance, Orbits, Relations};
pub use diagram::{Diagram, Layer};
pub use periodic::{Periodic, Rate};
use plan::Plan;
use prices::Prices;
pub use repeat::{Stretch, optima_by_length};
use sweep::{Best, Sweep, Ways};
use units::Units;
pub use units::require_narrow;

/// The work of taking one state past one cell.
pub const WORK_PER_STATE: u64 = 100;

pub struct Scored {
    pub score: i64,
    pub slots: Vec<Slot>,
}

/// The number of valid boards that score `target` and are unions of `orbits`, where given.
/// Up to two of them go to `check`. `target` is the optimum, so a board that scores more is a fault.
pub fn count(
    instance: &Instance,
    target: Option<i64>,
    orbits: Option<&Orbits>,
    check: Check,
    effort: &mut Effort,
) -> Attempt<BigUint> {
    let units =
        Units::new(instance.relations()?, orbits.map(|orbits| &orbits.members[..]), &[], effort)?;
    let plan = Plan::best(&units, target.is_some())?;
    let prices =
        target.map(|target| Prices::new(&plan, target, effort.control)).transpose()?.flatten();
    let best = match run::<u128>(&plan, prices.as_ref(), 2, effort)? {
        Some(Best { ways: u128::MAX, .. }) => run(&plan, prices.as_ref(), 2, effort)?,
        best => {
            best.map(|Best { score, ways, samples }| Best { score, ways: ways.into(), samples })
        }
    };
    let best = best.filter(|best| target.is_none_or(|target| best.score >= target));
    let Some(best) = best else { return Ok(BigUint::ZERO) };
    best.samples.iter().try_for_each(|slots| check(slots))?;
    if target.is_some_and(|target| best.score > target) {
        let fault = "the count met a board that beats the proven optimum";
        return Err(Error::Fault(fault.into()).into());
    }
    Ok(best.ways)
}

/// A best board; `None` if no board is valid.
pub fn optimum(relations: &Relations, effort: &mut Effort) -> Attempt<Option<Scored>> {
    let units = Units::new(relations, None, &[], effort)?;
    let best = run::<()>(&Plan::best(&units, true)?, None, 1, effort)?;
    Ok(best.map(|mut best| Scored { score: best.score, slots: best.samples.remove(0) }))
}

/// Like [`optimum`], but with no board, and with no need to cover the `exempt` cells.
pub fn best_score(
    relations: &Relations,
    exempt: &[usize],
    effort: &mut Effort,
) -> Attempt<Option<i64>> {
    let units = Units::new(relations, None, exempt, effort)?;
    Ok(run::<()>(&Plan::best(&units, true)?, None, 0, effort)?.map(|best| best.score))
}

fn run<W: Ways>(
    plan: &Plan,
    prices: Option<&Prices>,
    samples: usize,
    effort: &mut Effort,
) -> Attempt<Option<Best<W>>> {
    with_words!(plan.bits, WORDS => Sweep::<WORDS, W>::new(plan, prices, samples).finish(effort))
}
