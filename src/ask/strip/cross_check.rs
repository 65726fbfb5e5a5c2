//! A second opinion on a strip: its first lengths, solved one by one with no sweep of a frontier.

use super::boards::Boards;
use super::lengths::Lengths;
use crate::ask::solve::{CrossCheck, solve_again};
use crate::engines::options::Options;
use crate::engines::team::Family;
use crate::kernel::error::{Error, Result};
use crate::kernel::strip::Periodic;

/// The lengths up to this one cover every exception, and every remainder of the period twice.
pub fn last_length(bound: &Periodic) -> usize {
    bound.values.len() + bound.period
}

/// Each optimum must lie between what is `reached` and the `bound`.
pub fn cross_check(
    lengths: &Lengths,
    boards: &Boards,
    [reached, bound]: [&Periodic; 2],
    options: &Options,
) -> Result<CrossCheck> {
    let mut options = options.silent();
    options.avoids.add(Family::Frontier.ground());
    let mut engines = Vec::new();
    for length in 1..=last_length(bound) {
        let model = lengths.at(length)?;
        let (solution, second) = solve_again(&model, None, &boards.grounds(length), &options)?;
        let CrossCheck::Agrees(engine) = second else { return Ok(second) };
        let best =
            solution.and_then(|solution| Some(lengths.strip.scores.score(solution.value()?)));
        if best < reached.at(length) || best > bound.at(length) {
            return Err(Error::Fault(format!(
                "at length {length}, {engine} contradicts the strip"
            )));
        }
        if !engines.contains(&engine) {
            engines.push(engine);
        }
    }
    Ok(CrossCheck::Agrees(engines.join(", ")))
}
