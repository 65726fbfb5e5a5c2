//! How blockers move an optimum.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::ask::separate::{BlockerEffect, FewestBlockers, MostBlockers, Separation};
use crate::kernel::Status;
use crate::kernel::model::{Cell, Model};
use crate::read::expr::decimal;
use crate::read::words::counted;
use crate::render::json;
use crate::render::picture::{Picture, Sheet};
use crate::render::text::{CHECKED, board, fields, heading};

impl Separation {
    /// A board for each optimum.
    pub fn picture(&self) -> Picture<'_> {
        let captioned =
            self.outcomes.iter().filter_map(|one| Some((ways(one), one.board.as_ref()?)));
        Picture::of_sheet(&self.model, Sheet::of_boards(captioned))
    }
}

impl fmt::Display for Separation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let model = &self.model;
        let known = self.baseline.as_ref().map_or("unknown".into(), optimum);
        let mut text = format!("{}with no blockers: {known}\n\n", heading(model));
        for outcome in &self.outcomes {
            text += &format!("{}, such as {}\n\n", ways(outcome), blocker_cells(model, outcome));
            text += &board(model, outcome.board.as_ref());
        }
        if !self.complete {
            text += "incomplete: stopped before every way was solved\n";
        }
        writeln!(f, "{}", text.trim_end())
    }
}

impl Serialize for Separation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outcome = |outcome: &BlockerEffect| {
            json!({
                "value": outcome.value().map(json::number),
                "ways": outcome.ways.to_string(),
                "blockers": cells(&self.model, &outcome.blockers),
                "placement": json::placement(&self.model, outcome.board.as_ref()),
            })
        };
        let result = json!({
            "complete": self.complete,
            "baseline": self.baseline.as_ref().and_then(BlockerEffect::value).map(json::number),
            "params": json::params(&self.model),
            "outcomes": self.outcomes.iter().map(outcome).collect::<Value>(),
        });
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}

impl FewestBlockers {
    /// The board that has the optimum that was sought.
    pub fn picture(&self) -> Picture<'_> {
        found_picture(&self.model, &self.found)
    }
}

impl fmt::Display for FewestBlockers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let model = &self.model;
        let target = decimal(&self.target);
        let reason = match (self.status, self.excluded_below) {
            (Status::Optimal, _) => format!("no fewer blockers make the optimum {target}"),
            (Status::Infeasible, _) => format!("no number of blockers makes the optimum {target}"),
            (_, 0) => "stopped before any number of blockers was excluded".into(),
            (_, below) => {
                format!("up to {}, the optimum is never {target}", counted(below - 1, "blocker"))
            }
        };
        f.write_str(&found_text(model, self.status, &reason, &self.found))
    }
}

impl Serialize for FewestBlockers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reach = ("excluded_below", self.excluded_below);
        let result = found_json(&self.model, self.status, &self.found, reach);
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}

impl MostBlockers {
    /// The board that has the optimum that was sought.
    pub fn picture(&self) -> Picture<'_> {
        found_picture(&self.model, &self.found)
    }
}

impl fmt::Display for MostBlockers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let target = decimal(&self.target);
        let reason = match (self.status, self.searched_below) {
            (Status::Optimal, _) => {
                format!(
                    "no larger set of blockers makes the optimum {target} while no part of it does"
                )
            }
            (Status::Infeasible, _) => format!("no set of blockers makes the optimum {target}"),
            (_, 0) => "stopped before any set of blockers was tried".into(),
            (_, below) => {
                format!("sets of more than {} are still open", counted(below - 1, "blocker"))
            }
        };
        f.write_str(&found_text(&self.model, self.status, &reason, &self.found))
    }
}

impl Serialize for MostBlockers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reach = ("searched_below", self.searched_below);
        let result = found_json(&self.model, self.status, &self.found, reach);
        json::stamped(result, &self.stamp).serialize(serializer)
    }
}

fn found_picture<'a>(model: &'a Model, found: &'a Option<BlockerEffect>) -> Picture<'a> {
    let board = found.iter().filter_map(|found| Some((String::new(), found.board.as_ref()?)));
    Picture::of_sheet(model, Sheet::of_boards(board))
}

fn found_text(
    model: &Model,
    status: Status,
    reason: &str,
    found: &Option<BlockerEffect>,
) -> String {
    let mut lines = vec![("status", format!("{}; {reason}", status.name()))];
    if let Some(found) = found {
        let blockers = format!("{} ({})", found.blockers.len(), blocker_cells(model, found));
        lines.extend([("blockers", blockers), ("checked", CHECKED.into())]);
    }
    let found = found.as_ref().and_then(|found| found.board.as_ref());
    format!("{}{}{}", heading(model), board(model, found), fields(&lines))
}

/// `reach` is the field that says how far the search got.
fn found_json(
    model: &Model,
    status: Status,
    found: &Option<BlockerEffect>,
    reach: (&str, usize),
) -> Value {
    let found = found.as_ref();
    json!({
        "status": status.name(),
        "blockers": found.map(|found| found.blockers.len()),
        "at": cells(model, found.map_or(&[], |found| &found.blockers)),
        (reach.0): reach.1,
        "params": json::params(model),
        "placement": json::placement(model, found.and_then(|found| found.board.as_ref())),
    })
}

fn optimum(outcome: &BlockerEffect) -> String {
    outcome.value().map_or("infeasible".into(), decimal)
}

/// `9 in 4 ways`.
fn ways(outcome: &BlockerEffect) -> String {
    format!("{} in {}", optimum(outcome), counted(outcome.ways, "way"))
}

fn blocker_cells(model: &Model, outcome: &BlockerEffect) -> String {
    let cells: Vec<String> = outcome.blockers.iter().map(|&cell| model.board.name(cell)).collect();
    if cells.is_empty() { "no blockers".into() } else { cells.join(" ") }
}

fn cells(model: &Model, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| model.board.coordinates(cell)).collect()
}
