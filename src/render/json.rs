//! Results as JSON. Scripts rely on these fields, so they may be added to but never changed.

use num_traits::ToPrimitive;
use serde_json::{Map, Value, json};

use crate::check::{Rejected, Verified};
use crate::model::{Cell, Model, Number, Placed};
use crate::study::separate::{Fewest, Outcome, Survey};
use crate::study::solve::Solution;

/// One line of output.
pub fn line(value: &Value) -> String {
    format!("{value}\n")
}

/// A whole number as it is, and any other as the nearest double.
pub fn number(number: &Number) -> Value {
    let whole = number.is_integer().then(|| number.to_integer().to_i64()).flatten();
    whole.map_or_else(|| json!(number.to_f64()), Value::from)
}

pub fn params(model: &Model) -> Value {
    model
        .params()
        .map(|(name, value)| (name.to_string(), json!(value)))
        .collect::<Map<_, _>>()
        .into()
}

/// The pieces of `board`; none if there is no board.
pub fn placement(model: &Model, board: Option<&Verified>) -> Value {
    let piece = |&placed: &Placed| json!({"piece": model.piece_name(placed), "at": model.board.coordinates(placed.cell)});
    board.iter().flat_map(|board| board.placement().pieces()).map(piece).collect()
}

pub fn solution(model: &Model, solution: &Solution) -> Value {
    let mut result = json!({
        "status": solution.status.name(),
        "value": solution.value().map(number),
        "bound": solution.bound.as_ref().map(number),
        "proved_by": solution.proved_by,
        "verified": solution.board.is_some(),
        "params": params(model),
        "placement": placement(model, solution.board.as_ref()),
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
    });
    if let Some(value) = solution.value().filter(|value| !number(value).is_i64()) {
        result["exact_value"] = json!(value.to_string());
    }
    result
}

pub fn verdict(model: &Model, verdict: &Result<Verified, Rejected>) -> Value {
    let (value, violations) = match verdict {
        Ok(board) => (board.value(), &[][..]),
        Err(rejected) => (rejected.value(), &rejected.violations[..]),
    };
    let violations =
        violations.iter().map(|v| json!({"kind": v.kind(model), "message": v.message(model)}));
    json!({"valid": verdict.is_ok(), "value": number(value), "violations": violations.collect::<Value>()})
}

fn cells(model: &Model, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| model.board.coordinates(cell)).collect()
}

/// `baseline` is the survey with no blockers.
pub fn survey(model: &Model, baseline: &Survey, survey: &Survey) -> Value {
    let outcome = |(value, outcome): (&Option<Number>, &Outcome)| {
        json!({
            "value": value.as_ref().map(number),
            "ways": outcome.ways.to_string(),
            "blockers": cells(model, &outcome.blockers),
            "placement": placement(model, outcome.board.as_ref()),
        })
    };
    json!({
        "complete": baseline.complete && survey.complete,
        "baseline": baseline.outcomes.keys().flatten().next().map(number),
        "params": params(model),
        "outcomes": survey.outcomes.iter().map(outcome).collect::<Value>(),
    })
}

pub fn fewest(model: &Model, fewest: &Fewest) -> Value {
    let found = fewest.found.as_ref();
    json!({
        "status": fewest.status.name(),
        "blockers": found.map(|found| found.blockers.len()),
        "at": cells(model, found.map_or(&[], |found| &found.blockers)),
        "excluded_below": fewest.excluded_below,
        "params": params(model),
        "placement": placement(model, found.and_then(|found| found.board.as_ref())),
    })
}
