//! Objectives in order: solved one after another, or added up to one where there must be just one.

use super::{CrossCheck, Known, Solution};
use crate::kernel::Status;
use crate::kernel::check::{Verified, check};
use crate::kernel::error::Result;
use crate::kernel::model::{Linear, Model, Number, Objective, Relation, Sense, whole};
use crate::problem::instance::Instance;
use crate::problem::lower;
use crate::run::ledger::verify;

/// The model of the boards whose first objectives have these `values`, with just the next one.
pub fn stage(model: &Model, values: &[Number]) -> Model {
    let mut stage = Model { later_objectives: Vec::new(), ..model.clone() };
    let mut objectives = model.all_objectives();
    let fixed = values.iter().zip(objectives.by_ref());
    stage.rules.extend(fixed.map(|(value, one)| one.compared(Relation::Equal, value)));
    stage.objective = objectives.next().expect("an objective is left").clone();
    stage
}

/// Has `solve` find the best of each stage in turn. The bound is that of the first objective.
pub fn in_stages(
    model: &Model,
    known: Known,
    solve: impl Fn(&Model, Known) -> Result<Solution>,
) -> Result<Solution> {
    if model.later_objectives.is_empty() {
        return solve(model, known);
    }
    let solve_stage = |values: &[Number], board: Option<&Verified>, bound| {
        let stage = stage(model, values);
        let board = board.and_then(|board| check(&stage, board.placement()).ok());
        solve(&stage, Known { board, bound })?.for_model(model)
    };
    let mut all = solve_stage(&[], known.board.as_ref(), known.bound)?;
    for done in 1..=model.later_objectives.len() {
        let Some(best) = all.board.as_ref().filter(|_| all.status == Status::Optimal) else {
            break;
        };
        let next = solve_stage(&best.values()[..done], Some(best), None)?;
        all.grounds.add_all(&next.grounds);
        all.proved_by = next.proved_by.and(all.proved_by);
        if CrossCheck::is_done(&all.cross_check) && !CrossCheck::is_done(&next.cross_check) {
            all.cross_check = next.cross_check;
        }
        all.status = next.status;
        all.board = next.board;
        all.elapsed += next.elapsed;
    }
    Ok(all)
}

/// A model with one objective and the same best boards. One step of each of the model's objectives
/// counts for more than all the later ones can differ by.
pub fn with_one_objective(model: &Model) -> Result<Model> {
    if model.later_objectives.is_empty() {
        return Ok(model.clone());
    }
    let mut single = stage(model, &[]);
    let mut sum = Linear::default();
    let mut step = whole(1);
    for objective in Vec::from_iter(model.all_objectives()).into_iter().rev() {
        single.objective = objective.clone();
        let Instance { objective: scoring, range: (least, most), .. } =
            Instance::for_ilp(lower(&single)?);
        sum.add_terms(&objective.sum, &(&step / scoring.unit));
        step *= whole((most - least).max(0) + 1);
    }
    let texts: Vec<&str> = model.all_objectives().map(|objective| &*objective.text).collect();
    let text = texts.join(", then ");
    Ok(Model {
        objective: Objective { sense: Sense::Maximize, sum, text, is_default: false },
        ..single
    })
}

impl Solution {
    /// With its board checked as one of `model`, which has all the boards of its own model.
    fn for_model(self, model: &Model) -> Result<Solution> {
        let board =
            self.board.map(|board| verify(model, board.placement(), "a stage")).transpose()?;
        Ok(Solution { board, model: model.clone().into(), ..self })
    }

    /// For a solution of [`with_one_objective`], the solution of `model` itself.
    pub(super) fn apart(self, model: &Model) -> Result<Solution> {
        if model.later_objectives.is_empty() {
            return Ok(self);
        }
        let solution = self.for_model(model)?;
        let bound = solution.value().filter(|_| solution.status.is_proven()).cloned();
        Ok(Solution { bound, ..solution })
    }
}
