//! The independent checker: a plain reading of the rules, which shares no attack code with any engine.

mod position;
mod rules;
#[cfg(test)]
mod tests;
mod violation;

pub use violation::Violation;

use crate::model::{Cell, Model, Number, Placement};
use position::Position;

/// A placement that the checker has accepted, with its objective value. Nothing else can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    placement: Placement,
    value: Number,
}

impl Verified {
    /// The board, with placed pieces and blockers.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The objective's value, worked out by the checker in exact arithmetic.
    pub fn value(&self) -> &Number {
        &self.value
    }
}

/// A placement that breaks its model.
#[derive(Clone, Debug)]
pub struct Rejected {
    pub(crate) value: Number,
    pub(crate) violations: Vec<Violation>,
}

impl Rejected {
    /// The objective's value all the same.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// Each violation in words, given the model that was checked.
    pub fn messages(&self, model: &Model) -> Vec<String> {
        self.violations.iter().map(|violation| violation.message(model)).collect()
    }
}

/// Judges `placement` by every rule of `model`.
pub fn check(model: &Model, placement: &Placement) -> Result<Verified, Rejected> {
    let position = Position::new(model, placement);
    let mut violations = Vec::new();
    violations.extend(rules::standing(model, placement));
    violations.extend(rules::placed_pieces(model, &position));
    violations.extend(rules::non_attacking(model, &position));
    violations.extend(rules::cover(model, &position));
    violations.extend(rules::attack_counts(model, &position));
    violations.extend(rules::constraints(model, &position));
    let value = rules::objective(model, &position);
    if violations.is_empty() {
        Ok(Verified { placement: placement.clone(), value })
    } else {
        Err(Rejected { value, violations })
    }
}

/// The cells that some piece attacks, occupied or not, in rising order.
pub fn attacked_cells(model: &Model, placement: &Placement) -> Vec<Cell> {
    let position = Position::new(model, placement);
    let attacked = model.board.cell_indices().filter(|&index| position.attackers(index) > 0);
    attacked.map(|index| model.board.cell(index)).collect()
}
