//! Results as plain data, with no model behind them: what JSON, journals and shards hold.
//!
//! Scripts rely on these fields, so they may be added to but never changed.

mod solved;

use std::fmt;

use num_traits::ToPrimitive;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

pub use solved::{NamedPiece, Solved};

use crate::kernel::model::{Model, Number};

/// The version of bezzel.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A digest of `parts`, the same on every machine.
pub fn digest(parts: &[&str]) -> String {
    format!("{:x}", Sha256::digest(json!(parts).to_string()))
}

/// What made a result. Those of version 0.1 have none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    version: String,
    /// `None` for the merge of shards that name no model.
    pub fingerprint: Option<String>,
}

impl Stamp {
    pub fn new(fingerprint: Option<String>) -> Stamp {
        Stamp { version: VERSION.into(), fingerprint }
    }

    /// Whether this very version has made the result. A proof by any other may rest on a fault
    /// that was mended in between.
    pub fn is_current(stamp: Option<&Stamp>) -> bool {
        stamp.is_some_and(|stamp| stamp.version == VERSION)
    }

    pub fn of(model: &Model) -> Stamp {
        Stamp::new(Some(model.fingerprint()))
    }
}

/// What came of a cross-check.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SecondProof {
    pub cross_checked: bool,
    pub cross_checked_by: Option<String>,
}

/// Params with their values, in order. They display as `m = 4, n = 8`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Params(pub(crate) Vec<(String, i64)>);

impl Params {
    pub(crate) fn of(model: &Model) -> Params {
        Params(model.params.clone())
    }

    /// The value of the param of this name.
    pub fn get(&self, name: &str) -> Option<i64> {
        self.0.iter().find(|(other, _)| other == name).map(|&(_, value)| value)
    }

    /// The names and values, as [`ModelFile::model`](crate::ModelFile::model) takes them.
    pub fn pairs(&self) -> Vec<(&str, i64)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value)).collect()
    }
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named: Vec<String> =
            self.0.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        f.write_str(&named.join(", "))
    }
}

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.pairs())
    }
}

impl<'a> Deserialize<'a> for Params {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Params, D::Error> {
        let entries = Map::<String, Value>::deserialize(deserializer)?.into_iter();
        let params =
            entries.map(|(name, value)| Some((name, value.as_i64()?))).collect::<Option<_>>();
        params.map(Params).ok_or_else(|| serde::de::Error::custom("a param is no whole number"))
    }
}

/// A number as JSON has it. Where that is rounded, a field `exact_…` has the fraction.
pub type Rounded = serde_json::Number;

/// A board's value by each objective. Results of version 0.1 have only the first, as `value`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Values {
    values: Vec<Rounded>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_values: Option<Vec<String>>,
}

impl Values {
    pub fn of(numbers: &[Number]) -> Values {
        let is_rounded = numbers.iter().any(|number| fraction(number).is_some());
        Values {
            values: numbers.iter().filter_map(rounded).collect(),
            exact_values: is_rounded.then(|| numbers.iter().map(Number::to_string).collect()),
        }
    }

    pub fn rounded(&self) -> &[Rounded] {
        &self.values
    }

    /// The numbers of `stored`, or else the `first` alone.
    pub fn numbers(stored: Option<&Values>, first: Option<Number>) -> Vec<Number> {
        let Some(Values { values, exact_values }) = stored else { return Vec::from_iter(first) };
        let fraction = |place: usize| exact_values.as_ref()?.get(place).cloned();
        let number =
            |(place, value): (usize, &Rounded)| exact(&Some(value.clone()), &fraction(place));
        values.iter().enumerate().filter_map(number).collect()
    }
}

/// A whole number as it is, and any other as the nearest double.
pub fn rounded(number: &Number) -> Option<Rounded> {
    whole(number).map(Rounded::from).or_else(|| Rounded::from_f64(number.to_f64()?))
}

/// The fraction that goes with [`rounded`], if that is not exact.
pub fn fraction(number: &Number) -> Option<String> {
    whole(number).is_none().then(|| number.to_string())
}

/// The inverse of [`rounded`] and [`fraction`].
pub fn exact(rounded: &Option<Rounded>, fraction: &Option<String>) -> Option<Number> {
    match (fraction, rounded.as_ref()?.as_i64()) {
        (Some(fraction), _) => fraction.parse().ok(),
        (None, Some(whole)) => Some(crate::kernel::model::whole(whole)),
        (None, None) => Number::from_float(rounded.as_ref()?.as_f64()?),
    }
}

fn whole(number: &Number) -> Option<i64> {
    number.is_integer().then(|| number.to_integer().to_i64())?
}

pub fn seconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}
