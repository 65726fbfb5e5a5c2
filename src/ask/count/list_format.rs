//! The boards of a list, one at a time.

use serde::Serialize;
use serde_json::json;

use crate::kernel::check::Verified;
use crate::kernel::error::Result;
use crate::kernel::model::Model;
use crate::read::expr::decimal;
use crate::render::picture::Picture;
use crate::render::{json, text};
use crate::run::record::{Stamp, Values, fraction};

/// Writes the boards of a [`list`](crate::list) as the program does.
pub struct ListFormat<'a> {
    model: &'a Model,
    stamp: Stamp,
}

impl<'a> ListFormat<'a> {
    /// For the boards of `model`.
    pub fn new(model: &'a Model) -> ListFormat<'a> {
        ListFormat { model, stamp: Stamp::of(model) }
    }

    /// The board at `place`, counted from 1. The first has the model's heading above it.
    pub fn text(&self, place: u64, board: &Verified) -> String {
        let heading = if place == 1 { text::heading(self.model) } else { String::new() };
        format!("{heading}{}\n{}", caption(place, board), text::board(self.model, Some(board)))
    }

    /// What one line of JSON holds.
    pub fn json<'b>(&'b self, board: &'b Verified) -> impl Serialize {
        let mut result = json!({"value": json::number(board.value())});
        if let Some(exact) = fraction(board.value()) {
            result["exact_value"] = exact.into();
        }
        if let Some(name) = board.stabiliser() {
            result["stabiliser"] = name.into();
        }
        let result = json::joined(result, Values::of(board.values()));
        json::stamped(json::with_board(result, self.model, Some(board)), &self.stamp)
    }

    /// The first `boards` of the list, side by side.
    pub fn picture(&self, boards: &'a [Verified]) -> Result<Picture<'a>> {
        Picture::of(
            self.model,
            (1..).zip(boards).map(|(place, board)| (caption(place, board), board.placement())),
        )
    }
}

fn caption(place: u64, board: &Verified) -> String {
    let values: Vec<String> = board.values().iter().map(decimal).collect();
    let stabiliser = board.stabiliser().map(|name| format!(", stabiliser {name}"));
    format!("{place}: value {}{}", values.join(", then "), stabiliser.unwrap_or_default())
}
