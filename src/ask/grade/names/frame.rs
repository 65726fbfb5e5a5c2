//! What to make of the variables whose names lie beyond the board.

use num_traits::{Signed, Zero};

use super::{MOST_SLIPS, Readings};
use crate::kernel::model::Number;
use crate::read::ilp_file::LinearProgram;

/// Why some variables are off the board.
pub enum Beyond {
    /// They frame the board, so that its edge needs no constraints of its own.
    Frame {
        /// Whether all are fixed at 0. If not, the objective tells them from the pieces.
        is_fixed: bool,
    },
    /// A few are slips of the pen.
    Slips,
    /// The program is for a larger board.
    LargerBoard,
}

impl Readings<'_> {
    /// For the columns of a family that are `on` the board, and those that are `off` it.
    pub(super) fn beyond(&self, on: &[usize], off: &[usize]) -> Beyond {
        let board = &self.model.board;
        let live = Vec::from_iter(off.iter().copied().filter(|&column| !self.is_zero[column]));
        // A larger board has at least one more line.
        let shortest_line = board.rows.min(board.columns) as usize;
        let any_has_cost = |columns: &[usize]| columns.iter().any(|&column| self.has_cost(column));
        if on.is_empty() {
            Beyond::LargerBoard
        } else if live.is_empty() {
            Beyond::Frame { is_fixed: true }
        } else if live.len() <= MOST_SLIPS && live.len() < shortest_line {
            Beyond::Slips
        } else if any_has_cost(on) && !any_has_cost(&live) {
            Beyond::Frame { is_fixed: false }
        } else {
            Beyond::LargerBoard
        }
    }

    pub(super) fn has_cost(&self, column: usize) -> bool {
        !self.program.columns[column].cost.is_zero()
    }
}

/// For each column, whether its bounds or one constraint hold it at 0.
pub fn fixed_at_zero(program: &LinearProgram) -> Vec<bool> {
    let is_zero = |end: &Option<Number>| end.as_ref().is_some_and(Zero::is_zero);
    let mut fixed = Vec::new();
    for column in &program.columns {
        fixed.push(is_zero(&column.bounds.lower) && is_zero(&column.bounds.upper));
    }
    for constraint in &program.constraints {
        let terms = || constraint.terms.iter();
        let cannot_rise =
            is_zero(&constraint.limits.upper) && terms().all(|(_, by)| by.is_positive());
        let cannot_fall =
            is_zero(&constraint.limits.lower) && terms().all(|(_, by)| by.is_negative());
        if (cannot_rise || cannot_fall)
            && terms().all(|(column, _)| is_zero(&program.columns[*column].bounds.lower))
        {
            for (column, _) in terms() {
                fixed[*column] = true;
            }
        }
    }
    fixed
}
