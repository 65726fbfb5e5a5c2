//! Whether a model is a puzzle, which asks for its valid boards and not for the best ones.

use crate::kernel::check::check;
use crate::kernel::model::{Model, Term};
use crate::kernel::rules::Rule;

impl Model {
    /// Whether the model gives no objective, and its rules forbid the board with nothing added.
    /// Rules that only count pieces or types on the whole board, such as `mixed`, play no part.
    ///
    /// [`count`](crate::count) and [`list`](crate::list) take every valid board of a puzzle, and
    /// a [`Grader`](crate::Grader) asks for no objective.
    pub fn is_puzzle(&self) -> bool {
        if !self.objective.is_default {
            return false;
        }
        let mut without_totals = self.clone();
        without_totals.rules.retain(|rule| !only_counts_pieces(rule));
        check(&without_totals, &self.placed).is_err()
    }
}

fn only_counts_pieces(rule: &Rule) -> bool {
    let Rule::Require(requirement) = rule else { return false };
    let is_a_count = |term| matches!(term, Term::Count(_) | Term::Pieces | Term::Types);
    requirement.is_on_whole_board()
        && requirement.sum.all_terms().all(|(term, ..)| is_a_count(term))
}
