//! Rounds of cuts at the root. On a large board the LP is fractional in many places that have little
//! to do with each other, and a search alone would try every combination of their cases.

use crate::engines::team::Task;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::ilp::Variable;
use crate::problem::ilp::{Domains, Matrix, Terms};
use crate::search::highs::Sparse;
use crate::search::linear::{Bound, Lp, Simplex, Suggestion, gomory_cut};

/// The root is solved in so many pivots at a time, and has a bound after each lot.
const PIVOTS: usize = 500;
const MAX_ROUNDS: usize = 50;
const TRIED_PER_ROUND: usize = 500;
/// The cuts of one round have at most so many terms for each variable of the ILP.
const TERMS_PER_VARIABLE: usize = 4;
/// Cutting ends when so many rounds together close less than this share of the gap.
const PATIENCE: usize = 3;
const LEAST_GAIN: f64 = 0.02;
/// A cut must pass the LP's solution by this much, and is dropped once it is slack by as much.
const LEAST_DEPTH: f64 = 1e-3;

pub struct Rounds {
    first_cut: usize,
    /// The bound before each round.
    bounds: Vec<f64>,
}

impl Rounds {
    pub fn new(matrix: &Matrix) -> Rounds {
        Rounds { first_cut: matrix.rows.len(), bounds: Vec::new() }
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

            let bound = bound.roughly();
            let mut bounds = self.bounds.iter();
            let least_gain = LEAST_GAIN * (bound - task.to_beat() as f64);
            let is_slow = bounds.nth_back(PATIENCE - 1).is_some_and(|old| old - bound < least_gain);
            let is_over = is_slow || self.bounds.len() == MAX_ROUNDS;
            let cuts =
                if is_over { Vec::new() } else { deepest_cuts(simplex, matrix, &values, effort)? };
            self.bounds.push(bound);

            let is_tight =
                |row| matrix.total(row, &values) > matrix.limits[row] as f64 - LEAST_DEPTH;
            let kept: Vec<bool> = (self.first_cut..matrix.rows.len()).map(is_tight).collect();
            simplex.retain_rows(matrix, self.first_cut, &kept)?;
            if cuts.is_empty() {
                return Ok(());
            }
            for (terms, limit) in cuts {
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
) -> Result<Vec<(Terms, i64)>> {
    let from_half = |variable: Variable| (values[variable as usize] - 0.5).abs();
    let mut basis = simplex.basis();
    basis.retain(|&(variable, _)| from_half(variable) < 0.495);
    basis.sort_by(|a, b| from_half(a.0).total_cmp(&from_half(b.0)));

    let mut cuts = Vec::new();
    for (_, place) in basis.into_iter().take(TRIED_PER_ROUND) {
        effort.charge(30 * (matrix.rows.len() + matrix.columns.len()))?;
        let Some((terms, limit)) = gomory_cut(matrix, &simplex.tableau_row(place), values) else {
            continue;
        };
        let total: f64 = terms.iter().map(|&(v, by)| by as f64 * values[v as usize]).sum();
        let length = terms.iter().map(|term| (term.1 as f64).powi(2)).sum::<f64>().sqrt();
        let depth = (total - limit as f64) / length;
        if depth > LEAST_DEPTH {
            cuts.push((depth, (terms, limit)));
        }
    }
    cuts.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    cuts.dedup_by(|a, b| a.1 == b.1);
    let mut room = TERMS_PER_VARIABLE * matrix.scores.len();
    let fits = |cut: &(Terms, i64)| room.checked_sub(cut.0.len()).map(|left| room = left).is_some();
    Ok(cuts.into_iter().map(|(_, cut)| cut).filter(fits).collect())
}
