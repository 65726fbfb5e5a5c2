//! Cuts, made in whole numbers so that they hold whatever the multipliers are, and which are worth adding.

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
/// A cut must pass the LP's solution by this much.
pub const LEAST_DEPTH: f64 = 1e-3;
/// The cuts of one round have at most so many terms for each variable of the ILP.
const TERMS_PER_VARIABLE: usize = 4;
const MAX_ROUNDS: usize = 50;
/// Cutting ends when so many rounds together close less than this share of the gap.
const PATIENCE: usize = 3;
const LEAST_GAIN: f64 = 0.02;

/// A row `terms <= limit` that every solution obeys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub terms: Terms,
    pub limit: i64,
    /// The rows that it is made from.
    pub sources: Vec<usize>,
}

/// The bound before each round of cuts.
#[derive(Default)]
pub struct Gains(Vec<f64>);

impl Gains {
    /// Notes the present `bound`, and tells whether the last rounds have gained enough to go on.
    pub fn are_worth_a_round(&mut self, bound: f64, to_beat: i64) -> bool {
        let least_gain = LEAST_GAIN * (bound - to_beat as f64);
        let earlier = self.0.iter().nth_back(PATIENCE - 1);
        let is_slow = earlier.is_some_and(|earlier| earlier - bound < least_gain);
        self.0.push(bound);
        !is_slow && self.0.len() <= MAX_ROUNDS
    }

    /// The share of the gap that all rounds have closed.
    pub fn share(&self, to_beat: i64) -> f64 {
        let [first, .., last] = self.0[..] else { return 0.0 };
        (first - last) / (first - to_beat as f64)
    }
}

/// Those of `cuts` that pass `values` farthest, as many as one round may add.
pub fn deepest(cuts: impl IntoIterator<Item = Cut>, values: &[f64]) -> Vec<Cut> {
    let mut ranked = Vec::new();
    for cut in cuts {
        let total: f64 = cut.terms.iter().map(|&(v, by)| by as f64 * values[v as usize]).sum();
        let length = cut.terms.iter().map(|term| (term.1 as f64).powi(2)).sum::<f64>().sqrt();
        let depth = (total - cut.limit as f64) / length;
        if depth > LEAST_DEPTH {
            ranked.push((depth, cut));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    ranked.dedup_by(|(_, a), (_, b)| a.terms == b.terms && a.limit == b.limit);
    let mut room = TERMS_PER_VARIABLE * values.len();
    let fits = |cut: &Cut| room.checked_sub(cut.terms.len()).map(|left| room = left).is_some();
    ranked.into_iter().map(|(_, cut)| cut).filter(fits).collect()
}

/// Half the sum of the rows `sources`, rounded down. A variable near 1 in `values` counts down from there.
pub fn half_cut(matrix: &Matrix, sources: Vec<usize>, values: &[f64]) -> Cut {
    let is_flipped = |variable: Variable| values[variable as usize] > 0.5;
    let mut sum = Inequality::default();
    for &row in &sources {
        sum.add(matrix, row, 1);
    }
    sum.flip(is_flipped);
    let mut half = sum.mapped(|number| number.div_euclid(2));
    half.flip(is_flipped);
    half.into_cut(sources)
}

/// Gomory's mixed-integer cut. If `multipliers` add the rows up to a row of the simplex tableau
/// whose variable is not whole among `values`, then `values` break it.
pub fn gomory_cut(matrix: &Matrix, multipliers: &Multipliers, values: &[f64]) -> Option<Cut> {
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
    Some(cut.into_cut(multipliers.iter().map(|&(row, _)| row as usize).collect()))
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

    fn into_cut(self, sources: Vec<usize>) -> Cut {
        let mut terms: Terms = self.factors.into_iter().map(|(v, by)| (v, by as i64)).collect();
        terms.retain(|term| term.1 != 0);
        terms.sort_unstable();
        let reach: i64 = terms.iter().map(|term| term.1.abs()).sum();
        Cut { terms, limit: self.limit.clamp((-reach - 1).into(), reach.into()) as i64, sources }
    }
}
