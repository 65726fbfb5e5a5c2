//! How far a solve has settled its model.

use serde::{Deserialize, Serialize};

/// What a solve proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// No board is better than the one found.
    Optimal,
    /// There is a board, and work stopped before the gap was closed.
    Feasible,
    /// No board is valid.
    Infeasible,
    /// Work stopped with no board and no proof that there is none.
    Unknown,
}

impl Status {
    /// The name in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Feasible => "feasible",
            Status::Infeasible => "infeasible",
            Status::Unknown => "unknown",
        }
    }

    /// Whether the question is settled.
    pub fn is_proven(self) -> bool {
        matches!(self, Status::Optimal | Status::Infeasible)
    }
}
