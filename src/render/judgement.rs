//! The checker's verdict on a board.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::picture::{Picture, Sheet};
use super::{json, text};
use crate::record::Finding;
use crate::study::judgement::Judgement;

impl Judgement {
    /// The board, with each violation marked.
    pub fn picture(&self) -> Picture<'_> {
        Picture::of_sheet(
            &self.model,
            Sheet::of_verdict(&self.model, &self.placement, &self.verdict),
        )
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::verdict(&self.model, &self.verdict))
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (values, violations) = match &self.verdict {
            Ok(board) => (board.values(), Vec::new()),
            Err(rejected) => (rejected.values(), Finding::all(&self.model, rejected).collect()),
        };
        let mut result = json!({"valid": self.verdict.is_ok(), "value": json::number(&values[0]), "values": json::numbers(values), "violations": violations});
        if let Err(rejected) = &self.verdict
            && rejected.violation_count > violations.len() as u64
        {
            result["violation_count"] = rejected.violation_count.into();
        }
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}
