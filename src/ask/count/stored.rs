//! A count as JSON has it. Counts are strings, since they outgrow a double.

use std::time::Duration;

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{Classes, Count, OtherBoards, Symmetric};
use crate::ask::solve::CrossCheck;
use crate::run::record::{self, Params, Rounded, SecondProof, Stamp, Values};

const DAMAGED: &str = "this is no count";

#[derive(Serialize, Deserialize)]
pub struct StoredCount {
    complete: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    limit_reached: bool,
    value: Option<Rounded>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_value: Option<String>,
    #[serde(flatten)]
    values: Option<Values>,
    count: String,
    #[serde(flatten)]
    classes: Option<StoredClasses>,
    /// Null if that is unknown, and left out if it was not asked.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    other_valid_boards: Option<Option<bool>>,
    counted_by: Option<String>,
    #[serde(flatten)]
    second_proof: Option<SecondProof>,
    params: Params,
    seconds: f64,
    #[serde(flatten)]
    stamp: Option<Stamp>,
}

#[derive(Serialize, Deserialize)]
struct StoredClasses {
    classes: String,
    group_order: usize,
    by_symmetry: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSymmetric {
    group_order: usize,
    plain_name: String,
    plain_class_size: usize,
    classes: Map<String, Value>,
    boards: String,
}

fn present<'a, D: Deserializer<'a>>(field: D) -> Result<Option<Option<bool>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl From<Count> for StoredCount {
    fn from(count: Count) -> StoredCount {
        StoredCount {
            complete: count.complete,
            limit_reached: count.limit_reached,
            value: count.value.as_ref().and_then(record::rounded),
            exact_value: count.value.as_ref().and_then(record::fraction),
            values: Some(Values::of(&count.values)),
            count: count.placements.to_string(),
            classes: count.classes.map(|classes| StoredClasses {
                classes: classes.count.to_string(),
                group_order: classes.group_order,
                by_symmetry: by_name(classes.by_symmetry),
            }),
            other_valid_boards: match count.other_boards {
                OtherBoards::NotAsked => None,
                OtherBoards::Unknown => Some(None),
                known => Some(Some(known == OtherBoards::Exist)),
            },
            counted_by: count.counted_by,
            second_proof: count.cross_check.as_ref().map(CrossCheck::record),
            params: count.params,
            seconds: record::seconds(count.elapsed),
            stamp: count.stamp,
        }
    }
}

impl TryFrom<StoredCount> for Count {
    type Error = &'static str;

    fn try_from(stored: StoredCount) -> Result<Count, Self::Error> {
        let classes = |stored: StoredClasses| -> Result<Classes, Self::Error> {
            let count = big(&stored.classes)?;
            let by_symmetry = named(stored.by_symmetry)?;
            Ok(Classes { count, group_order: stored.group_order, by_symmetry })
        };
        let exact = |_| record::exact(&stored.value, &stored.exact_value).ok_or(DAMAGED);
        let second = |second: SecondProof| {
            second.cross_checked_by.map_or(CrossCheck::Unfinished, CrossCheck::Agrees)
        };
        let value = stored.value.as_ref().map(exact).transpose()?;
        Ok(Count {
            complete: stored.complete,
            limit_reached: stored.limit_reached,
            values: Values::numbers(stored.values.as_ref(), value.clone()),
            value,
            placements: big(&stored.count)?,
            classes: stored.classes.map(classes).transpose()?,
            elapsed: Duration::try_from_secs_f64(stored.seconds).map_err(|_| DAMAGED)?,
            cross_check: stored.second_proof.map(second),
            counted_by: stored.counted_by,
            other_boards: match stored.other_valid_boards {
                None => OtherBoards::NotAsked,
                Some(None) => OtherBoards::Unknown,
                Some(Some(true)) => OtherBoards::Exist,
                Some(Some(false)) => OtherBoards::None,
            },
            params: stored.params,
            subject: Default::default(),
            stamp: stored.stamp,
        })
    }
}

impl From<Symmetric> for StoredSymmetric {
    fn from(Symmetric { group_order, plain, classes, boards }: Symmetric) -> StoredSymmetric {
        let classes = by_name(classes);
        let boards = boards.to_string();
        StoredSymmetric {
            group_order,
            plain_name: plain.0,
            plain_class_size: plain.1,
            classes,
            boards,
        }
    }
}

impl TryFrom<StoredSymmetric> for Symmetric {
    type Error = &'static str;

    fn try_from(stored: StoredSymmetric) -> Result<Symmetric, Self::Error> {
        if stored.group_order == 0 || stored.plain_class_size == 0 {
            return Err(DAMAGED);
        }
        Ok(Symmetric {
            group_order: stored.group_order,
            plain: (name(stored.plain_name)?, stored.plain_class_size),
            classes: named(stored.classes)?,
            boards: big(&stored.boards)?,
        })
    }
}

fn by_name(counts: impl IntoIterator<Item = (String, BigUint)>) -> Map<String, Value> {
    counts.into_iter().map(|(name, count)| (name, count.to_string().into())).collect()
}

fn named<T: FromIterator<(String, BigUint)>>(
    counts: Map<String, Value>,
) -> Result<T, &'static str> {
    counts
        .into_iter()
        .map(|(key, count)| Ok((name(key)?, big(count.as_str().ok_or(DAMAGED)?)?)))
        .collect()
}

fn name(name: String) -> Result<String, &'static str> {
    name.chars().all(char::is_alphanumeric).then_some(name).ok_or(DAMAGED)
}

fn big(decimal: &str) -> Result<BigUint, &'static str> {
    decimal.parse().map_err(|_| DAMAGED)
}
