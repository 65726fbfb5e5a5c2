//! A construction beside the bounds that it is up against.

pub mod question;
mod report;
mod stored;

pub use stored::{Comparison, LpStatus, Verdict};

use num_traits::{Signed, ToPrimitive};

use super::pattern::{Construction, construct};
use super::punctual::punctually;
use super::relaxation::Lp;
use super::solve::{Known, Solution, solve_within_limits};
use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::check::Verified;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Model, Number};
use crate::problem::compile::compile;
use crate::problem::lower;
use crate::read::pattern::PatternFile;
use crate::read::pattern::construct::Built;
use crate::run::record::{fraction, rounded};

/// The LP gets one part in this many of the time that is left.
const LP_SHARE: usize = 3;

/// Sets `pattern`, or else the best of the bundled ones, beside the LP bound, the best board and the
/// proven bound.
pub fn compare(
    model: &Model,
    pattern: Option<&PatternFile>,
    options: &Options,
) -> Result<Comparison> {
    compare_from(model, pattern, Known::default(), options).map(|(comparison, _)| comparison)
}

/// Also gives the solution, if more time could change the comparison.
pub fn compare_from(
    model: &Model,
    pattern: Option<&PatternFile>,
    known: Known,
    options: &Options,
) -> Result<(Comparison, Option<Solution>)> {
    let stopped =
        || Construction { model: model.clone(), built: Built::Nothing(Error::Stopped.to_string()) };
    let (construction, is_constructed) = match construct(model, pattern, options) {
        Err(Error::Stopped) => (stopped(), false),
        construction => (construction?, true),
    };
    let (lp_bound, lp_status) = match relaxation(model, &options.for_step(LP_SHARE))? {
        // Adding 0 turns -0 into 0.
        Some(Lp::Solved { bound, .. }) => {
            (bound.to_f64().map(|b| (b * 1e6).round() / 1e6 + 0.0), LpStatus::Optimal)
        }
        Some(Lp::Infeasible) => (None, LpStatus::Infeasible),
        Some(Lp::Stopped) => (None, LpStatus::Stopped),
        None => (None, LpStatus::TooLarge),
    };
    let mut solution = solve_within_limits(model, known, options)?;
    if let Some(board) = construction.board() {
        take_up(model, &mut solution, board)?;
    }
    let (verdict, margin) = verdict(&construction.built, &solution);
    let built = construction.summary();
    let solved = solution.summary();
    let comparison = Comparison {
        params: built.params,
        pattern: built.pattern,
        pattern_value: built.value,
        lp_bound,
        status: solved.status,
        value: solved.value,
        bound: solved.bound,
        verdict,
        margin: margin.as_ref().and_then(rounded),
        proved_by: solved.proved_by,
        lp_status,
        pattern_problem: built.problem,
        exact_pattern_value: built.exact_value,
        exact_value: solved.exact_value,
        exact_bound: solved.exact_bound,
        exact_margin: margin.as_ref().and_then(fraction),
        stamp: built.stamp,
    };
    let is_finished =
        is_constructed && lp_status != LpStatus::Stopped && solution.status.is_proven();
    Ok((comparison, (!is_finished).then_some(solution)))
}

/// Of the model as written; `None` if its ILP passes a limit.
fn relaxation(model: &Model, options: &Options) -> Result<Option<Lp>> {
    let lp = punctually(model, options, |model, options| {
        Lp::of(&compile(lower(model)?, options.formulation, &options.control)?, options)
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
    if solution.board.as_ref().is_some_and(|own| !model.prefers(board.values(), own.values())) {
        return Ok(());
    }
    if solution.status.is_proven() || solution.bound.as_ref().is_some_and(beats) {
        let value = board.value();
        return Err(Error::Fault(format!("a construction of value {value} beats a proven bound")));
    }
    let meets_bound = solution.bound.as_slice() == board.values();
    solution.status = if meets_bound { Status::Optimal } else { Status::Feasible };
    solution.proved_by = meets_bound.then_some("the bound at the time limit");
    solution.board = Some(board.clone());
    Ok(())
}

/// The verdict, and the margin by which the construction is beaten, on the first objective
/// where it is, or open.
fn verdict(construction: &Built, solution: &Solution) -> (Verdict, Option<Number>) {
    let built = match construction {
        Built::Valid(found) => found.board.values(),
        Built::Invalid(_) => return (Verdict::Fails, None),
        Built::Nothing(_) => return (Verdict::NoConstruction, None),
    };
    match solution.values().iter().zip(built).find(|(best, built)| best != built) {
        Some((best, built)) => (Verdict::Beaten, Some((best - built).abs())),
        None if solution.status == Status::Optimal => (Verdict::Optimal, None),
        None => (Verdict::Open, solution.bound.as_ref().map(|bound| (bound - &built[0]).abs())),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::kernel::model::whole;
    use crate::read::ModelFile;

    /// The verdict on eight queens, after a solve that was stopped with `bound` and no board.
    fn after_a_stop(bound: Option<i64>) -> Result<(Status, (Verdict, Option<Number>))> {
        let model = ModelFile::bundled("queens")?.model(&[])?;
        let construction = construct(&model, None, &Options::default())?.built;
        let mut solution = Solution {
            status: Status::Unknown,
            certified_by: None,
            board: None,
            bound: bound.map(whole),
            proved_by: None,
            elapsed: Duration::ZERO,
            cross_check: None,
            model: model.clone().into(),
            grounds: Default::default(),
        };
        take_up(&model, &mut solution, construction.board().unwrap())?;
        Ok((solution.status, verdict(&construction, &solution)))
    }

    #[test]
    fn a_construction_is_optimal_only_where_it_meets_the_bound() {
        assert_eq!(after_a_stop(None).unwrap(), (Status::Feasible, (Verdict::Open, None)));
        let open = (Verdict::Open, Some(whole(2)));
        assert_eq!(after_a_stop(Some(10)).unwrap(), (Status::Feasible, open));
        assert_eq!(after_a_stop(Some(8)).unwrap(), (Status::Optimal, (Verdict::Optimal, None)));
        assert!(matches!(after_a_stop(Some(7)), Err(Error::Fault(_))));
    }
}
