//! The parts that many results share in JSON. Scripts rely on every field, so none may change.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::kernel::check::Verified;
use crate::kernel::model::{Model, Number, Placed};
use crate::run::record::{NamedPiece, Params, Stamp, rounded};

pub fn number(number: &Number) -> Value {
    json!(rounded(number))
}

pub fn numbers(numbers: &[Number]) -> Value {
    numbers.iter().map(number).collect()
}

pub fn params(model: &Model) -> Value {
    json!(Params::of(model))
}

pub fn placement(model: &Model, board: Option<&Verified>) -> Value {
    json!(Pieces(model, board))
}

/// Any pieces, valid or not.
pub fn pieces(model: &Model, pieces: &[Placed]) -> Value {
    pieces.iter().map(|&placed| json!(NamedPiece::new(model, placed))).collect()
}

/// The pieces of a board; none if there is no board.
struct Pieces<'a>(&'a Model, Option<&'a Verified>);

impl Serialize for Pieces<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(NamedPiece::all(self.0, self.1))
    }
}

/// `result`, and then what made it.
pub fn stamped(result: impl Serialize, stamp: &Stamp) -> impl Serialize {
    joined(result, stamp)
}

/// The fields of both.
pub fn joined(first: impl Serialize, second: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Joined<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }
    Joined { first, second }
}

/// `result`, and then a placement. That goes straight to text: as a [`Value`], the placement of a
/// large board takes seconds and a gigabyte.
pub fn with_board<'a>(
    result: impl Serialize,
    model: &'a Model,
    board: Option<&'a Verified>,
) -> impl Serialize {
    #[derive(Serialize)]
    struct WithBoard<'a, T> {
        #[serde(flatten)]
        result: T,
        placement: Pieces<'a>,
    }
    WithBoard { result, placement: Pieces(model, board) }
}
