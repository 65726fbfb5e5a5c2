//! What the certificate of a solve proves.

use std::path::Path;

use super::{Doubt, FORMULA, Judged, RESULT, blamed, checked, compare, veripb};
use crate::kernel::Status;
use crate::kernel::check::Verified;
use crate::kernel::control::Control;
use crate::kernel::formula::{Formula, Objective, Part};
use crate::kernel::model::{Model, Number, Placement};

/// The certificate of a solve, which has been found to hold. Only [`ProvedSolve::judge`] makes one.
pub struct ProvedSolve {
    pub model: Model,
    pub board: Option<Verified>,
    /// The boards that it speaks of, if not all.
    pub part: Option<Part>,
    /// No board of the part costs less.
    least_cost: i64,
    objective: Objective,
}

impl ProvedSolve {
    /// Judges the proof in `folder`. `foreign` says what it means if that is about another formula.
    pub fn judge(
        model: Model,
        board: Option<&Placement>,
        part: Option<Part>,
        folder: &Path,
        foreign: &str,
        control: &Control,
    ) -> Judged<ProvedSolve> {
        let mut formula = Formula::new(&model, control)?;
        if let Some(part) = part {
            formula.narrow(part).map_err(blamed)?;
        }
        compare(folder, FORMULA, &formula, foreign)?;
        let Formula { objective, part, .. } = formula;
        let board = board.map(|board| checked(&model, board)).transpose()?;

        let [least_cost, cost_shown] = veripb::bounds(folder, control)?;
        let cost = board.as_ref().map(|board| objective.cost(board.values()));
        // A shard's board may lie in another part.
        let is_in_another_part = part.is_some() && cost_shown.is_none();
        if cost_shown != cost && !is_in_another_part {
            return Err(Doubt::Fails(format!("the proof shows another board than {RESULT}")));
        }
        let least_cost = least_cost.unwrap_or(objective.beyond());
        Ok(ProvedSolve { model, board, part, least_cost, objective })
    }

    /// The status and the bound, among the boards of its part and its own board.
    pub fn conclusion(&self) -> (Status, Option<Number>) {
        conclusion(&self.objective, self.board.as_ref(), self.least_cost)
    }
}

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

/// The shards of the split of `part` that none of `solves` covers, counted from 1.
pub fn missing_shards(part: &Part, solves: &[ProvedSolve]) -> Vec<usize> {
    let mut missing = Vec::new();
    for index in 1..=part.of {
        let wanted = Some(Part { index, ..part.clone() });
        if !solves.iter().any(|solve| solve.part == wanted) {
            missing.push(index);
        }
    }
    missing
}

/// What `shards` prove of the whole, if they are about one model and none is missing.
pub fn joined(mut shards: Vec<ProvedSolve>) -> Option<ProvedSolve> {
    let first = shards.first()?;
    let is_whole = missing_shards(first.part.as_ref()?, &shards).is_empty();
    if !is_whole || shards.iter().any(|shard| shard.model.canonical() != first.model.canonical()) {
        return None;
    }
    let boards = shards.iter().filter_map(|shard| shard.board.clone());
    let board = boards.min_by_key(|board| first.objective.cost(board.values()));
    let least_cost = shards.iter().map(|shard| shard.least_cost).min()?;
    Some(ProvedSolve { board, part: None, least_cost, ..shards.swap_remove(0) })
}
