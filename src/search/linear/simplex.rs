//! What the search asks of a simplex method. It believes none of the answers.

use super::bound::Multipliers;
use super::domains::Domains;
use super::matrix::Matrix;
use crate::error::Result;
use crate::search::effort::Effort;

pub trait Simplex {
    /// What a node keeps, so that the LPs of its children start from its own.
    type Basis;
    /// A value that is closer than this to a whole number counts as whole.
    const TOLERANCE: f64;

    fn first_basis(&self, matrix: &Matrix) -> Self::Basis;

    fn bytes(basis: &Self::Basis) -> usize;

    fn solve(
        &mut self,
        from: &Self::Basis,
        lp: &Lp,
        effort: &mut Effort,
    ) -> Result<(Self::Basis, Suggestion)>;
}

/// The relaxation of one node.
pub struct Lp<'a> {
    pub matrix: &'a Matrix,
    pub domains: &'a Domains,
    /// The method may stop once the score is well below this.
    pub cutoff: f64,
    /// It stops after so many pivots.
    pub pivots: usize,
}

/// Where a simplex method stopped.
pub struct Suggestion {
    /// One for each variable. Those of fixed variables do not matter.
    pub values: Vec<f64>,
    pub multipliers: Multipliers,
    /// Whether the multipliers are meant to show that there is no solution, and not a bound.
    pub is_ray: bool,
}
