//! Comparisons as JSON, tables and a plot. The last two are made from the JSON, in which
//! entries are also stored.

mod axis;
mod plot;

pub use plot::{MAX_PANELS, Plot};

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::table::Table;
use super::text::one_line;
use super::{json, pattern, sweep};
use crate::model::Model;
use crate::study::compare::{Comparison, Verdict};
use crate::study::lp::Lp;

pub fn entry(model: &Model, comparison: &Comparison) -> Value {
    let Comparison { construction, lp, solution, verdict, .. } = comparison;
    let (lp_bound, lp_status) = match lp {
        Some(Lp::Solved { bound, .. }) => {
            (bound.to_f64().map(|bound| rounded(bound, 6)), "optimal")
        }
        Some(Lp::Infeasible) => (None, "infeasible"),
        None => (None, "too large"),
        Some(Lp::Stopped) => (None, "stopped"),
    };
    let (verdict, margin) = match verdict {
        Verdict::Optimal => ("optimal", None),
        Verdict::Beaten(by) => ("beaten", Some(by)),
        Verdict::Open(by) => ("open", by.as_ref()),
        Verdict::Fails => ("fails", None),
        Verdict::NoConstruction => ("none", None),
    };
    let construction = pattern::summary(model, construction);
    json!({
        "params": json::params(model),
        "pattern": construction["pattern"],
        "pattern_value": construction["value"],
        "lp_bound": lp_bound,
        "status": solution.status.name(),
        "value": solution.value().map(json::number),
        "bound": solution.bound.as_ref().map(json::number),
        "verdict": verdict,
        "margin": margin.map(json::number),
        "proved_by": solution.proved_by,
        "lp_status": lp_status,
        "pattern_problem": construction["problem"],
    })
}

/// Gives an `entry` that was stopped the construction and the LP bound of an `earlier` one.
pub fn keep_what_is_lacking(entry: &mut Value, earlier: &Value) {
    if entry["pattern"].is_null() && !earlier["pattern"].is_null() {
        *entry = earlier.clone();
    } else if entry["lp_status"] == "stopped" {
        ["lp_bound", "lp_status"]
            .into_iter()
            .for_each(|field| entry[field] = earlier[field].clone());
    }
}

/// Adding 0 turns -0 into 0.
fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    (value * scale).round() / scale + 0.0
}

/// Each field under its name in JSON, for a program to read.
pub fn full_table(entries: &[Value]) -> Table {
    const COLUMNS: [&str; 9] = [
        "pattern",
        "pattern_value",
        "lp_bound",
        "status",
        "value",
        "bound",
        "verdict",
        "margin",
        "proved_by",
    ];
    sweep::rows(entries, &COLUMNS)
}

/// For a reader.
pub fn short_table(entries: &[Value]) -> Table {
    let shown = |value: &Value| if value.is_null() { "-".into() } else { sweep::cell(value) };
    let mut table = sweep::rows(entries, &[]);
    let headings = ["pattern", "construction", "LP bound", "best board", "proven bound", "verdict"];
    table.header = sweep::header(&table.header, &headings);
    for (row, entry) in table.rows.iter_mut().zip(entries) {
        let lp = entry["lp_bound"].as_f64().map(|bound| format!("{:.2}", rounded(bound, 2)));
        row.extend([
            entry["pattern"].as_str().map_or("none".into(), one_line),
            shown(&entry["pattern_value"]),
            lp.unwrap_or_else(|| shown(&entry["lp_status"])),
            shown(&entry["value"]),
            shown(&entry["bound"]),
            verdict_in_words(entry),
        ]);
    }
    table
}

fn verdict_in_words(entry: &Value) -> String {
    let margin = sweep::cell(&entry["margin"]);
    let problem = one_line(entry["pattern_problem"].as_str().unwrap_or_default());
    let verdict = match entry["verdict"].as_str().unwrap_or_default() {
        "optimal" => "construction optimal".into(),
        "beaten" if entry["status"] == "optimal" => format!("beaten by {margin}"),
        "beaten" => format!("beaten by {margin} or more"),
        "open" if margin.is_empty() => "open".into(),
        "open" => format!("open by {margin}"),
        "fails" => "construction fails".into(),
        _ if entry["status"] == "infeasible" => return "infeasible".into(),
        _ => return "no construction".into(),
    };
    if problem.is_empty() { verdict } else { format!("{verdict}: {problem}") }
}
