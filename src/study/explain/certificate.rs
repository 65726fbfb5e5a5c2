//! A bound that a reader can check by adding up rows. HiGHS only suggests the multipliers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, Zero};

use crate::compile::Compiled;
use crate::error::{Error, Result};
use crate::ilp::{Comparison, Variable};
use crate::model::{Number, whole};
use crate::solver::Relaxation;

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
        let objective = &compiled.objective;
        let decimals = (0..=9).map(|places| 10_u64.pow(places));
        for denominator in common_denominator(&lp.duals).into_iter().chain(decimals) {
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

    /// From `duals` rounded to multiples of `1 / denominator`. It is valid whatever they are.
    pub(super) fn rounded(compiled: &Compiled, duals: &[f64], denominator: u64) -> Certificate {
        let (ilp, objective) = (&compiled.ilp, &compiled.objective);
        let in_model_terms = |steps: BigInt| whole(steps) * &objective.unit / whole(denominator);
        let mut shortfalls = vec![BigInt::zero(); ilp.variables];
        for &(variable, factor) in &ilp.objective.terms {
            shortfalls[variable as usize] += BigInt::from(factor) * denominator;
        }

        let (mut rows, mut total) = (Vec::new(), BigInt::zero());
        let numbered = ilp.families.iter().enumerate().flat_map(|(family, rows)| {
            rows.rows().enumerate().map(move |(place, row)| ((family, place), row))
        });
        for ((id, row), dual) in numbered.zip(duals) {
            let steps = BigInt::from_f64((dual * denominator as f64).round()).unwrap_or_default();
            let is_usable = match row.comparison {
                Comparison::AtMost => steps.is_positive(),
                Comparison::Equal => !steps.is_zero(),
                Comparison::AtLeast => steps.is_negative(),
            };
            if is_usable {
                row.terms
                    .iter()
                    .for_each(|&(variable, by)| shortfalls[variable as usize] -= &steps * by);
                total += &steps * row.limit;
                rows.push((id, in_model_terms(steps)));
            }
        }

        let mut bounds = Vec::new();
        for (variable, shortfall) in (0..).zip(shortfalls).filter(|(_, short)| short.is_positive())
        {
            total += &shortfall;
            bounds.push((variable, in_model_terms(shortfall)));
        }
        let constant = objective.value(ilp.objective.constant);
        Certificate { rows, bounds, total: &constant + in_model_terms(total), constant }
    }
}

/// The least small denominator of which all `values` are multiples, within rounding.
fn common_denominator(values: &[f64]) -> Option<u64> {
    values.iter().try_fold(1_u64, |common, value| {
        let fits = |by: &u64| ((value * *by as f64).round() / *by as f64 - value).abs() < 1e-8;
        let own = (1..=LARGEST_DENOMINATOR).find(fits)?;
        Some(common.lcm(&own)).filter(|&common| common <= LARGEST_DENOMINATOR)
    })
}
