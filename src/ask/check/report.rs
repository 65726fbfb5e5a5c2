//! The checker's verdict on a board.

use std::fmt;

use num_traits::Zero;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::ask::check::Finding;
use crate::ask::check::Judgement;
use crate::kernel::model::Number;
use crate::read::expr::decimal;
use crate::render::batch::Batch;
use crate::render::picture::{Picture, Sheet};
use crate::render::table::Table;
use crate::render::{json, text};

impl Judgement {
    /// The board, with each violation marked.
    pub fn picture(&self) -> Picture<'_> {
        let mut sheet = Sheet::of_verdict(&self.model, &self.placement, &self.verdict);
        sheet.notes.extend(self.against_optimum());
        Picture::of_sheet(&self.model, sheet)
    }

    /// How a valid board stands to the solution that it was set against.
    fn against_optimum(&self) -> Option<String> {
        let board = self.verdict.as_ref().ok()?;
        let rival = self.rival.as_ref()?;
        let best = Vec::from_iter(rival.values.iter().map(decimal)).join(", then ");
        Some(match (self.is_optimal(), self.gap()) {
            (Some(true), _) => "optimal".into(),
            (_, Some(gap)) if gap.is_zero() => {
                format!("short of the optimum, {best}, by a later objective")
            }
            (_, Some(gap)) => {
                let side = if Some(board.value()) < self.optimum() { "below" } else { "above" };
                format!("{} {side} the optimum, {best}", decimal(&gap))
            }
            (Some(false), None) => format!("not optimal, since there is a board with {best}"),
            (None, None) => "perhaps optimal: work stopped before the optimum was proved".into(),
        })
    }
}

impl Batch<Judgement> {
    /// A line for each board.
    pub fn table(&self) -> Table {
        self.table_of(["verdict", "value", "optimum", "gap", "optimal", "reason"], |one| {
            let number = |number: Option<&Number>| number.map(decimal).unwrap_or_default();
            let (verdict, value, reason) = match &one.verdict {
                Ok(board) => ("valid", board.value(), one.against_optimum().unwrap_or_default()),
                Err(rejected) => (
                    "invalid",
                    &rejected.values()[0],
                    text::violations(&one.model, rejected, 1).trim_start_matches("- ").into(),
                ),
            };
            let optimal =
                one.is_optimal().map(|is_optimal| is_optimal.to_string()).unwrap_or_default();
            [
                verdict.into(),
                decimal(value),
                number(one.optimum()),
                number(one.gap().as_ref()),
                optimal,
                reason,
            ]
        })
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::verdict(&self.model, &self.verdict))?;
        if let Some(standing) = &self.against_optimum() {
            writeln!(f, "{standing}")?;
        }
        Ok(())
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
        if self.rival.is_some() {
            result["optimum"] = self.optimum().map(json::number).into();
            result["gap"] = self.gap().as_ref().map(json::number).into();
            result["optimal"] = self.is_optimal().into();
        }
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}
