//! Constructions as text, JSON and tables.

use serde_json::{Value, json};

use super::diagram::diagram;
use super::picture::{Panel, Picture};
use super::table::Table;
use super::text::{self, one_line};
use super::{json, sweep};
use crate::expr::decimal;
use crate::model::Model;
use crate::spec::words::counted;
use crate::study::pattern::{Construction, Outcome, Pattern};

/// The most violations that are named for one board; on a large one there may be millions.
const MAX_VIOLATIONS: usize = 100;

/// For a valid board, a text that `check` reads back.
pub fn text(model: &Model, outcome: &Outcome) -> String {
    let body = match outcome {
        Outcome::Nothing(reason) => format!("no board: {}\n", one_line(reason)),
        Outcome::Valid(found) => {
            let mut lines = origin(found);
            lines.extend([
                ("value", text::value(model, found.board.value())),
                ("claimed", claim(found)),
                ("pieces", text::census(model, &found.board)),
                ("checked", text::CHECKED.into()),
            ]);
            text::board(model, Some(&found.board)) + &text::fields(&lines)
        }
        Outcome::Invalid(found) => {
            let rejected = &found.board.rejected;
            let mut lines = origin(found);
            let verdict =
                format!("INVALID, with {}", counted(rejected.violation_count, "violation"));
            lines.extend([("claimed", claim(found)), ("checked", verdict)]);
            let list = text::violations(model, rejected, MAX_VIOLATIONS);
            format!("{}\n{}{list}", diagram(model, &found.board.placement), text::fields(&lines))
        }
    };
    text::heading(model) + &body
}

/// The board with its pattern's name, or with its violations marked.
pub fn picture<'a>(model: &Model, outcome: &'a Outcome) -> Picture<'a> {
    match outcome {
        Outcome::Nothing(_) => Picture::default(),
        Outcome::Invalid(found) => {
            Picture::of_verdict(model, &found.board.placement, &Err(found.board.rejected.clone()))
        }
        Outcome::Valid(found) => {
            let caption = format!("{}: {}", found.name, text::value(model, found.board.value()));
            let panel = Panel { caption, placement: Some(found.board.placement()), marks: vec![] };
            let missed = (!found.keeps_claim()).then(|| format!("claims {}", claim(found)));
            Picture { panels: vec![panel], notes: Vec::from_iter(missed), ..Picture::default() }
        }
    }
}

fn origin<Board>(found: &Construction<Board>) -> Vec<(&'static str, String)> {
    let case = found.case.iter().map(|case| format!(" ({case})")).collect::<String>();
    let pattern = one_line(&format!("{}{case}, {}", found.name, found.orientation));
    let source = found.source.iter().map(|source| ("source", one_line(source)));
    std::iter::once(("pattern", pattern)).chain(source).collect()
}

fn claim<Board>(found: &Construction<Board>) -> String {
    let unit = if found.claims_objective { "as the objective" } else { "pieces" };
    let claimed = format!("{} {unit}", decimal(&found.claimed));
    match found.keeps_claim() {
        true => claimed,
        false => format!("{claimed}, but the board has {}", decimal(&found.reached)),
    }
}

/// The result in JSON, without its placement.
pub fn summary(model: &Model, outcome: &Outcome) -> Value {
    let mut result = json!({
        "pattern": null,
        "value": outcome.board().map(|board| json::number(board.value())),
        "claimed": null,
        "verified": outcome.board().is_some(),
        "params": json::params(model),
        "violations": [],
    });
    let (status, problem) = match outcome {
        Outcome::Nothing(reason) => ("none", Some(reason.clone())),
        Outcome::Valid(found) => {
            describe(found, &mut result);
            if found.keeps_claim() {
                ("holds", None)
            } else {
                let problem = format!("claims {}", claim(found));
                result["violations"] = json!([{"kind": "claim", "message": problem}]);
                ("fails", Some(problem))
            }
        }
        Outcome::Invalid(found) => {
            describe(found, &mut result);
            let rejected = &found.board.rejected;
            result["violations"] = json::violations(model, rejected, MAX_VIOLATIONS);
            result["violation_count"] = rejected.violation_count.into();
            ("fails", rejected.violations.first().map(|violation| violation.message(model)))
        }
    };
    result["status"] = status.into();
    result["problem"] = problem.into();
    result
}

fn describe<Board>(found: &Construction<Board>, result: &mut Value) {
    result["pattern"] = json!(found.name);
    result["claimed"] = json::number(&found.claimed);
    result["reached"] = json::number(&found.reached);
    result["case"] = json!(found.case);
    result["orientation"] = json!(found.orientation);
    result["source"] = json!(found.source);
}

/// One row for each of the [`summary`]s of many sizes.
pub fn table(results: &[Value]) -> Table {
    let columns = ["status", "pattern", "case", "value", "claimed", "problem"];
    let is_used = |column: &&str| results.iter().any(|result| !result[column].is_null());
    let mut table = sweep::rows(results, &columns.into_iter().filter(is_used).collect::<Vec<_>>());
    table.rows.iter_mut().flatten().for_each(|cell| *cell = one_line(cell));
    table
}

/// The params of each of `results` that has `status`.
pub fn params_with<'a>(results: &'a [Value], status: &str) -> Vec<&'a Value> {
    results.iter().filter(|result| result["status"] == status).map(|r| &r["params"]).collect()
}

/// The lines below the [`table`], which name the sizes that fail.
pub fn totals(results: &[Value]) -> String {
    let [holding, failing, without] = ["holds", "fails", "none"].map(|s| params_with(results, s));
    let sizes = |sizes: &[&Value]| counted(sizes.len(), "size");
    let mut lines = vec![("holds", sizes(&holding)), ("no board", sizes(&without))];
    lines.push(("fails", sizes(&failing)));
    if !failing.is_empty() {
        lines.push((
            "fails at",
            failing.into_iter().map(sweep::named).collect::<Vec<_>>().join("; "),
        ));
    }
    text::fields(&lines)
}

/// The name, title and source of each of `patterns`.
pub fn catalogue(patterns: &[Pattern]) -> Table {
    let row = |pattern: &Pattern| {
        let about = [&pattern.title, &pattern.source].map(|text| text.clone().unwrap_or_default());
        std::iter::once(pattern.name.clone()).chain(about).collect()
    };
    Table {
        header: ["name", "title", "source"].map(String::from).into(),
        rows: patterns.iter().map(row).collect(),
    }
}

pub fn catalogue_json(patterns: &[Pattern]) -> Value {
    let entry = |p: &Pattern| json!({"name": p.name, "title": p.title, "source": p.source});
    json!({"patterns": patterns.iter().map(entry).collect::<Value>()})
}
