//! A board with no verdict.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::diagram::diagram;
use super::picture::{Panel, Picture, Sheet};
use super::{json, text};
use crate::study::drawing::Drawing;

impl Drawing {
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
