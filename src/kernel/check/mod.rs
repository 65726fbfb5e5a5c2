//! The independent checker: a plain reading of the rules, which shares no attack code with any engine.

mod moves;
mod position;
mod standing;
mod terms;
#[cfg(test)]
mod tests;
mod violation;

pub use moves::{cells_in_reach, line, moved, position_at, reached_cells, wrapped};
pub use position::Position;
pub use terms::{term_value, term_values, total};
pub use violation::{BrokenRule, Violation, equations};

use crate::kernel::model::{Area, Cell, Model, Number, Placement};

/// The most violations that are kept of one board. A large one can have many millions.
const MAX_VIOLATIONS: usize = 100_000;

/// What the rules have found wrong with a board so far.
#[derive(Default)]
pub struct Violations {
    /// The first [`MAX_VIOLATIONS`] of them.
    kept: Vec<Violation>,
    count: u64,
}

impl Violations {
    pub fn add(&mut self, violation: Violation) {
        self.add_with(|| violation);
    }

    /// For a violation that takes work to describe.
    pub fn add_with(&mut self, violation: impl FnOnce() -> Violation) {
        self.count += 1;
        if self.kept.len() < MAX_VIOLATIONS {
            self.kept.push(violation());
        }
    }
}

/// A placement that the checker has accepted, with its objective value. Nothing else can make one.
#[derive(Clone, Debug, Eq)]
pub struct Verified {
    placement: Placement,
    /// One for each objective.
    values: Vec<Number>,
    stabiliser: Option<String>,
}

/// Where a board has come from plays no part.
impl PartialEq for Verified {
    fn eq(&self, other: &Verified) -> bool {
        self.placement == other.placement && self.values == other.values
    }
}

impl Verified {
    /// The board, with placed pieces and blockers.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The first objective's value, worked out by the checker in exact arithmetic.
    pub fn value(&self) -> &Number {
        &self.values[0]
    }

    /// The value of every objective, in order of priority.
    pub fn values(&self) -> &[Number] {
        &self.values
    }

    /// For a board from a [`list`](crate::list) of classes, the name of the symmetries that keep
    /// it, such as `C1` or `D4`.
    pub fn stabiliser(&self) -> Option<&str> {
        self.stabiliser.as_deref()
    }

    pub(crate) fn with_stabiliser(self, stabiliser: Option<String>) -> Verified {
        Verified { stabiliser, ..self }
    }
}

/// A placement that breaks its model.
#[derive(Clone, Debug)]
pub struct Rejected {
    values: Vec<Number>,
    /// The first [`MAX_VIOLATIONS`] of them.
    pub(crate) violations: Vec<Violation>,
    pub(crate) violation_count: u64,
}

impl Rejected {
    /// The first objective's value all the same.
    pub fn value(&self) -> &Number {
        &self.values[0]
    }

    /// The value of every objective, in order of priority.
    pub fn values(&self) -> &[Number] {
        &self.values
    }

    /// The violations, up to 100,000 of them.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// How many violations there are in all.
    pub fn violation_count(&self) -> u64 {
        self.violation_count
    }

    /// Each violation in words, up to 100,000 of them, given the model that was checked.
    pub fn messages(&self, model: &Model) -> Vec<String> {
        self.violations.iter().map(|violation| violation.message(model)).collect()
    }
}

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let kind = self.violations.first().map_or("", Violation::kind);
        write!(
            f,
            "the board is invalid; violations: {}, the first of the kind `{kind}`",
            self.violation_count
        )
    }
}

impl std::error::Error for Rejected {}

/// Judges `placement` by every rule of `model`. A piece of a type that it lacks is a violation.
pub fn check(model: &Model, placement: &Placement) -> Result<Verified, Rejected> {
    let (placement, foreign) = model.adopt(placement);
    let position = Position::new(model.setting(), &placement);
    let mut violations = Violations::default();
    for placed in foreign {
        violations.add(Violation::UnknownType { placed });
    }
    standing::judge(model, &placement, &position, &mut violations);
    for rule in &model.rules {
        rule.meaning().judge(model, &position, &mut violations);
    }
    let mut values = Vec::new();
    for objective in model.all_objectives() {
        let terms = term_values(&position, &objective.sum, &Area::Everywhere);
        values.push(total(&position, &objective.sum, &terms).number());
    }
    if violations.count > 0 {
        return Err(Rejected {
            values,
            violations: violations.kept,
            violation_count: violations.count,
        });
    }
    Ok(Verified { placement, values, stabiliser: None })
}

/// The cells that some piece attacks, occupied or not, in rising order.
pub fn attacked_cells(model: &Model, placement: &Placement) -> Vec<Cell> {
    let position = Position::new(model.setting(), placement);
    let attacked = model.board.cell_indices().filter(|&index| position.attackers(index) > 0);
    attacked.map(|index| model.board.cell(index)).collect()
}
