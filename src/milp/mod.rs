//! A user's own mixed-integer linear program, in exact numbers.

mod file;

use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::expr::{decimal, plain_number};
use crate::model::{Number, Sense, whole};

/// A mixed-integer linear program that someone else has written, for a [`Grader`](crate::Grader).
#[derive(Clone, Debug)]
pub struct LinearProgram {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) sense: Sense,
    /// The constant of the objective.
    pub(crate) offset: Number,
}

/// The numbers between two ends, either of which may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interval {
    pub lower: Option<Number>,
    pub upper: Option<Number>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub bounds: Interval,
    pub is_integer: bool,
    /// Its factor in the objective.
    pub cost: Number,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    pub name: String,
    /// Each column once, with a factor that is not 0.
    pub terms: Vec<(usize, Number)>,
    pub limits: Interval,
}

impl Interval {
    pub fn between(lower: Number, upper: Number) -> Interval {
        Interval { lower: Some(lower), upper: Some(upper) }
    }

    pub fn binary() -> Interval {
        Interval::between(whole(0), whole(1))
    }

    pub fn contains(&self, value: &Number) -> bool {
        self.lower.iter().all(|lower| lower <= value)
            && self.upper.iter().all(|upper| value <= upper)
    }

    pub fn is_within(&self, other: &Interval) -> bool {
        self.intersection(other) == *self
    }

    pub fn ends(&self) -> Option<(&Number, &Number)> {
        self.lower.as_ref().zip(self.upper.as_ref())
    }

    /// The least that `by` times a value within it can be.
    pub fn least_times(&self, by: &Number) -> Option<Number> {
        if by.is_positive() { &self.lower } else { &self.upper }.as_ref().map(|end| end * by)
    }

    pub fn most_times(&self, by: &Number) -> Option<Number> {
        self.least_times(&-by).map(|least| -least)
    }

    pub fn intersection(&self, other: &Interval) -> Interval {
        let lower = self.lower.iter().chain(&other.lower).max().cloned();
        Interval { lower, upper: self.upper.iter().chain(&other.upper).min().cloned() }
    }

    /// From its first whole number to its last.
    pub fn rounded(&self) -> Interval {
        let lower = self.lower.as_ref().map(Number::ceil);
        Interval { lower, upper: self.upper.as_ref().map(Number::floor) }
    }

    /// `sum` set between the ends: `x + y <= 1`.
    pub fn around(&self, sum: &str) -> String {
        match (self.lower.as_ref().map(decimal), self.upper.as_ref().map(decimal)) {
            (Some(lower), Some(upper)) if lower == upper => format!("{sum} = {upper}"),
            (Some(lower), Some(upper)) => format!("{lower} <= {sum} <= {upper}"),
            (Some(lower), None) => format!("{sum} >= {lower}"),
            (None, Some(upper)) => format!("{sum} <= {upper}"),
            (None, None) => format!("{sum} is free"),
        }
    }
}

impl LinearProgram {
    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// 1 if it maximises, and otherwise -1.
    pub(crate) fn sign(&self) -> Number {
        whole(if self.sense == Sense::Maximize { 1 } else { -1 })
    }

    /// As an LP file has it, with a gap in a long sum.
    pub(crate) fn written(&self, Constraint { name, terms, limits }: &Constraint) -> String {
        const MOST_TERMS: usize = 10;
        let gap = if terms.len() > MOST_TERMS { 3..terms.len() - 1 } else { 0..0 };
        let mut sum = String::new();
        for (place, (column, by)) in terms.iter().enumerate() {
            if place == gap.start && !gap.is_empty() {
                sum += " + ...";
            } else if !gap.contains(&place) {
                let size = if by.abs().is_one() { String::new() } else { decimal(&by.abs()) + " " };
                let sign = if by.is_negative() { '-' } else { '+' };
                sum += &format!(" {sign} {size}{}", self.columns[*column].name);
            }
        }
        let sum = sum.strip_prefix(" + ").unwrap_or(sum.trim_start());
        format!("{name}: {}", limits.around(if sum.is_empty() { "0" } else { sum }))
    }
}

/// The number that a file means by `value`; `None` if that is not finite. A long decimal that is a
/// simple fraction to eleven digits, such as `0.333333333333`, is that fraction.
fn meant(value: f64) -> Option<Number> {
    const LARGEST_DENOMINATOR: u32 = 10_000;
    let binary = Number::from_float(value)?;
    if binary.is_integer() {
        return Some(binary);
    }
    let is_near =
        |by: &f64| ((value * by).round() / by - value).abs() <= (1e-11 * value.abs()).min(1e-9);
    let simple = (1..=LARGEST_DENOMINATOR).map(f64::from).find(is_near);
    let simple =
        simple.and_then(|by| Some(whole((value * by).round().to_i64()?) / whole(by as u32)));
    let simple = simple.filter(|number| !number.is_zero());
    simple.or_else(|| plain_number(&value.to_string())).or(Some(binary))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact_and_long_ones_may_be_fractions() {
        for (value, above, below) in [
            (0.1, 1_i64, 10_i64),
            (-0.333333333333, -1, 3),
            (0.1 + 0.2, 3, 10),
            (0.333333, 333_333, 1_000_000),
            (1.000001, 1_000_001, 1_000_000),
            (100_000_000_000.5, 200_000_000_001, 2),
            (1e-10, 1, 10_000_000_000),
        ] {
            assert_eq!(meant(value), Some(whole(above) / whole(below)), "{value}");
        }
        assert_eq!(meant(f64::INFINITY), None);
    }
}
