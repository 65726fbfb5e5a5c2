//! A construction beside the bounds that it is up against.

use std::sync::Arc;

use num_traits::Signed;

use super::Options;
use super::lp::Lp;
use super::pattern::{Outcome, Pattern, construct};
use super::punctual::punctually;
use super::solve::{Known, Solution, Status, solve_within_limits};
use crate::check::Verified;
use crate::compile::compile;
use crate::error::{Error, Result};
use crate::model::{Model, Number};

/// The LP gets one part in this many of the time that is left.
const LP_SHARE: usize = 3;

pub struct Comparison {
    pub construction: Outcome,
    /// Of the model as written; `None` if its ILP passes a limit.
    pub lp: Option<Lp>,
    /// Its board is the construction's if the solver found no better one.
    pub solution: Solution,
    pub verdict: Verdict,
    /// Whether more time would change nothing.
    pub is_finished: bool,
}

/// How good the construction is.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Optimal,
    /// A board is better by so much.
    Beaten(Number),
    /// No better board is known, and the bound, if there is one, is so far off.
    Open(Option<Number>),
    /// The chosen pattern's board is invalid.
    Fails,
    NoConstruction,
}

/// Compares `pattern`, or else the best of the bundled ones, with the solver's board and bounds.
pub fn compare(
    model: &Model,
    pattern: Option<Arc<Pattern>>,
    known: Known,
    options: &Options,
) -> Result<Comparison> {
    let construction = punctually(model, options, move |model, options| {
        construct(model, pattern.as_deref(), &options.control)
    });
    let (construction, is_constructed) = match construction {
        Err(Error::Stopped) => (Outcome::Nothing(Error::Stopped.to_string()), false),
        outcome => (outcome?, true),
    };
    let lp = relaxation(model, &options.for_step(LP_SHARE))?;
    let mut solution = solve_within_limits(model, known, options)?;
    construction.board().map_or(Ok(()), |board| take_up(model, &mut solution, board))?;
    Ok(Comparison {
        verdict: verdict(&construction, &solution),
        is_finished: is_constructed
            && !matches!(lp, Some(Lp::Stopped))
            && solution.status.is_proven(),
        construction,
        lp,
        solution,
    })
}

fn relaxation(model: &Model, options: &Options) -> Result<Option<Lp>> {
    let lp = punctually(model, options, |model, options| {
        Lp::of(&compile(model, options.formulation, &options.control)?, options)
    });
    match lp {
        Err(Error::Stopped) => Ok(Some(Lp::Stopped)),
        Err(Error::Input(_)) => Ok(None),
        lp => lp.map(Some),
    }
}

/// Makes `board` the solution's if it is the better one.
fn take_up(model: &Model, solution: &mut Solution, board: &Verified) -> Result<()> {
    let beats = |other: &Number| model.objective.sense.prefers(board.value(), other);
    if !solution.value().is_none_or(beats) {
        return Ok(());
    }
    if solution.status.is_proven() || solution.bound.as_ref().is_some_and(beats) {
        let value = board.value();
        return Err(Error::Fault(format!("a construction of value {value} beats a proven bound")));
    }
    let meets_bound = solution.bound.as_ref() == Some(board.value());
    solution.status = if meets_bound { Status::Optimal } else { Status::Feasible };
    solution.proved_by = meets_bound.then_some("the bound at the time limit");
    solution.board = Some(board.clone());
    Ok(())
}

fn verdict(construction: &Outcome, solution: &Solution) -> Verdict {
    let built = match construction {
        Outcome::Valid(found) => found.board.value(),
        Outcome::Invalid(_) => return Verdict::Fails,
        Outcome::Nothing(_) => return Verdict::NoConstruction,
    };
    let distance = |other: &Number| (other - built).abs();
    match solution.value() {
        Some(best) if best != built => Verdict::Beaten(distance(best)),
        _ if solution.status == Status::Optimal => Verdict::Optimal,
        _ => Verdict::Open(solution.bound.as_ref().map(distance)),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::control::Control;
    use crate::model::whole;
    use crate::spec::ModelFile;

    /// The verdict on eight queens, after a solve that was stopped with `bound` and no board.
    fn after_a_stop(bound: Option<i64>) -> Result<(Status, Verdict)> {
        let model = ModelFile::bundled("queens")?.model(&[])?;
        let construction = construct(&model, None, &Control::new())?;
        let mut solution = Solution {
            status: Status::Unknown,
            board: None,
            bound: bound.map(whole),
            proved_by: None,
            elapsed: Duration::ZERO,
        };
        take_up(&model, &mut solution, construction.board().unwrap())?;
        Ok((solution.status, verdict(&construction, &solution)))
    }

    #[test]
    fn a_construction_is_optimal_only_where_it_meets_the_bound() {
        assert_eq!(after_a_stop(None).unwrap(), (Status::Feasible, Verdict::Open(None)));
        let open = Verdict::Open(Some(whole(2)));
        assert_eq!(after_a_stop(Some(10)).unwrap(), (Status::Feasible, open));
        assert_eq!(after_a_stop(Some(8)).unwrap(), (Status::Optimal, Verdict::Optimal));
        assert!(matches!(after_a_stop(Some(7)), Err(Error::Fault(_))));
    }
}
