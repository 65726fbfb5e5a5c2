//! Gomory's mixed-integer cuts, made in whole numbers, so that they hold whatever the multipliers are.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::bound::Multipliers;
use crate::problem::ilp::Variable;
use crate::problem::ilp::{Matrix, Terms};

/// Multipliers become fractions with a multiple of this below the line, which every number up to
/// 16 divides. So the usual ones stay exact, and their cuts get small factors.
const DENOMINATOR: i128 = 720_720;
/// No sum overflows while the multiplied rows' sizes add up to less than this.
const MAX_SIZE: f64 = 1e35;
/// A cut with a larger factor is rounded to a slightly weaker one.
const MAX_FACTOR: i128 = 1 << 20;

/// A row that every solution obeys. If `multipliers` add the rows up to a row of the simplex tableau
/// whose variable is not whole among `values`, then `values` break it.
pub fn gomory_cut(
    matrix: &Matrix,
    multipliers: &Multipliers,
    values: &[f64],
) -> Option<(Terms, i64)> {
    let factors = multipliers.iter().filter_map(|&(row, _)| matrix.rows[row as usize].first());
    let denominator = DENOMINATOR * i128::from(factors.map(|term| term.1.abs()).max()?);
    let scaled =
        multipliers.iter().map(|&(row, by)| (row as usize, (by * denominator as f64).round()));
    let size: f64 = scaled.clone().map(|(row, by)| (1.0 + by.abs()) * matrix.sizes[row]).sum();
    let scaled = (size < MAX_SIZE).then(|| scaled.map(|(row, by)| (row, by as i128)))?;

    // With a whole slack in each row, they add up to an equation. A variable near 1 counts down from there.
    let is_flipped = |variable: Variable| values[variable as usize] > 0.5;
    let mut equation = Inequality::default();
    for (row, by) in scaled.clone() {
        equation.add(matrix, row, by);
    }
    equation.flip(is_flipped);

    // The function of mixed-integer rounding is superadditive, so it keeps the equation as `<=`.
    let remainder = equation.limit.rem_euclid(denominator);
    let rounded = |number: i128| {
        let (whole, rest) = number.div_mod_floor(&denominator);
        whole * (denominator - remainder) + (rest - remainder).max(0)
    };
    let mut cut = equation.mapped(rounded);
    cut.flip(is_flipped);
    for (row, by) in scaled {
        cut.add(matrix, row, -rounded(by));
    }

    // Chvátal's rounding makes the factors small.
    cut.flip(is_flipped);
    let common = cut.factors.values().fold(0, |common, factor| factor.gcd(&common));
    let largest = cut.factors.values().map(|factor| factor.abs()).max().filter(|&by| by > 0)?;
    let divisor = if largest / common <= MAX_FACTOR { common } else { largest / MAX_FACTOR };
    let mut cut = cut.mapped(|number| number.div_euclid(divisor));
    cut.flip(is_flipped);

    let mut terms: Terms = cut.factors.into_iter().map(|(v, by)| (v, by as i64)).collect();
    terms.retain(|term| term.1 != 0);
    terms.sort_unstable();
    let reach: i64 = terms.iter().map(|term| term.1.abs()).sum();
    Some((terms, cut.limit.clamp((-reach - 1).into(), reach.into()) as i64))
}

/// Terms, and what stands on their other side.
#[derive(Default)]
struct Inequality {
    factors: FxHashMap<Variable, i128>,
    limit: i128,
}

impl Inequality {
    fn add(&mut self, matrix: &Matrix, row: usize, times: i128) {
        for &(variable, by) in &matrix.rows[row] {
            *self.factors.entry(variable).or_default() += times * i128::from(by);
        }
        self.limit += times * i128::from(matrix.limits[row]);
    }

    /// Puts `1 - x` in the place of each variable `x` that `is_flipped`.
    fn flip(&mut self, is_flipped: impl Fn(Variable) -> bool) {
        for (_, factor) in self.factors.iter_mut().filter(|&(&variable, _)| is_flipped(variable)) {
            self.limit -= *factor;
            *factor = -*factor;
        }
    }

    fn mapped(mut self, map: impl Fn(i128) -> i128) -> Inequality {
        for factor in self.factors.values_mut() {
            *factor = map(*factor);
        }
        Inequality { limit: map(self.limit), ..self }
    }
}
