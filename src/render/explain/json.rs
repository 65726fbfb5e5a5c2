//! The explanation as JSON. Variables have the names that `export` gives them.

use serde_json::{Value, json};

use super::chapters::{example, objective_formula};
use super::families::describe;
use super::figures::NEGLIGIBLE;
use super::notation::Notation;
use super::text::plain;
use crate::compile::{Compiled, Formulation, Kind};
use crate::ilp::{Comparison, Family, Row, Variable};
use crate::model::Number;
use crate::render::json::{number, numbers, params, placement};
use crate::study::explain::{Certificate, Explanation, Trial};
use crate::study::lp::Lp;

pub fn json(explanation: &Explanation) -> Value {
    let Explanation { compiled, solution, lp, .. } = explanation;
    let (model, ilp, notation) = (explanation.model(), &compiled.ilp, Notation::new(compiled));
    let family = |(&kind, family): (&Kind, &Family)| {
        let description = describe(&notation, kind, family);
        json!({
            "name": family.name,
            "rows": family.rows().len(),
            "nonzeros": family.nonzeros(),
            "latex": description.formulas,
            "reason": plain(&description.reason),
            "example": row(compiled, family.row(example(family))),
        })
    };
    let mut result = json!({
        "title": model.title(),
        "params": params(model),
        "formulation": explanation.formulation.name(),
        "complete": explanation.is_complete(),
        "variables": ilp.variables,
        "rows": ilp.rows().count(),
        "nonzeros": ilp.nonzeros(),
        "objective": objective_formula(&notation, &model.objective),
        "families": compiled.kinds.iter().zip(&ilp.families).map(family).collect::<Value>(),
        "lp_bound": lp.bound().map(number),
        "lp_solution": fractional_board(compiled, lp),
        "status": solution.status.name(),
        "value": solution.value().map(number),
        "values": numbers(solution.values()),
        "bound": solution.bound.as_ref().map(number),
        "gap": explanation.gap().as_ref().map(number),
        "placement": placement(model, solution.board.as_ref()),
        "proof": explanation.certificate.as_ref().map(|certificate| proof(&notation, certificate)),
    });
    if !explanation.comparison.is_empty() {
        result["comparison"] = explanation.comparison.iter().map(trial).collect();
    }
    result
}

pub fn relation(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::AtMost => "<=",
        Comparison::Equal => "=",
        Comparison::AtLeast => ">=",
    }
}

fn row(compiled: &Compiled, row: Row) -> Value {
    let terms =
        row.terms.iter().map(|&(variable, factor)| (compiled.variable_name(variable), factor));
    json!({"terms": terms.collect::<Value>(), "relation": relation(row.comparison), "limit": row.limit})
}

fn fractional_board(compiled: &Compiled, lp: &Lp) -> Value {
    let Lp::Solved { optimum, .. } = lp else { return json!([]) };
    let (geometry, model) = (&compiled.geometry, &compiled.geometry.model);
    let share = |(slot, value): (Variable, &f64)| {
        let at = model.board.coordinates(model.board.cell(geometry.cell_of(slot)));
        json!({"piece": model.piece(geometry.piece_of(slot)).name, "at": at, "value": value})
    };
    let values = (0..geometry.slot_count() as Variable).zip(&optimum.values);
    values.filter(|(_, value)| **value > NEGLIGIBLE).map(share).collect()
}

/// Its numbers are exact, and so are strings such as `"2/3"`.
fn proof(notation: &Notation, certificate: &Certificate) -> Value {
    let step = |family: &str, step: Row, multiplier: &Number| {
        let mut step = row(notation.compiled, step);
        step["family"] = family.into();
        step["multiplier"] = multiplier.to_string().into();
        step
    };
    let families = &notation.compiled.ilp.families;
    let rows = certificate
        .rows
        .iter()
        .map(|(id, by)| step(&families[id.0].name, notation.row_at(*id), by));
    let bounds = certificate.bounds.iter().map(|(variable, by)| {
        step(
            "bound",
            Row { terms: &[(*variable, 1)], comparison: Comparison::AtMost, limit: 1 },
            by,
        )
    });
    json!({
        "rows": rows.chain(bounds).collect::<Value>(),
        "constant": certificate.constant.to_string(),
        "total": certificate.total.to_string(),
    })
}

fn trial((formulation, trial): &(Formulation, Option<Trial>)) -> Value {
    let trial = trial.as_ref();
    json!({
        "formulation": formulation.name(),
        "variables": trial.map(|trial| trial.variables),
        "rows": trial.map(|trial| trial.rows),
        "nonzeros": trial.map(|trial| trial.nonzeros),
        "lp_bound": trial.and_then(|trial| trial.lp.bound()).map(number),
        "nodes": trial.and_then(|trial| trial.nodes),
        "seconds": trial.map(|trial| trial.elapsed.as_micros() as f64 / 1e6),
    })
}
