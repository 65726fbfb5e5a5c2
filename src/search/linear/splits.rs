//! Sums to branch on where large factors are nearly multiples of one number.
//!
//! With weights close to 10,000, the LP fills a limit of 25,000 with two and a half pieces, and
//! fixing one variable after another hardly changes that. Asking whether there are at most two
//! pieces or at least three settles it. Such knapsacks are known as decomposable.

use crate::problem::ilp::{Ilp, Variable};
use crate::problem::ilp::{Matrix, Terms};

/// Factors up to this need no such help.
const SMALL: i64 = 100;
/// The most units in the largest factor.
const MAX_UNITS: i64 = 64;
/// Each factor must lie within one part in this many of a unit from a multiple of it.
const CLOSENESS: i64 = 8;

/// Adds the coarse sums of the objective and of each row of `ilp`.
pub fn add_splits(matrix: &mut Matrix, ilp: &Ilp) {
    let sums = [&ilp.objective.terms[..]].into_iter().chain(ilp.rows().map(|row| row.terms));
    let mut known = rustc_hash::FxHashSet::default();
    for sum in sums.flat_map(coarse_sums) {
        if sum.len() > 1 && known.insert(sum.clone()) {
            matrix.push_split(sum);
        }
    }
}

/// `terms` counted in a coarse unit, then what is left of them in a finer one, and so on.
/// The first factor of each is positive.
fn coarse_sums(terms: &[(Variable, i64)]) -> Vec<Terms> {
    let largest = terms.iter().map(|term| term.1.abs()).max().unwrap_or(0);
    let units = |by: i64, unit: i64| (2 * by + unit).div_euclid(2 * unit);
    let rest = |by: i64, unit: i64| by - unit * units(by, unit);
    let fits = |&unit: &i64| terms.iter().all(|term| CLOSENESS * rest(term.1, unit).abs() <= unit);
    let candidates = (1..=MAX_UNITS).map(|count| largest / count);
    let Some(unit) = candidates.take_while(|&unit| unit > SMALL).find(fits) else {
        return Vec::new();
    };
    let mapped = |part: &dyn Fn(i64) -> i64| -> Terms {
        terms.iter().map(|term| (term.0, part(term.1))).filter(|term| term.1 != 0).collect()
    };
    let sign = mapped(&|by| units(by, unit))[0].1.signum();
    [vec![mapped(&|by| sign * units(by, unit))], coarse_sums(&mapped(&|by| rest(by, unit)))]
        .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coarse(factors: &[i64]) -> Vec<Terms> {
        coarse_sums(&(0..).zip(factors.iter().copied()).collect::<Terms>())
    }

    #[test]
    fn factors_are_counted_in_the_unit_that_they_are_close_to() {
        assert_eq!(coarse(&[-9_995, -10_000, -9_990]), [[(0, 1), (1, 1), (2, 1)]]);
        assert_eq!(coarse(&[20_003, 3, -29_998]), [[(0, 2), (2, -3)]]);
        assert_eq!(coarse(&[1_000_000, 1_000, 1]), [[(0, 1)], [(1, 1)]]);
        assert!(coarse(&[100, 99, 98]).is_empty());
    }
}
