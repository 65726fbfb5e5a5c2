//! A construction beside its bounds.

use serde::{Deserialize, Serialize};

use crate::kernel::Status;
use crate::kernel::model::Number;
use crate::run::record::{Params, Rounded, Stamp, exact};

/// The answer of [`compare`](crate::compare()).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// All the params of the model.
    pub params: Params,
    /// The name of the pattern, if one fits.
    pub pattern: Option<String>,
    pub(crate) pattern_value: Option<Rounded>,
    /// The bound of the LP relaxation, to six places.
    pub lp_bound: Option<f64>,
    /// What the solve proved.
    pub status: Status,
    pub(crate) value: Option<Rounded>,
    pub(crate) bound: Option<Rounded>,
    /// How good the construction is.
    pub verdict: Verdict,
    pub(crate) margin: Option<Rounded>,
    /// The engine whose bound closed the gap.
    pub proved_by: Option<String>,
    /// How far the LP got.
    pub lp_status: LpStatus,
    /// Why the pattern fails, or why there is none.
    pub pattern_problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_pattern_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_bound: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_margin: Option<String>,
    #[serde(flatten)]
    pub(crate) stamp: Option<Stamp>,
}

impl Comparison {
    /// The value of the construction's board, if that is valid.
    pub fn pattern_value(&self) -> Option<Number> {
        exact(&self.pattern_value, &self.exact_pattern_value)
    }

    /// The value of the best board, which may be the construction's.
    pub fn value(&self) -> Option<Number> {
        exact(&self.value, &self.exact_value)
    }

    /// No board has a better value than this.
    pub fn bound(&self) -> Option<Number> {
        exact(&self.bound, &self.exact_bound)
    }

    /// How far the construction is from a board that beats it, or else from an open bound.
    pub fn margin(&self) -> Option<Number> {
        exact(&self.margin, &self.exact_margin)
    }
}

/// How good a construction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// No board is better.
    Optimal,
    /// A better board was found.
    Beaten,
    /// No better board is known, and none is excluded.
    Open,
    /// The chosen pattern's board is invalid.
    Fails,
    /// No pattern gives a board.
    #[serde(rename = "none")]
    NoConstruction,
}

impl Verdict {
    /// As JSON has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Verdict::Optimal => "optimal",
            Verdict::Beaten => "beaten",
            Verdict::Open => "open",
            Verdict::Fails => "fails",
            Verdict::NoConstruction => "none",
        }
    }
}

/// What came of solving an LP relaxation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LpStatus {
    /// It has a bound.
    Optimal,
    /// It has no solution, so no board is valid.
    Infeasible,
    /// Its ILP passes a limit.
    #[serde(rename = "too large")]
    TooLarge,
    /// Time ran out.
    Stopped,
}

impl LpStatus {
    /// As JSON has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            LpStatus::Optimal => "optimal",
            LpStatus::Infeasible => "infeasible",
            LpStatus::TooLarge => "too large",
            LpStatus::Stopped => "stopped",
        }
    }
}
