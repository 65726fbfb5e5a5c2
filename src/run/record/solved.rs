//! One solve.

use serde::{Deserialize, Serialize};

use super::{Params, Rounded, SecondProof, Stamp, Values, exact};
use crate::kernel::Status;
use crate::kernel::check::Verified;
use crate::kernel::model::{Cell, Model, Number, Placed};

/// One solve of a [`Sweep`](crate::Sweep).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solved {
    /// What was proved.
    pub status: Status,
    pub(crate) value: Option<Rounded>,
    pub(crate) bound: Option<Rounded>,
    /// The engine whose bound closed the gap.
    pub proved_by: Option<String>,
    /// All that the proof rests on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rests_on: Vec<String>,
    pub(crate) verified: bool,
    /// All the params of the entry's model.
    pub params: Params,
    /// The wall time taken.
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_bound: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact_value: Option<String>,
    #[serde(flatten)]
    pub(crate) values: Option<Values>,
    #[serde(flatten)]
    pub(crate) second_proof: Option<SecondProof>,
    /// The argument by which a certificate proves the status and the bound, if one was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certified_by: Option<String>,
    /// The pieces of the best board, unless the sweep keeps no boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<Vec<NamedPiece>>,
    #[serde(flatten)]
    pub(crate) stamp: Option<Stamp>,
}

impl Solved {
    /// The value of the best board.
    pub fn value(&self) -> Option<Number> {
        exact(&self.value, &self.exact_value)
    }

    /// Its value by every objective, in order of priority; none if there is no board.
    pub fn values(&self) -> Vec<Number> {
        Values::numbers(self.values.as_ref(), self.value())
    }

    /// No board has a better value than this.
    pub fn bound(&self) -> Option<Number> {
        exact(&self.bound, &self.exact_bound)
    }

    /// The engine that has proved the answer again, if one has.
    pub fn cross_checked_by(&self) -> Option<&str> {
        self.second_proof.as_ref()?.cross_checked_by.as_deref()
    }
}

/// A piece as JSON has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NamedPiece {
    /// The name of its type.
    pub piece: String,
    /// Its row and column, and in three dimensions its layer.
    pub at: Vec<i32>,
}

impl NamedPiece {
    /// None if there is no board.
    pub(crate) fn all(model: &Model, board: Option<&Verified>) -> impl Iterator<Item = NamedPiece> {
        let pieces = board.into_iter().flat_map(|board| board.placement().pieces());
        pieces.map(|&placed| NamedPiece::new(model, placed))
    }

    pub(crate) fn new(model: &Model, placed: Placed) -> NamedPiece {
        NamedPiece {
            piece: model.piece_name(placed).into(),
            at: model.board.coordinates(placed.cell),
        }
    }

    /// Where it stands.
    pub fn cell(&self) -> Cell {
        let [row, column, layer] = [0, 1, 2].map(|axis| self.at.get(axis).copied().unwrap_or(1));
        Cell { layer, row, column }
    }
}
