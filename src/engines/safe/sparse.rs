//! HiGHS's sparse simplex method, kept in step with a search's matrix and domains.

use std::mem::replace;

use crate::control::Control;
use crate::effort::Effort;
use crate::error::Result;
use crate::highs::{Answer, WarmLp};
use crate::ilp::Variable;
use crate::search::linear::{Domains, Lp, Matrix, Multipliers, Simplex, Suggestion};

pub struct Sparse {
    lp: WarmLp,
    /// As HiGHS was last told them.
    values: Vec<Option<bool>>,
    limits: Vec<i64>,
}

impl Sparse {
    pub fn new(matrix: &Matrix, control: &Control) -> Result<Sparse> {
        let (lp, values) = (WarmLp::new(&matrix.scores, control)?, vec![None; matrix.scores.len()]);
        let mut simplex = Sparse { lp, values, limits: Vec::new() };
        simplex.add_new_rows(matrix).map(|()| simplex)
    }

    /// Takes in the rows that have been pushed to `matrix`.
    pub fn add_new_rows(&mut self, matrix: &Matrix) -> Result<()> {
        let first = self.limits.len();
        self.limits.extend(&matrix.limits[first..]);
        let rows = matrix.rows[first..].iter().map(Vec::as_slice);
        self.lp.add_rows(rows.zip(matrix.limits[first..].iter().copied()))
    }

    /// Removes the rows from `first` on that are not `kept`, here and from `matrix`.
    pub fn retain_rows(&mut self, matrix: &mut Matrix, first: usize, kept: &[bool]) -> Result<()> {
        for ((terms, limit), _) in matrix.split_off(first).zip(kept).filter(|&(_, &kept)| kept) {
            matrix.push(terms, limit);
        }
        self.limits.truncate(first);
        self.limits.extend(&matrix.limits[first..]);
        self.lp.retain_rows(|row| row < first || kept[row - first])
    }

    /// Solves with no cutoff.
    pub fn solve_from_root(
        &mut self,
        matrix: &Matrix,
        domains: &Domains,
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Suggestion> {
        self.suggest(&Lp { matrix, domains, cutoff: f64::NEG_INFINITY, pivots }, effort)
    }

    /// The pivots of the last solve.
    pub fn pivots(&self) -> usize {
        self.lp.pivots()
    }

    /// For each variable in the basis of the last solve, its place there.
    pub fn basis(&self) -> Vec<(Variable, usize)> {
        self.lp.basis()
    }

    /// The multipliers by which the rows add up to the tableau's row for that place.
    pub fn tableau_row(&self, place: usize) -> Result<Multipliers> {
        self.lp.tableau_row(place).map(by_row)
    }

    fn suggest(
        &mut self,
        Lp { matrix, domains, cutoff, pivots }: &Lp,
        effort: &mut Effort,
    ) -> Result<Suggestion> {
        let mut changes = Vec::new();
        for (variable, value) in (0..).zip(&mut self.values) {
            let wanted = domains.value(variable as usize);
            changes.extend((replace(value, wanted) != wanted).then_some((variable, wanted)));
        }
        self.lp.set_values(&changes)?;
        for row in matrix.splits.iter().flat_map(|&row| [row, row + 1]) {
            if replace(&mut self.limits[row], domains.limit(row)) != domains.limit(row) {
                self.lp.set_limit(row, domains.limit(row))?;
            }
        }
        let unknown = || vec![0.5; matrix.scores.len()];
        let (values, multipliers, is_ray) =
            match self.lp.solve(cutoff - 0.5 - matrix.constant as f64, *pivots)? {
                Answer::Vertex { values, multipliers } => (values, multipliers, false),
                Answer::Infeasible { multipliers } => (unknown(), multipliers, true),
                Answer::Nothing => (unknown(), Vec::new(), false),
            };
        let size = matrix.rows.len() + matrix.columns.len();
        effort.charge(50_000 + 200 * size + self.pivots() * (5_000 + 10 * size))?;
        Ok(Suggestion { values, multipliers: by_row(multipliers), is_ray })
    }
}

fn by_row(multipliers: Vec<f64>) -> Multipliers {
    (0..).zip(multipliers).filter(|&(_, multiplier)| multiplier != 0.0).collect()
}

impl Simplex for Sparse {
    /// HiGHS goes on from the last LP, whichever that was.
    type Basis = ();
    const TOLERANCE: f64 = 1e-7;

    fn first_basis(&self, _: &Matrix) {}

    fn bytes(_: &()) -> usize {
        0
    }

    fn solve(&mut self, _: &(), lp: &Lp, effort: &mut Effort) -> Result<((), Suggestion)> {
        Ok(((), self.suggest(lp, effort)?))
    }
}
