//! A board with no verdict.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::ask::draw::Drawing;
use crate::render::diagram::diagram;
use crate::render::document::is_drawable;
use crate::render::picture::{Panel, Picture, Sheet, clickable_board};
use crate::render::{json, text};

impl Drawing {
    /// Markup for a web page to put pieces on: the empty board, and a grid of its cells that a screen
    /// reader can follow. Each cell has its coordinates as `data-at`, and type `k` is drawn by the id
    /// `board-piece{k}`. `None` if the board is too large for that.
    pub fn clickable(&self) -> Option<String> {
        is_drawable(&self.model).then(|| clickable_board(&self.model, "board-"))
    }

    /// The board.
    pub fn picture(&self) -> Picture<'_> {
        let panel = Panel { placement: Some(&self.placement), ..Panel::default() };
        Picture::of_sheet(&self.model, Sheet { panels: vec![panel], ..Sheet::default() })
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", text::heading(&self.model), diagram(&self.model, &self.placement))
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pieces = json::pieces(&self.model, self.placement.pieces());
        let result = json!({"params": json::params(&self.model), "placement": pieces});
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}
