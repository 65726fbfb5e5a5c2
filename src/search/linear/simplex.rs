//! What the search asks of a simplex method. It believes none of the answers.

use super::bound::{Bound, Multipliers};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::Domains;
use crate::problem::ilp::Matrix;
use crate::problem::ilp::{Ilp, Row};
use crate::search::solver::Relaxation;

pub trait Simplex {
    /// What a node keeps, so that the LPs of its children start from its own.
    type Basis;
    /// A value that is closer than this to a whole number counts as whole.
    fn tolerance(&self) -> f64;

    fn first_basis(&self, matrix: &Matrix) -> Self::Basis;

    fn bytes(_basis: &Self::Basis) -> usize {
        0
    }

    /// How dear it seems to move a variable from its value, compared with the others. It guides the branching.
    fn stiffness(_basis: &Self::Basis, _variable: usize) -> f64 {
        1.0
    }

    /// Takes in the rows that `matrix` has gained.
    fn add_new_rows(&mut self, _: &Matrix) -> Result<()> {
        Ok(())
    }

    /// Tells a basis the true bound that its multipliers have given.
    fn correct(_basis: &mut Self::Basis, _bound: f64) {}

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

/// The LP relaxation of `ilp`, whose score is a safe bound. `None` if it is proven infeasible.
pub fn relaxation<S: Simplex>(
    ilp: &Ilp,
    method: impl FnOnce(&Matrix) -> Result<S>,
    control: &Control,
) -> Result<Option<Relaxation>> {
    let matrix = &Matrix::new(ilp);
    let domains = &Domains::open(matrix);
    let mut simplex = method(matrix)?;
    let lp = Lp { matrix, domains, cutoff: f64::NEG_INFINITY, pivots: usize::MAX };
    let (_, Suggestion { values, multipliers, is_ray }) =
        simplex.solve(&simplex.first_basis(matrix), &lp, &mut Effort::unlimited(control))?;
    if domains.is_broken() || is_ray && Bound::refutation(matrix, domains, &multipliers).is_some() {
        return Ok(None);
    }
    // The true multipliers are mostly simple fractions, and then give the exact value.
    let simple =
        multipliers.iter().map(|&(row, by)| (row, (by * 5040.0).round() / 5040.0)).collect();
    let bound = |multipliers| Bound::new(matrix, domains, multipliers).roughly();
    let multipliers = if bound(&simple) <= bound(&multipliers) { &simple } else { &multipliers };
    let score = bound(multipliers);
    let mut sides = vec![0.0; matrix.rows.len()];
    for &(row, by) in multipliers {
        sides[row as usize] = by.max(0.0);
    }
    let mut sides = sides.into_iter();
    let dual = |row: Row| {
        let row = row.constraint();
        let mut side = |limit: Option<i64>| limit.and_then(|_| sides.next()).unwrap_or(0.0);
        -side(row.lower) + side(row.upper)
    };
    Ok(Some(Relaxation { score, values, duals: ilp.rows().map(dual).collect() }))
}
