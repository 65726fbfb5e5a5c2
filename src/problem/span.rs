//! Ranges of whole numbers.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use serde::{Deserialize, Serialize};

use crate::kernel::model::{Number, Relation};

/// Beyond every score. Engines may add a few scores to it within 64 bits.
pub const UNREACHABLE: i64 = i64::MAX / 2;

/// A range of whole numbers that includes both ends, and may be open or empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub min: Option<i64>,
    pub max: Option<i64>,
}

impl Span {
    pub fn at_most(max: i64) -> Span {
        Span { min: None, max: Some(max) }
    }

    pub fn at_least(min: i64) -> Span {
        Span { min: Some(min), max: None }
    }

    pub fn exactly(value: i64) -> Span {
        Span { min: Some(value), max: Some(value) }
    }

    /// The whole `x` for which `unit * x + constant` stands in `relation` to 0. `unit` is not 0.
    pub fn solving(unit: &Number, constant: &Number, relation: Relation) -> Span {
        let root = -constant / unit;
        let floor = clamped(root.floor());
        let ceil = clamped(root.ceil());
        match (relation, unit.is_positive()) {
            (Relation::Equal, _) => Span { min: Some(ceil), max: Some(floor) },
            (Relation::AtMost, true) | (Relation::AtLeast, false) => Span::at_most(floor),
            (Relation::AtLeast, true) | (Relation::AtMost, false) => Span::at_least(ceil),
            (Relation::Less, true) | (Relation::Greater, false) => Span::at_most(ceil - 1),
            (Relation::Greater, true) | (Relation::Less, false) => Span::at_least(floor + 1),
        }
    }

    pub fn contains(self, value: i64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    /// The one number in it, if it has just one.
    pub fn only_value(self) -> Option<i64> {
        self.min.filter(|_| self.min == self.max)
    }

    pub fn intersection(self, other: Span) -> Span {
        Span { min: self.min.max(other.min), max: self.max.into_iter().chain(other.max).min() }
    }

    /// Each end that it has, as the `sign` and the `limit` of `sign * x <= limit`. The upper comes first.
    pub fn upper_limits(self) -> impl Iterator<Item = (i64, i64)> {
        let upper = self.max.map(|max| (1, max));
        let lower = self.min.map(|min| (-1, -min));
        upper.into_iter().chain(lower)
    }
}

fn clamped(value: Number) -> i64 {
    let limit = BigInt::from(UNREACHABLE);
    value.to_integer().clamp(-&limit, limit).to_i64().expect("it is within the limit")
}
