//! Exact arithmetic, which is quick as long as the numbers are whole.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use super::{Mistake, Outcome};
use crate::kernel::model::{Number, whole};

/// The most digits above or below the line of a fraction, at any stage of a calculation.
pub const MAX_DIGITS: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "WrittenExact", try_from = "WrittenExact")]
pub enum Exact {
    Whole(i64),
    /// Any number that the first cannot hold.
    Other(Box<Number>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum WrittenExact {
    Whole(i64),
    Other(String),
}

/// What may be done with two numbers, beside adding them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    Floor,
    Ceil,
}

impl Exact {
    pub const ZERO: Exact = Exact::Whole(0);
    pub const ONE: Exact = Exact::Whole(1);

    pub fn number(&self) -> Number {
        match self {
            Exact::Whole(value) => whole(*value),
            Exact::Other(value) => (**value).clone(),
        }
    }

    #[inline]
    pub fn as_whole(&self) -> Option<i64> {
        if let Exact::Whole(value) = self { Some(*value) } else { None }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Exact::Whole(0))
    }

    /// Whether it is within [`MAX_DIGITS`].
    #[inline]
    pub fn is_bounded(&self) -> bool {
        let Exact::Other(value) = self else { return true };
        let fits = |part: &BigInt| {
            part.magnitude().to_u128().is_some_and(|size| size < 10_u128.pow(MAX_DIGITS))
        };
        fits(value.numer()) && fits(value.denom())
    }

    /// By `quick` if both are whole and that gives a value, and otherwise by `slow`.
    #[inline(always)]
    fn combined(
        &self,
        other: &Exact,
        quick: impl Fn(i64, i64) -> Option<i64>,
        slow: fn(Number, Number) -> Number,
    ) -> Exact {
        if let (Exact::Whole(left), Exact::Whole(right)) = (self, other)
            && let Some(value) = quick(*left, *right)
        {
            return Exact::Whole(value);
        }
        self.slowly(other, slow)
    }

    #[cold]
    #[inline(never)]
    fn slowly(&self, other: &Exact, slow: fn(Number, Number) -> Number) -> Exact {
        slow(self.number(), other.number()).into()
    }

    #[inline(always)]
    pub fn plus(&self, other: &Exact) -> Exact {
        self.combined(other, i64::checked_add, |left, right| left + right)
    }

    #[inline(always)]
    pub fn times(&self, other: &Exact) -> Exact {
        self.combined(other, i64::checked_mul, |left, right| left * right)
    }

    #[inline(always)]
    pub fn negated(&self) -> Exact {
        self.times(&Exact::Whole(-1))
    }

    pub fn rounded(self, rounding: Rounding) -> Exact {
        match (self, rounding) {
            (Exact::Other(value), Rounding::Floor) => value.floor().into(),
            (Exact::Other(value), Rounding::Ceil) => value.ceil().into(),
            (whole, _) => whole,
        }
    }

    /// A mistake is placed at `span`.
    pub fn apply(&self, operator: Operator, right: &Exact, span: &Range<usize>) -> Outcome<Exact> {
        let divides_by_zero = match operator {
            Operator::Divide | Operator::Remainder => right.is_zero(),
            Operator::Power => self.is_zero() && *right < Exact::ZERO,
            _ => false,
        };
        if divides_by_zero {
            return Err(Mistake::new(span, "division by zero", "check the divisor's value"));
        }
        let value = match operator {
            Operator::Multiply => self.times(right),
            Operator::Divide => {
                let quick = |a: i64, b| if a.checked_rem(b)? == 0 { Some(a / b) } else { None };
                self.combined(right, quick, |a, b| a / b)
            }
            Operator::Remainder => {
                let quick = |a: i64, b| if b > 0 { Some(a.rem_euclid(b)) } else { None };
                self.combined(right, quick, |a, b| &a - &b * (&a / &b).floor())
            }
            Operator::Power => self.power(right, span)?,
            Operator::Min => self.min(right).clone(),
            Operator::Max => self.max(right).clone(),
            Operator::Gcd if self.is_integer() && right.is_integer() => {
                let quick =
                    |a: i64, b: i64| a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok();
                self.combined(right, quick, |a, b| a.numer().gcd(b.numer()).into())
            }
            Operator::Gcd => {
                return Err(Mistake::new(span, "`gcd` takes whole numbers", "round with `floor`"));
            }
        };
        if value.is_bounded() { Ok(value) } else { Err(Mistake::too_large(span)) }
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Exact::Whole(_) => true,
            Exact::Other(value) => value.is_integer(),
        }
    }

    fn power(&self, exponent: &Exact, span: &Range<usize>) -> Outcome<Exact> {
        if let (Exact::Whole(base), Exact::Whole(exponent)) = (self, exponent)
            && let Some(value) = u32::try_from(*exponent).ok().and_then(|to| base.checked_pow(to))
        {
            return Ok(Exact::Whole(value));
        }
        if !exponent.is_integer() {
            return Err(Mistake::new(span, "the exponent is not whole", "round it with `floor`"));
        }
        let base = self.number();
        let exponent = exponent.number();
        let small = match exponent.to_i8() {
            Some(small) => small.into(),
            // Only 0, 1 and -1 have such powers within the limit, and parity decides them.
            None if base.is_zero() || base.abs().is_one() => {
                2 - i32::from(exponent.numer().is_odd())
            }
            None => return Err(Mistake::too_large(span)),
        };
        Ok(base.pow(small).into())
    }
}

impl From<Number> for Exact {
    fn from(value: Number) -> Exact {
        small(&value).map_or_else(|| Exact::Other(Box::new(value)), Exact::Whole)
    }
}

impl From<&Number> for Exact {
    fn from(value: &Number) -> Exact {
        small(value).map_or_else(|| Exact::Other(Box::new(value.clone())), Exact::Whole)
    }
}

fn small(value: &Number) -> Option<i64> {
    value.numer().to_i64().filter(|_| value.is_integer())
}

impl From<bool> for Exact {
    #[inline]
    fn from(holds: bool) -> Exact {
        Exact::Whole(holds.into())
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Exact) -> Ordering {
        match (self, other) {
            (Exact::Whole(left), Exact::Whole(right)) => left.cmp(right),
            _ => self.number().cmp(&other.number()),
        }
    }
}

impl PartialOrd for Exact {
    #[inline]
    fn partial_cmp(&self, other: &Exact) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Exact::Whole(value) => value.fmt(f),
            Exact::Other(value) => value.fmt(f),
        }
    }
}

impl From<Exact> for WrittenExact {
    fn from(value: Exact) -> WrittenExact {
        match value {
            Exact::Whole(value) => WrittenExact::Whole(value),
            Exact::Other(value) => WrittenExact::Other(value.to_string()),
        }
    }
}

impl TryFrom<WrittenExact> for Exact {
    type Error = &'static str;

    fn try_from(written: WrittenExact) -> Result<Exact, &'static str> {
        match written {
            WrittenExact::Whole(value) => Ok(Exact::Whole(value)),
            WrittenExact::Other(text) => {
                let value = text.parse::<Number>().ok().map(Exact::from);
                value.filter(Exact::is_bounded).ok_or("a number is malformed, or too long")
            }
        }
    }
}
