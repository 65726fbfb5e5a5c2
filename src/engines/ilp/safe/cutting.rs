//! Rounds of cuts at the root. On a large board the LP is fractional in many places that have little
//! to do with each other, and a search alone would try every combination of their cases.

use crate::engines::team::Task;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::ilp::Variable;
use crate::problem::ilp::{Domains, Matrix};
use crate::search::highs::Sparse;
use crate::search::linear::{Bound, Lp, Simplex, Suggestion};
use crate::search::linear::{Cut, Gains, LEAST_DEPTH, deepest, gomory_cut};

/// The root is solved in so many pivots at a time, and has a bound after each lot.
const PIVOTS: usize = 500;
const TRIED_PER_ROUND: usize = 500;

pub struct Rounds {
    first_cut: usize,
    gains: Gains,
}

impl Rounds {
    pub fn new(matrix: &Matrix) -> Rounds {
        Rounds { first_cut: matrix.rows.len(), gains: Gains::default() }
    }

    /// Posts the LP's bounds, and adds cuts for as long as they narrow the gap.
    pub fn cut(
        &mut self,
        matrix: &mut Matrix,
        simplex: &mut Sparse,
        task: Task,
        effort: &mut Effort,
    ) -> Attempt<()> {
        loop {
            effort.spend(0)?;
            let Some(domains) = &Domains::new(matrix) else { return Ok(task.close()?) };
            let lp = Lp { matrix, domains, cutoff: f64::NEG_INFINITY, pivots: PIVOTS };
            let (_, Suggestion { values, multipliers, is_ray }) =
                simplex.solve(&(), &lp, effort)?;
            if is_ray && Bound::refutation(matrix, domains, &multipliers).is_some() {
                return Ok(task.close()?);
            }
            let bound = Bound::new(matrix, domains, &multipliers);
            task.tighten(bound.whole().max(task.to_beat()))?;
            if is_ray || bound.whole() <= task.to_beat() {
                return Ok(());
            } else if simplex.pivots() >= PIVOTS {
                continue;
            }

            let goes_on = self.gains.are_worth_a_round(bound.roughly(), task.to_beat());
            let cuts =
                if goes_on { deepest_cuts(simplex, matrix, &values, effort)? } else { Vec::new() };

            let is_tight =
                |row| matrix.total(row, &values) > matrix.limits[row] as f64 - LEAST_DEPTH;
            let kept: Vec<bool> = (self.first_cut..matrix.rows.len()).map(is_tight).collect();
            simplex.retain_rows(matrix, self.first_cut, &kept)?;
            if cuts.is_empty() {
                return Ok(());
            }
            for Cut { terms, limit, .. } in cuts {
                matrix.push(terms, limit);
            }
            simplex.add_new_rows(matrix)?;
        }
    }
}

/// The cuts that pass `values` farthest, from the tableau's rows for the least whole variables.
fn deepest_cuts(
    simplex: &Sparse,
    matrix: &Matrix,
    values: &[f64],
    effort: &mut Effort,
) -> Result<Vec<Cut>> {
    let from_half = |variable: Variable| (values[variable as usize] - 0.5).abs();
    let mut basis = simplex.basis();
    basis.retain(|&(variable, _)| from_half(variable) < 0.495);
    basis.sort_by(|a, b| from_half(a.0).total_cmp(&from_half(b.0)));

    let mut cuts = Vec::new();
    for (_, place) in basis.into_iter().take(TRIED_PER_ROUND) {
        effort.charge(30 * (matrix.rows.len() + matrix.columns.len()))?;
        cuts.extend(gomory_cut(matrix, &simplex.tableau_row(place), values));
    }
    Ok(deepest(cuts, values))
}
