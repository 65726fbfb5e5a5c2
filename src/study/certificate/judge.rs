//! Works out anew what the certificate of a solve proves.

use std::path::Path;

use super::folder::{Doubt, FORMULA, Judged, RESULT, Stored, blamed, compare, require};
use super::verify::Proven;
use super::veripb;
use crate::check::{Verified, check};
use crate::control::Control;
use crate::formula::{Formula, Objective, Part};
use crate::model::{Model, Number};
use crate::record::{NamedPiece, Params, Solved, Status};
use crate::study::solve::Solution;

/// The status and the bound, if there is this `board` and none costs less than `least`.
pub fn conclusion(
    objective: &Objective,
    board: Option<&Verified>,
    least: i64,
) -> (Status, Option<Number>) {
    match board {
        Some(board) if least >= objective.cost(board.values()) => {
            (Status::Optimal, Some(board.value().clone()))
        }
        Some(_) => (Status::Feasible, objective.bound(least)),
        None if least >= objective.beyond() => (Status::Infeasible, None),
        None => (Status::Unknown, objective.bound(least)),
    }
}

/// The certificate of a solve, which has been found to hold.
pub struct Solve {
    pub solution: Solution,
    pub part: Option<Part>,
    /// No board of the part costs less.
    least: i64,
    objective: Objective,
}

pub fn judge_solve(model: &Model, folder: &Path, control: &Control) -> Judged<Solve> {
    let Stored { result, certificate } = Stored::<Solved>::read(folder)?;
    let mut formula = Formula::new(model, control)?;
    certificate.part.into_iter().try_for_each(|part| formula.narrow(part)).map_err(blamed)?;
    let foreign = match result.params == Params::of(model) || result.params.0.is_empty() {
        true => "it is for another model, or its formula was changed".into(),
        false => format!("it is for {}, which `-D` must say", result.params),
    };
    compare(folder, FORMULA, &formula, &foreign)?;
    let pieces = result.placement.as_ref().filter(|_| result.verified);
    let board = pieces.map(|pieces| checked(model, pieces)).transpose()?;

    let (Formula { objective, part, .. }, [least, shown]) =
        (formula, veripb::bounds(folder, control)?);
    let (least, cost) = (
        least.unwrap_or(objective.beyond()),
        board.as_ref().map(|board| objective.cost(board.values())),
    );
    // A shard's board may lie in another part.
    require(shown == cost || part.is_some() && shown.is_none(), || {
        format!("the proof shows another board than {RESULT}")
    })?;
    let solution = Solution::proved(model, conclusion(&objective, board.as_ref(), least), board);
    let is_told = (result.status, result.bound()) == (solution.status, solution.bound.clone())
        && result.value().as_ref() == solution.value()
        && result.values() == solution.values();
    require(is_told, || {
        format!(
            "{RESULT} does not say what is proved: {}",
            Proven::statement(&solution, part.as_ref())
        )
    })?;
    Ok(Solve { solution, part, least, objective })
}

/// The board with these `pieces`, if the checker accepts it.
pub fn checked(model: &Model, pieces: &[NamedPiece]) -> Judged<Verified> {
    let verdict = check(model, &NamedPiece::placement(model, pieces).map_err(blamed)?);
    verdict.map_err(|rejected| {
        Doubt::Fails(format!(
            "a board in {RESULT} is invalid: {}",
            rejected.violations[0].message(model)
        ))
    })
}

/// The shards of the split of `part` that none of `solves` covers, counted from 1.
pub fn missing_shards(part: &Part, solves: &[Solve]) -> Vec<usize> {
    let mut missing = Vec::new();
    for index in 1..=part.of {
        let wanted = Some(Part { index, ..part.clone() });
        if !solves.iter().any(|solve| solve.part == wanted) {
            missing.push(index);
        }
    }
    missing
}

/// What is proved of the whole model by `parts`, which must cover all of its boards.
pub fn joined(parts: &[Solve]) -> Solution {
    let objective = &parts[0].objective;
    let boards = parts.iter().filter_map(|part| part.solution.board.clone());
    let best = boards.min_by_key(|board| objective.cost(board.values()));
    let least = parts.iter().map(|part| part.least).fold(i64::MAX, i64::min);
    Solution::proved(parts[0].solution.model(), conclusion(objective, best.as_ref(), least), best)
}

impl Solution {
    fn proved(
        model: &Model,
        (status, bound): (Status, Option<Number>),
        board: Option<Verified>,
    ) -> Solution {
        let (elapsed, model) = (Default::default(), model.clone().into());
        Solution {
            status,
            board,
            bound,
            proved_by: None,
            elapsed,
            cross_check: None,
            certified_by: None,
            model,
            provers: Default::default(),
        }
    }
}
