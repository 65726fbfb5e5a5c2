//! An ILP with every row as `terms <= limit`, by rows and by columns.

use super::MAX_VARIABLES;
use super::domains::Domains;
use crate::ilp::{Comparison, Ilp};

/// Larger factors are beyond a tableau in single precision.
const MAX_FACTOR: i64 = 10_000;
/// Up to this, limits keep the sums of [`Domains`] within 32 bits, and the constant keeps [`MARGIN`].
const MAX_CONSTANT: i64 = 1 << 30;
const MAX_NONZEROS: usize = 200_000;

/// Far more than the rounding error of [`Matrix::bound`], and far less than a point of score.
pub const MARGIN: f64 = 1e-3;

pub struct Matrix {
    pub rows: Vec<Vec<(u32, i32)>>,
    pub limits: Vec<i32>,
    pub columns: Vec<Vec<(u32, i32)>>,
    pub scores: Vec<f64>,
    pub constant: f64,
}

impl Matrix {
    /// `None` if the ILP is too large, or its numbers are.
    pub fn new(ilp: &Ilp) -> Option<Matrix> {
        let mut terms = ilp.rows().flat_map(|row| row.terms).chain(&ilp.objective.terms);
        let mut constants = ilp.rows().map(|row| row.limit).chain([ilp.objective.constant]);
        if ilp.variables > MAX_VARIABLES
            || ilp.nonzeros() > MAX_NONZEROS
            || terms.any(|&(_, factor)| factor.abs() > MAX_FACTOR)
            || constants.any(|constant| constant.abs() > MAX_CONSTANT)
        {
            return None;
        }
        let (mut rows, mut limits) = (Vec::<Vec<_>>::new(), Vec::new());
        let mut columns = vec![Vec::new(); ilp.variables];
        for row in ilp.rows() {
            let signs: &[i32] = match row.comparison {
                Comparison::AtMost => &[1],
                Comparison::AtLeast => &[-1],
                Comparison::Equal => &[1, -1],
            };
            for sign in signs {
                let terms: Vec<_> =
                    row.terms.iter().map(|&(variable, by)| (variable, sign * by as i32)).collect();
                terms.iter().for_each(|&(variable, by)| {
                    columns[variable as usize].push((rows.len() as u32, by))
                });
                limits.push(sign * row.limit as i32);
                rows.push(terms);
            }
        }
        let mut scores = vec![0.0; ilp.variables];
        ilp.objective
            .terms
            .iter()
            .for_each(|&(variable, by)| scores[variable as usize] = by as f64);
        Some(Matrix { rows, limits, columns, scores, constant: ilp.objective.constant as f64 })
    }

    /// What no solution within `domains` beats, given any multipliers of rows.
    /// With it comes each free variable's reduced score: what that bound credits for setting it to 1.
    pub fn bound(&self, multipliers: &[(u32, f32)], domains: &Domains) -> (f64, Vec<(usize, f64)>) {
        let (mut bound, mut reduced) = (self.constant, self.scores.clone());
        let mut magnitude = 0.0;
        for &(row, multiplier) in multipliers.iter().filter(|&&(_, multiplier)| multiplier > 0.0) {
            let (row, multiplier) = (row as usize, f64::from(multiplier));
            bound += multiplier * f64::from(self.limits[row]);
            for &(variable, by) in &self.rows[row] {
                reduced[variable as usize] -= multiplier * f64::from(by);
                magnitude += multiplier * f64::from(by.abs());
            }
        }
        // Huge multipliers would outgrow the margin, and so prove nothing.
        if !(0.0..1e8).contains(&magnitude) {
            return self.bound(&[], domains);
        }
        let mut free = Vec::with_capacity(reduced.len());
        for (variable, score) in reduced.into_iter().enumerate() {
            match domains.value(variable) {
                Some(is_set) => bound += if is_set { score } else { 0.0 },
                None => {
                    bound += score.max(0.0);
                    free.push((variable, score));
                }
            }
        }
        (bound, free)
    }
}
