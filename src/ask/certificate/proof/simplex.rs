//! The simplex method for a view, with multipliers that are short to write.

use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::Matrix;
use crate::search::linear::{Lp, Multipliers, Simplex, Suggestion};

/// Beyond this HiGHS's method is the quicker one, and deep trees of dense tableaus would not fit.
pub const MAX_DENSE: usize = 600;
/// The bits that a multiplier keeps after the point, beyond those of the largest factor.
const PLACES: u32 = 16;

/// What the multipliers of `matrix` are made whole by.
pub fn scale(matrix: &Matrix) -> f64 {
    let largest = matrix.rows.iter().filter_map(|row| row.first()).map(|term| term.1.abs()).max();
    2_f64.powi((PLACES + largest.unwrap_or(1).ilog2()) as i32)
}

pub fn round(multipliers: &mut Multipliers, scale: f64) {
    for (_, by) in multipliers.iter_mut() {
        *by = (*by * scale).round() / scale;
    }
}

/// A method, and the [`scale`] to which its multipliers are rounded.
pub struct Rounded<S>(pub S, pub f64);

impl<S: Simplex> Simplex for Rounded<S> {
    type Basis = S::Basis;

    fn tolerance(&self) -> f64 {
        self.0.tolerance()
    }

    fn first_basis(&self, matrix: &Matrix) -> S::Basis {
        self.0.first_basis(matrix)
    }

    fn bytes(basis: &S::Basis) -> usize {
        S::bytes(basis)
    }

    fn stiffness(basis: &S::Basis, variable: usize) -> f64 {
        S::stiffness(basis, variable)
    }

    fn correct(basis: &mut S::Basis, bound: f64) {
        S::correct(basis, bound);
    }

    fn solve(
        &mut self,
        from: &S::Basis,
        lp: &Lp,
        effort: &mut Effort,
    ) -> Result<(S::Basis, Suggestion)> {
        let (basis, mut suggestion) = self.0.solve(from, lp, effort)?;
        round(&mut suggestion.multipliers, self.1);
        Ok((basis, suggestion))
    }
}
