//! What a pattern has made of one model.

use serde::{Deserialize, Serialize};

use crate::ask::check::Finding;
use crate::kernel::model::Number;
use crate::run::record::{Params, Rounded, Stamp, exact};

/// A [`Construction`](crate::Construction) without its board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Constructed {
    /// The name of the pattern, if one fits.
    pub pattern: Option<String>,
    pub(crate) value: Option<Rounded>,
    pub(crate) claimed: Option<Rounded>,
    /// Whether the checker accepts the board.
    pub verified: bool,
    /// All the params of the model.
    pub params: Params,
    /// The first hundred things that are wrong with the board or its claim.
    pub violations: Vec<Finding>,
    #[serde(flatten)]
    pub(crate) details: Option<Details>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) violation_count: Option<u64>,
    /// Whether the pattern does what it claims.
    pub status: PatternStatus,
    /// Why it fails, or why there is no board.
    pub problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_value: Option<String>,
    #[serde(flatten)]
    pub(crate) stamp: Option<Stamp>,
}

/// Of a pattern that fits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Details {
    pub reached: Option<Rounded>,
    pub case: Option<String>,
    pub orientation: String,
    pub source: Option<String>,
}

impl Constructed {
    /// The value of the board, if that is valid.
    pub fn value(&self) -> Option<Number> {
        exact(&self.value, &self.exact_value)
    }
}

/// Whether a pattern does what it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PatternStatus {
    /// Its board is valid, and has the value that it states.
    Holds,
    /// Its board is invalid, or has another value.
    Fails,
    /// It gives no board for this model.
    #[serde(rename = "none")]
    NoBoard,
}

impl PatternStatus {
    /// As JSON has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            PatternStatus::Holds => "holds",
            PatternStatus::Fails => "fails",
            PatternStatus::NoBoard => "none",
        }
    }
}
