//! Results as JSON. Scripts rely on these fields, so they may be added to but never changed.

use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::check::{Rejected, Verified};
use crate::model::{Cell, Model, Number};
use crate::study::separate::{Fewest, Outcome, Survey};
use crate::study::solve::Solution;

/// One line of output.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

/// A whole number as it is, and any other as the nearest double.
pub fn number(number: &Number) -> Value {
    let whole = number.is_integer().then(|| number.to_integer().to_i64()).flatten();
    whole.map_or_else(|| json!(number.to_f64()), Value::from)
}

/// `result` with its `value`, and with `exact_value` where that is a rounded double.
pub fn valued(mut result: Value, value: Option<&Number>) -> Value {
    result["value"] = value.map(number).into();
    if let Some(value) = value.filter(|_| !result["value"].is_i64()) {
        result["exact_value"] = value.to_string().into();
    }
    result
}

/// The number that `result` has under `field`, exactly. The outer `None` says that it has none there.
pub fn exact(result: &Value, field: &str) -> Option<Option<Number>> {
    Some(match (result.get(format!("exact_{field}")), result.get(field)?) {
        (Some(exact), _) => Some(exact.as_str()?.parse().ok()?),
        (None, Value::Null) => None,
        (None, whole) => Some(Number::from_integer(whole.as_i64()?.into())),
    })
}

pub fn params(model: &Model) -> Value {
    model
        .params()
        .map(|(name, value)| (name.to_string(), json!(value)))
        .collect::<Map<_, _>>()
        .into()
}

/// The pieces of a board; none if there is no board.
struct Pieces<'a>(&'a Model, Option<&'a Verified>);

impl Serialize for Pieces<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Piece<'a> {
            piece: &'a str,
            at: Vec<i32>,
        }
        let Pieces(model, board) = self;
        let pieces = board.iter().flat_map(|board| board.placement().pieces());
        serializer.collect_seq(pieces.map(|&placed| Piece {
            piece: model.piece_name(placed),
            at: model.board.coordinates(placed.cell),
        }))
    }
}

pub fn placement(model: &Model, board: Option<&Verified>) -> Value {
    json!(Pieces(model, board))
}

/// A result and its placement, which goes straight to text: as a [`Value`], that of a large board
/// takes seconds and a gigabyte.
#[derive(Serialize)]
pub struct WithBoard<'a> {
    #[serde(flatten)]
    result: Value,
    placement: Pieces<'a>,
}

pub fn with_board<'a>(
    result: Value,
    model: &'a Model,
    board: Option<&'a Verified>,
) -> WithBoard<'a> {
    WithBoard { result, placement: Pieces(model, board) }
}

/// Without its placement.
pub fn solution(model: &Model, solution: &Solution) -> Value {
    let mut result = json!({
        "status": solution.status.name(),
        "value": null,
        "bound": solution.bound.as_ref().map(number),
        "proved_by": solution.proved_by,
        "verified": solution.board.is_some(),
        "params": params(model),
        "seconds": solution.elapsed.as_micros() as f64 / 1e6,
    });
    if let Some(bound) = solution.bound.as_ref().filter(|_| !result["bound"].is_i64()) {
        result["exact_bound"] = bound.to_string().into();
    }
    valued(result, solution.value())
}

pub fn verdict(model: &Model, verdict: &Result<Verified, Rejected>) -> Value {
    let rejected = match verdict {
        Ok(board) => {
            return json!({"valid": true, "value": number(board.value()), "violations": []});
        }
        Err(rejected) => rejected,
    };
    let mut result = json!({"valid": false, "value": number(rejected.value())});
    result["violations"] = violations(model, rejected, usize::MAX);
    if rejected.violation_count > rejected.violations.len() as u64 {
        result["violation_count"] = rejected.violation_count.into();
    }
    result
}

/// The first violations, up to the `most`.
pub fn violations(model: &Model, rejected: &Rejected, most: usize) -> Value {
    let named = rejected.violations.iter().take(most);
    named.map(|one| json!({"kind": one.kind(model), "message": one.message(model)})).collect()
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
