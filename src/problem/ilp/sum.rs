//! Linear expressions in binary variables.

use std::ops::{Add, Mul, Not, Sub};

use serde::{Deserialize, Serialize};

use super::Variable;

/// A constant plus whole multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sum {
    pub terms: Vec<(Variable, i64)>,
    pub constant: i64,
}

impl Sum {
    pub fn constant(constant: i64) -> Sum {
        Sum { terms: Vec::new(), constant }
    }

    /// The sum of `variables`.
    pub fn of(variables: impl IntoIterator<Item = Variable>) -> Sum {
        Sum { terms: variables.into_iter().map(|variable| (variable, 1)).collect(), constant: 0 }
    }

    /// Whether this has no terms and is `constant`.
    pub fn is(&self, constant: i64) -> bool {
        self.terms.is_empty() && self.constant == constant
    }

    /// With each variable once, in rising order, and no factor of 0.
    pub fn merged(mut self) -> Sum {
        self.terms.sort_unstable();
        self.terms.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 += if same { next.1 } else { 0 };
            same
        });
        self.terms.retain(|&(_, factor)| factor != 0);
        self
    }

    pub fn value(&self, values: &[bool]) -> i64 {
        let set = self.terms.iter().filter(|(variable, _)| values[*variable as usize]);
        self.constant + set.map(|(_, factor)| factor).sum::<i64>()
    }

    /// The least and the most that this can be, whatever the variables are.
    pub fn extremes(&self) -> (i64, i64) {
        let widen =
            |(least, most), &(_, by): &(Variable, i64)| (least + by.min(0), most + by.max(0));
        self.terms.iter().fold((self.constant, self.constant), widen)
    }
}

impl Add for Sum {
    type Output = Sum;

    fn add(mut self, other: Sum) -> Sum {
        self.terms.extend(other.terms);
        Sum { terms: self.terms, constant: self.constant + other.constant }
    }
}

impl Mul<i64> for Sum {
    type Output = Sum;

    fn mul(mut self, by: i64) -> Sum {
        for (_, factor) in &mut self.terms {
            *factor *= by;
        }
        Sum { terms: self.terms, constant: self.constant * by }
    }
}

impl Sub for Sum {
    type Output = Sum;

    fn sub(self, other: Sum) -> Sum {
        self + other * -1
    }
}

/// `1 - sum`, the negation of a sum that is 0 or 1.
impl Not for Sum {
    type Output = Sum;

    fn not(self) -> Sum {
        Sum::constant(1) - self
    }
}

impl std::iter::Sum for Sum {
    fn sum<I: Iterator<Item = Sum>>(sums: I) -> Sum {
        sums.fold(Sum::default(), Add::add)
    }
}
