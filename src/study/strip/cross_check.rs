//! A second opinion on a strip: its first lengths, solved one by one with no sweep of a frontier.

use super::boards::Boards;
use super::lengths::Lengths;
use crate::error::{Error, Result};
use crate::geometry::Tally;
use crate::options::{EngineChoice, Options};
use crate::search::frontier::Periodic;
use crate::study::solve::{CrossCheck, solve_again};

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
    let (mut options, mut engines) = (options.silent(), Vec::new());
    options.without.extend(["frontier", "tiling"].map(EngineChoice::Named));
    for length in 1..=last_length(bound) {
        let model = lengths.at(length)?;
        let (solution, second) = solve_again(&model, None, &boards.provers(length), &options)?;
        let CrossCheck::Agrees(engine) = second else { return Ok(second) };
        let objective = Tally::objective(&model)?;
        let best = solution.and_then(|solution| Some(objective.score(solution.value()?)));
        if best < reached.at(length) || best > bound.at(length) {
            return Err(Error::Fault(format!(
                "at length {length}, {engine} contradicts the strip"
            )));
        }
        engines.extend((!engines.contains(&engine)).then_some(engine));
    }
    Ok(CrossCheck::Agrees(engines.join(", ")))
}
