//! A model's ILP as good_lp's variables and constraints, and its solutions as boards.

use std::sync::Arc;

use good_lp::{
    Constraint, Expression, ObjectiveDirection, ProblemVariables, Solution, Variable, variable,
};

use crate::ask::export::IntegerProgram;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Model;
use crate::kernel::model::{Cell, Placed, Placement};
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::ilp::{Comparison, Row};
use crate::read::shared::find_type;
use crate::read::words::{quoted, suggestion};

/// An [`IntegerProgram`] for any solver of [`good_lp`]. Add variables and rows as you like.
///
/// What such a solver calls optimal is its own claim. Only its board can be checked here.
#[non_exhaustive]
pub struct GoodLp {
    /// All are binary, and have the names that an exported file gives them.
    pub variables: ProblemVariables,
    /// Which way the objective goes.
    pub direction: ObjectiveDirection,
    /// The model's objective, in its own terms.
    pub objective: Expression,
    /// The rows.
    pub constraints: Vec<Constraint>,
    /// Which variable puts which piece where.
    pub slots: Slots,
}

/// The variables that each say whether one type stands on one cell.
#[derive(Clone)]
pub struct Slots {
    model: Arc<Model>,
    geometry: Arc<Geometry>,
    variables: Vec<Variable>,
}

impl IntegerProgram {
    /// The ILP as good_lp has it. `examples/own_rows.rs` shows the whole way.
    pub fn to_good_lp(&self) -> GoodLp {
        let compiled = &self.compiled;
        let mut variables = ProblemVariables::new();
        let listing = compiled.listing(self.model.title());
        let mut all: Vec<Variable> = listing
            .names
            .iter()
            .map(|name| variables.add(variable().binary().name(name)))
            .collect();
        let row = |row: Row| {
            let sum: Expression =
                row.terms.iter().map(|&(v, by)| by as f64 * all[v as usize]).sum();
            match row.comparison() {
                Comparison::AtMost => sum.leq(row.limit() as f64),
                Comparison::Equal => sum.eq(row.limit() as f64),
                Comparison::AtLeast => sum.geq(row.limit() as f64),
            }
        };
        let constraints = compiled.ilp.rows().map(row).collect();
        let costs = listing.costs().into_iter().zip(&all).filter(|(cost, _)| *cost != 0.0);
        let objective =
            costs.map(|(cost, &variable)| cost * variable).sum::<Expression>() + listing.constant();
        let direction = match self.model.objective.sense {
            crate::kernel::model::Sense::Maximize => ObjectiveDirection::Maximisation,
            crate::kernel::model::Sense::Minimize => ObjectiveDirection::Minimisation,
        };
        all.truncate(compiled.geometry.slot_count());
        let slots = Slots {
            model: self.model.clone(),
            geometry: compiled.geometry.clone(),
            variables: all,
        };
        GoodLp { variables, direction, objective, constraints, slots }
    }
}

impl Slots {
    /// 1 if a `piece` stands on `cell`, and else 0. It is the constant 0 where that type may never
    /// stand. A type or a cell that the model lacks is an error.
    pub fn at(&self, piece: &str, cell: Cell) -> Result<Expression> {
        let model = &self.model;
        let Some(id) = find_type(&model.pieces, piece) else {
            let remedy = suggestion(piece, model.pieces.iter().map(|piece| piece.name.as_str()));
            return Err(Error::input(format!("the model has no {}", quoted(piece)), remedy));
        };
        if !model.board.in_grid(cell) {
            let cause = format!("{} is not on the board", model.board.name(cell));
            return Err(Error::input(cause, "rows and columns count from 1"));
        }
        let slot = self.geometry.slot(id, model.board.index(cell));
        Ok(slot.map(|slot| self.variables[slot as usize]).into_iter().sum())
    }

    /// Each of these variables, with the piece that it stands for.
    pub fn iter(&self) -> impl Iterator<Item = (Placed, Variable)> {
        let pieces = self.board(0..self.variables.len() as Slot).pieces().to_vec();
        pieces.into_iter().zip(self.variables.iter().copied())
    }

    /// The board of a `solution` of these variables, for [`check`](crate::check()).
    pub fn placement(&self, solution: &impl Solution) -> Placement {
        let filled =
            (0..).zip(&self.variables).filter(|&(_, &variable)| solution.value(variable) > 0.5);
        self.board(filled.map(|(slot, _)| slot))
    }

    fn board(&self, slots: impl Iterator<Item = Slot>) -> Placement {
        self.model.adopt(&self.geometry.placement(slots)).0
    }
}
