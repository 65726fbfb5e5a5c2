//! Rounds of cuts at the root. On a large board the LP is fractional in many places that have little
//! to do with each other, and a search alone would try every combination of their cases.

use super::sparse::Sparse;
use crate::error::Result;
use crate::ilp::Variable;
use crate::search::contest::NOTHING;
use crate::search::linear::{Bound, Domains, Judge, Matrix, Suggestion, Terms, gomory_cut};

const MAX_ROUNDS: usize = 50;
const TRIED_PER_ROUND: usize = 500;
/// The cuts of one round have at most so many terms for each variable of the ILP.
const TERMS_PER_VARIABLE: usize = 4;
/// Cutting ends when so many rounds together close less than this share of the gap.
const PATIENCE: usize = 3;
const LEAST_GAIN: f64 = 0.02;
/// A cut must pass the LP's solution by this much, and is dropped once it is slack by as much.
const LEAST_DEPTH: f64 = 1e-3;

/// Posts the bound of the LP, and gives it with the LP's solution; `None` if that leaves no gap.
pub fn solve_root(
    simplex: &mut Sparse,
    matrix: &Matrix,
    pivots: usize,
    judge: &dyn Judge,
) -> Result<Option<(f64, Vec<f64>)>> {
    let Some(domains) = &Domains::new(matrix) else { return judge.bound(NOTHING).map(|()| None) };
    let Suggestion { values, multipliers, is_ray } =
        simplex.solve_fully(matrix, domains, pivots)?;
    if is_ray && Bound::refutes(matrix, domains, &multipliers) {
        return judge.bound(NOTHING).map(|()| None);
    }
    let bound = Bound::new(matrix, domains, &multipliers);
    judge.bound(bound.whole())?;
    Ok((!is_ray && bound.whole() > judge.to_beat()).then(|| (bound.roughly(), values)))
}

/// Adds cuts to the matrix, for as long as they narrow the gap.
pub fn add_cuts(simplex: &mut Sparse, matrix: &mut Matrix, judge: &dyn Judge) -> Result<()> {
    let (first_cut, mut bounds) = (matrix.rows.len(), Vec::<f64>::new());
    while let Some((bound, values)) = solve_root(simplex, matrix, usize::MAX, judge)? {
        let least_gain = LEAST_GAIN * (bound - judge.to_beat() as f64);
        let is_slow =
            bounds.iter().nth_back(PATIENCE - 1).is_some_and(|old| old - bound < least_gain);
        let is_over = is_slow || bounds.len() == MAX_ROUNDS;
        let cuts = if is_over { Vec::new() } else { deepest_cuts(simplex, matrix, &values)? };
        bounds.push(bound);

        let is_tight = |row| matrix.total(row, &values) > matrix.limits[row] as f64 - LEAST_DEPTH;
        let kept: Vec<bool> = (first_cut..matrix.rows.len()).map(is_tight).collect();
        simplex.retain_rows(matrix, first_cut, &kept)?;
        if cuts.is_empty() {
            break;
        }
        cuts.into_iter().for_each(|(terms, limit)| matrix.push(terms, limit));
        simplex.add_new_rows(matrix)?;
    }
    Ok(())
}

/// The cuts that pass `values` farthest, from the tableau's rows for the least whole variables.
fn deepest_cuts(simplex: &Sparse, matrix: &Matrix, values: &[f64]) -> Result<Vec<(Terms, i64)>> {
    let from_half = |variable: Variable| (values[variable as usize] - 0.5).abs();
    let mut basis = simplex.basis();
    basis.retain(|&(variable, _)| from_half(variable) < 0.495);
    basis.sort_by(|a, b| from_half(a.0).total_cmp(&from_half(b.0)));

    let mut cuts = Vec::new();
    for (_, place) in basis.into_iter().take(TRIED_PER_ROUND) {
        let Some((terms, limit)) = gomory_cut(matrix, &simplex.tableau_row(place)?, values) else {
            continue;
        };
        let total: f64 = terms.iter().map(|&(v, by)| by as f64 * values[v as usize]).sum();
        let length = terms.iter().map(|term| (term.1 as f64).powi(2)).sum::<f64>().sqrt();
        let depth = (total - limit as f64) / length;
        cuts.extend((depth > LEAST_DEPTH).then_some((depth, (terms, limit))));
    }
    cuts.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    cuts.dedup_by(|a, b| a.1 == b.1);
    let mut room = TERMS_PER_VARIABLE * matrix.scores.len();
    let fits = |cut: &(Terms, i64)| room.checked_sub(cut.0.len()).map(|left| room = left).is_some();
    Ok(cuts.into_iter().map(|(_, cut)| cut).filter(fits).collect())
}
