//! Safe bounds, after Neumaier and Shcherbina: any multipliers of the rows give a true bound.
//! They are rounded to binary fractions first, and all the rest is exact.

use crate::problem::ilp::Matrix;
use crate::problem::ilp::PricedSum;
use crate::problem::ilp::{Decision, Domains};

/// Every sum stays below 2 to this power, which leaves room in 128 bits.
const BITS: i32 = 120;
/// The most bits after the point.
const MAX_PLACES: i32 = 62;

/// Rows with their multipliers. Those that are not positive count as 0.
pub type Multipliers = Vec<(u32, f64)>;

/// What no solution within some domains beats. Its numbers have `places` bits after the point.
pub struct Bound {
    places: i32,
    total: i128,
    /// For each free variable, what the bound credits for setting it to 1.
    reduced_scores: Vec<(usize, i128)>,
    /// Whether the objective is part of the sum, and whether the rows are.
    has_objective: bool,
    has_rows: bool,
}

impl Bound {
    pub fn new(matrix: &Matrix, domains: &Domains, multipliers: &Multipliers) -> Bound {
        Bound::of_sum(&matrix.scores, matrix.constant, matrix, domains, multipliers)
    }

    /// The lowest bound, if the rows so multiplied add up to something that no solution obeys (Farkas).
    pub fn refutation(
        matrix: &Matrix,
        domains: &Domains,
        multipliers: &Multipliers,
    ) -> Option<Bound> {
        let sum = Bound::of_sum(&vec![0; matrix.scores.len()], 0, matrix, domains, multipliers);
        (sum.total < 0).then_some(Bound { total: i128::MIN, has_objective: false, ..sum })
    }

    fn of_sum(
        scores: &[i64],
        constant: i64,
        matrix: &Matrix,
        domains: &Domains,
        multipliers: &Multipliers,
    ) -> Bound {
        let used = || multipliers.iter().filter(|&&(_, multiplier)| multiplier > 0.0);
        // A limit that a search has lowered is no larger than its row's size.
        let of_rows =
            used().map(|&(row, multiplier)| 2.0 * multiplier * matrix.sizes[row as usize]);
        let of_scores = scores.iter().chain([&constant]).map(|score| score.abs() as f64);
        let size = 1.0 + of_rows.chain(of_scores).sum::<f64>();
        if size >= 2_f64.powi(BITS) {
            return Bound {
                has_rows: false,
                ..Bound::of_sum(scores, constant, matrix, domains, &Vec::new())
            };
        }
        let places = (BITS - size.log2().ceil() as i32).clamp(0, MAX_PLACES);

        let reduced = scores.iter().map(|&by| i128::from(by) << places).collect();
        let mut sum = PricedSum { total: i128::from(constant) << places, reduced };
        let one = 2_f64.powi(places);
        for &(row, multiplier) in used() {
            let row = row as usize;
            sum.charge(&matrix.rows[row], domains.limit(row), (multiplier * one) as i128);
        }
        let PricedSum { mut total, reduced } = sum;
        let mut reduced_scores = Vec::with_capacity(reduced.len());
        for (variable, score) in reduced.into_iter().enumerate() {
            match domains.value(variable) {
                Some(is_set) => total += if is_set { score } else { 0 },
                None => {
                    total += score.max(0);
                    reduced_scores.push((variable, score));
                }
            }
        }
        Bound { places, total, reduced_scores, has_objective: true, has_rows: true }
    }

    /// Scores are whole, so the bound is rounded down.
    pub fn whole(&self) -> i64 {
        (self.total >> self.places).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// With its fraction, for choices that prove nothing.
    pub fn roughly(&self) -> f64 {
        self.total as f64 / 2_f64.powi(self.places)
    }

    /// Whether it ends a node, or fixes a variable.
    pub fn is_of_use(&self, to_beat: i64) -> bool {
        self.whole() <= to_beat || self.forced(to_beat).next().is_some()
    }

    /// The whole factors of the objective and of the rows in the sum that `multipliers` have given.
    pub fn factors(&self, multipliers: &Multipliers) -> (i128, Vec<(usize, i128)>) {
        let one = 2_f64.powi(self.places);
        let scale = i128::from(self.has_objective) << self.places;
        let rows = multipliers.iter().map(|&(row, by)| (row as usize, (by * one) as i128));
        let rows = rows.filter(|&(_, by)| by > 0 && self.has_rows);
        let spare = rows.clone().fold(scale, |all, (_, by)| all | by).trailing_zeros();
        (scale.unbounded_shr(spare), rows.map(|(row, by)| (row, by >> spare)).collect())
    }

    /// The values that every solution has which scores more than `to_beat`. Going against a
    /// variable's reduced score costs that much of the bound.
    pub fn forced(&self, to_beat: i64) -> impl Iterator<Item = Decision> {
        let is_forced =
            move |score: i128| (self.total - score.abs()) >> self.places <= to_beat.into();
        let forced = self.reduced_scores.iter().filter(move |&&(_, score)| is_forced(score));
        forced.map(|&(variable, score)| Decision::Fix(variable, score > 0))
    }
}
