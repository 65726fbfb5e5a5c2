//! A bound that a reader can check by adding up rows. HiGHS only suggests the multipliers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, Zero};

use crate::ask::relaxation::Lp;
use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Number, whole};
use crate::problem::compile::Compiled;
use crate::problem::ilp::PricedSum;
use crate::problem::ilp::{Comparison, Family, Ilp, Row, Sum, Variable};
use crate::search::solver::Relaxation;

/// Multipliers with a larger common denominator are rounded to decimals.
const LARGEST_DENOMINATOR: u64 = 1_000;

/// `constant + the sum of multiplier * limit over rows + the sum of multipliers over bounds = total`,
/// and no solution of the LP is better than `total`. All numbers are in the model's terms.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// Each row's family and place in it, with its multiplier, which is not 0.
    pub rows: Vec<((usize, usize), Number)>,
    /// The multiplier of `x <= 1`, for each variable that the rows leave short.
    pub bounds: Vec<(Variable, Number)>,
    /// The objective's constant.
    pub constant: Number,
    pub total: Number,
}

impl Certificate {
    /// A proof that no solution scores more than `best`, if the duals of `lp` give one.
    /// Scores are whole, so a total short of `best + 1` is enough.
    pub fn find(compiled: &Compiled, lp: &Relaxation, best: i64) -> Result<Option<Certificate>> {
        if lp.score > best as f64 + 1.0 - 1e-7 {
            return Ok(None);
        }
        let objective = compiled.objective();
        for denominator in denominators(&lp.duals) {
            let certificate = Certificate::rounded(compiled, &lp.duals, denominator);
            let score = objective.score(&certificate.total);
            if score < best {
                return Err(Error::Fault("a checked board breaks a row of the ILP".into()));
            }
            if score == best {
                return Ok(Some(certificate));
            }
        }
        Ok(None)
    }

    /// Whole multiples of rows whose left sides add up to no less than 0, and whose right sides to
    /// less (Farkas). The LP must be infeasible.
    pub fn contradiction(ilp: &Ilp, options: &Options) -> Result<Option<Certificate>> {
        // With every limit times one more variable, the duals say why that cannot reach 1.
        let share = ilp.variables as Variable;
        let mut rows = Family::new("scaled");
        for row in ilp.rows() {
            let mut terms = row.terms.to_vec();
            if row.limit() != 0 {
                terms.push((share, -row.limit()));
            }
            rows.push(Row::new(&terms, row.comparison(), 0));
        }
        let scaled =
            Ilp { variables: ilp.variables + 1, objective: Sum::of([share]), families: vec![rows] };
        let Lp::Solved { optimum, .. } = Lp::new(&scaled, (whole(0), whole(1)), options)? else {
            return Ok(None);
        };
        let mut sums =
            denominators(&optimum.duals).map(|by| Certificate::added(ilp, &[], &optimum.duals, by));
        Ok(sums.find(|sum| sum.total.is_negative()).map(|sum| {
            let multipliers =
                sum.rows.iter().map(|row| &row.1).chain(sum.bounds.iter().map(|bound| &bound.1));
            let common = multipliers.fold(BigInt::zero(), |common, by| common.gcd(by.numer()));
            sum.times(&whole(common).recip())
        }))
    }

    fn times(mut self, factor: &Number) -> Certificate {
        let rows = self.rows.iter_mut().map(|row| &mut row.1);
        let bounds = self.bounds.iter_mut().map(|bound| &mut bound.1);
        for number in rows.chain(bounds).chain([&mut self.total]) {
            *number *= factor;
        }
        self
    }

    /// From `duals` rounded to multiples of `1 / denominator`. It is valid whatever they are.
    pub(super) fn rounded(compiled: &Compiled, duals: &[f64], denominator: u64) -> Certificate {
        let ilp = &compiled.ilp;
        let objective = compiled.objective();
        let sum = Certificate::added(ilp, &ilp.objective.terms, duals, denominator);
        let sum = sum.times(&(&objective.unit / whole(denominator)));
        let constant = objective.value(ilp.objective.constant);
        Certificate { total: &constant + &sum.total, constant, ..sum }
    }

    /// The same for any `scores`, with all numbers times `denominator`.
    fn added(
        ilp: &Ilp,
        scores: &[(Variable, i64)],
        duals: &[f64],
        denominator: u64,
    ) -> Certificate {
        let mut shortfalls = vec![BigInt::zero(); ilp.variables];
        for &(variable, factor) in scores {
            shortfalls[variable as usize] += BigInt::from(factor) * denominator;
        }

        let mut rows = Vec::new();
        let mut sum = PricedSum { total: BigInt::zero(), reduced: shortfalls };
        let numbered = ilp.families.iter().enumerate().flat_map(|(family, rows)| {
            rows.rows().enumerate().map(move |(place, row)| ((family, place), row))
        });
        for ((id, row), dual) in numbered.zip(duals) {
            let steps = BigInt::from_f64((dual * denominator as f64).round()).unwrap_or_default();
            let is_usable = match row.comparison() {
                Comparison::AtMost => steps.is_positive(),
                Comparison::Equal => !steps.is_zero(),
                Comparison::AtLeast => steps.is_negative(),
            };
            if is_usable {
                sum.charge(row.terms, row.limit(), steps.clone());
                rows.push((id, whole(steps)));
            }
        }

        let PricedSum { mut total, reduced: shortfalls } = sum;
        let mut bounds = Vec::new();
        for (variable, shortfall) in (0..).zip(shortfalls).filter(|(_, short)| short.is_positive())
        {
            total += &shortfall;
            bounds.push((variable, whole(shortfall)));
        }
        Certificate { rows, bounds, total: whole(total), constant: whole(0) }
    }
}

/// The denominators to try for these multipliers, the simplest first.
fn denominators(duals: &[f64]) -> impl Iterator<Item = u64> {
    common_denominator(duals).into_iter().chain((0..=9).map(|places| 10_u64.pow(places)))
}

/// The least small denominator of which all `values` are multiples, within rounding.
fn common_denominator(values: &[f64]) -> Option<u64> {
    values.iter().try_fold(1_u64, |common, value| {
        let fits = |by: &u64| ((value * *by as f64).round() / *by as f64 - value).abs() < 1e-8;
        let own = (1..=LARGEST_DENOMINATOR).find(fits)?;
        Some(common.lcm(&own)).filter(|&common| common <= LARGEST_DENOMINATOR)
    })
}
