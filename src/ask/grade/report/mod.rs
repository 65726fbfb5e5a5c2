//! A grade as a document, as JSON, and as a line of a table.

mod chapters;
mod json;
mod remarks;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::ask::grade::Grade;
use crate::kernel::error::Result;
use crate::kernel::model::Placement;
use crate::render::batch::Batch;
use crate::render::document::Additions;
use crate::render::picture::{Picture, Sheet};
use crate::render::table::Table;
use crate::render::text::{listed, rounded};
use chapters::document;
pub use remarks::reason;

impl Grade {
    /// As Markdown.
    pub fn markdown(&self) -> String {
        document(self).markdown()
    }

    /// As a whole LaTeX document.
    pub fn latex(&self) -> String {
        document(self).latex()
    }

    /// As one HTML file.
    pub fn html(&self) -> Result<String> {
        document(self).html(&Additions::default())
    }

    /// The boards that are evidence, side by side.
    pub fn picture(&self) -> Picture<'_> {
        let panels = chapters::exhibits(self).into_iter().map(|exhibit| exhibit.panel).collect();
        Picture::of_sheet(&self.model, Sheet { panels, ..Sheet::default() })
    }
}

impl Batch<Grade> {
    /// A line for each file.
    pub fn table(&self) -> Table {
        let header = [
            "verdict",
            "reason",
            "allows_invalid",
            "excludes_valid",
            "objective_differs",
            "lp_bound",
            "redundant",
            "reading",
        ];
        self.table_of(header, |grade| {
            let board = |board: Option<&Placement>| match board.map(Placement::pieces) {
                Some([]) => "empty board".into(),
                pieces => listed(&grade.model, pieces.unwrap_or_default()),
            };
            [
                grade.verdict.name().into(),
                remarks::reason_with_warning(grade),
                board(grade.allows_invalid().map(|found| found.0)),
                board(grade.excludes_valid().map(|found| found.0.placement())),
                board(grade.objective_differs().map(|found| found.placement())),
                grade.lp_bound().map(rounded).unwrap_or_default(),
                grade.redundant().len().to_string(),
                grade.reading.templates.join(" and "),
            ]
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&document(self).text())
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        crate::render::json::stamped(json::json(self), &self.stamp).serialize(serializer)
    }
}
