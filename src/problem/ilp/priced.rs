//! An objective with multiples of rows taken off it. Whatever the multipliers, that gives a true bound.

use std::ops::{AddAssign, Mul, SubAssign};

use super::Variable;

/// No solution scores more than `total` and the `reduced` scores of its variables that are 1.
pub struct PricedSum<T> {
    pub total: T,
    pub reduced: Vec<T>,
}

impl<T: Clone + From<i64> + Mul<Output = T> + AddAssign + SubAssign> PricedSum<T> {
    /// Takes in the row `terms <= limit` at a `price` above 0, or `terms >= limit` at one below 0.
    #[inline]
    pub fn charge(&mut self, terms: &[(Variable, i64)], limit: i64, price: T) {
        for &(variable, by) in terms {
            self.reduced[variable as usize] -= price.clone() * T::from(by);
        }
        self.total += price * T::from(limit);
    }
}
