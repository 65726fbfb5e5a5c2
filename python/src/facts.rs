//! The answer for each kind of result. Its facts are the program's JSON, but exact numbers are
//! strings such as `"7/3"`.

use bezzel::{
    BlockerEffect, Cell, Comparison, Constructed, Construction, Count, CrossCheck, Drawing,
    Entries, Entry, Explanation, Grade, IntegerProgram, Judgement, Lattice, Model, Number, Placed,
    Placement, Rejected, Result, Sense, Separation, Solution, Solved, Strip, Verified,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::answer::{Answer, Views};

fn exact(number: Option<impl std::borrow::Borrow<Number>>) -> Value {
    number.map(|number| number.borrow().to_string()).into()
}

fn all_exact(numbers: &[Number]) -> Value {
    numbers.iter().map(Number::to_string).collect()
}

/// The JSON of `result`, with some `fields` added or replaced.
fn amended(result: impl Serialize, fields: Value) -> Value {
    let mut facts = json!(result);
    for (key, value) in fields.as_object().into_iter().flatten() {
        facts[key] = value.clone();
    }
    facts
}

pub fn placement(model: &Model, board: &Placement) -> Value {
    let piece = |&placed: &Placed| {
        let Cell { row, column, layer } = placed.cell();
        let axes = if model.lattice() == Lattice::Cube { 3 } else { 2 };
        json!({"piece": model.piece_name(placed), "at": &[row, column, layer][..axes]})
    };
    board.pieces().iter().map(piece).collect()
}

fn doubt(cross_check: &Option<CrossCheck>) -> Value {
    json!(if let Some(CrossCheck::Impossible(reason)) = cross_check {
        Some(reason.to_string())
    } else {
        None
    })
}

pub fn solution(solution: Solution) -> Answer {
    Views::printed(solution).with("pattern", |one| Ok(one.pattern()?.text().to_owned())).answer(|one| {
        let values = all_exact(one.values());
let bound = exact(one.bound.as_ref());
        amended(one, json!({"kind": "solution", "values": values, "bound": bound, "complete": one.is_complete(), "warning": doubt(&one.cross_check)}))
    })
}

pub fn count(count: Count) -> Answer {
    Views::printed(count).answer(|count| {
        amended(
            amended(count, counted(count)),
            json!({"kind": "count", "warning": doubt(&count.cross_check)}),
        )
    })
}

/// One board of a list.
pub fn listed(model: &Model, board: &Verified) -> Answer {
    Views::of(()).answer(|()| json!({"placement": placement(model, board.placement())}))
}

pub fn nothing() -> Answer {
    Views::of(()).answer(|()| Value::Null)
}

pub fn drawing(drawing: Drawing) -> Answer {
    Views::printed(drawing)
        .with_picture("picture", |one| Ok(one.picture()))
        .answer(|one| amended(one, json!({"notes": one.notes})))
}

pub fn judgement(judgement: Judgement, optimum: Option<Number>) -> Answer {
    Views::printed(judgement).with_picture("picture", |one| Ok(one.picture())).answer(|one| {
        let values = all_exact(one.verdict.as_ref().map_or_else(Rejected::values, Verified::values));
        amended(one, json!({"values": values, "optimum": exact(optimum), "gap": exact(one.gap()), "optimal": one.is_optimal()}))
    })
}

pub fn construction(construction: Construction) -> Answer {
    Views::printed(construction)
        .with_picture("picture", |one| Ok(one.picture()))
        .answer(|one| amended(one, constructed(&one.summary())))
}

pub fn solved(one: &Solved) -> Value {
    json!({"value": exact(one.value()), "values": all_exact(&one.values()), "bound": exact(one.bound())})
}

pub fn counted(count: &Count) -> Value {
    json!({"value": exact(count.value.as_ref()), "values": all_exact(&count.values)})
}

pub fn constructed(one: &Constructed) -> Value {
    json!({"value": exact(one.value())})
}

pub fn compared(one: &Comparison) -> Value {
    json!({"pattern_value": exact(one.pattern_value()), "value": exact(one.value()), "bound": exact(one.bound()), "margin": exact(one.margin())})
}

pub fn table<T: Entry + Send + Sync + 'static>(entries: Entries<T>) -> Views<Entries<T>> {
    Views::printed(entries)
        .with("csv", |entries| Ok(entries.full_table().csv()))
        .with("markdown", |entries| Ok(entries.table().markdown()))
        .with("latex", |entries| Ok(entries.table().latex()))
        .with("bfile", Entries::bfile)
}

/// `numbers` gives the exact ones of an entry.
pub fn rows<T: Entry>(entries: &Entries<T>, numbers: fn(&T) -> Value) -> Value {
    let refusal =
        entries.standing.refusal.as_ref().map(|(params, error)| format!("at {params}: {error}"));
    json!({
        "kind": "table",
        "columns": entries.full_table().header(),
        "rows": entries.results.iter().map(|entry| amended(entry, numbers(entry))).collect::<Value>(),
        "complete": entries.standing.is_complete(),
        "warning": refusal,
    })
}

pub fn strip(strip: Strip) -> Answer {
    Views::printed(strip).with("pattern", |one| Ok(one.pattern()?.text().to_owned())).answer(|one| {
        // The listed values reach to the end of the first period.
        let facts = json!(one);
        let listed = facts["values"].as_array().map_or(0, Vec::len);
        let period = facts["period"].as_u64().unwrap_or(0) as usize;
        let values: Value = (1..=listed + 2 * period).map(|length| exact(one.value_at(length))).collect();
        amended(facts, json!({"values": values, "proven": one.is_proven(), "complete": one.is_complete(), "warning": doubt(&one.cross_check)}))
    })
}

pub fn separation(separation: Separation) -> Answer {
    Views::printed(separation).with_picture("picture", |one| Ok(one.picture())).answer(|one| {
        let values: Value = one.outcomes.iter().map(|outcome| exact(outcome.value())).collect();
        amended(one, json!({"baseline": exact(one.baseline.as_ref().and_then(BlockerEffect::value)), "values": values}))
    })
}

pub fn explanation(explanation: Explanation) -> Answer {
    let names = Vec::from_iter(explanation.figures().into_iter().map(|figure| figure.0));
    let views = Views::printed(explanation)
        .with("markdown", |one| Ok(one.markdown()))
        .with("latex", |one| Ok(one.latex()))
        .with("beamer", |one| Ok(one.beamer()))
        .with("html", Explanation::html);
    let views = names.iter().enumerate().fold(views, |views, (place, name)| {
        views.with_picture(name, move |one| Ok(one.figures().swap_remove(place).1))
    });
    views.answer(|one| {
        json!({
            "status": one.solution.status.name(),
            "value": exact(one.solution.value()),
            "placement": one.solution.board.as_ref().map(|board| placement(one.model(), board.placement())),
            "lp_bound": exact(one.lp_bound()),
            "variables": one.variables(),
            "families": one.families().collect::<Value>(),
            "has_proof": one.has_proof_by_rows(),
            "figures": names,
            "complete": one.is_complete(),
        })
    })
}

pub fn grade(grade: Grade) -> Answer {
    Views::printed(grade)
        .with("markdown", |one| Ok(one.markdown()))
        .with("latex", |one| Ok(one.latex()))
        .with("html", Grade::html)
        .with_picture("picture", |one| Ok(one.picture()))
        .answer(|one| json!(one))
}

/// The matrix is in compressed rows, as views of 64-bit numbers in the machine's order.
pub fn program(model: &Model, program: IntegerProgram) -> Answer {
    fn integers(numbers: impl Iterator<Item = i64>) -> Result<Vec<u8>> {
        Ok(numbers.flat_map(i64::to_ne_bytes).collect())
    }
    fn limits(numbers: impl Iterator<Item = Option<i64>>, missing: f64) -> Result<Vec<u8>> {
        Ok(numbers
            .flat_map(|limit| limit.map_or(missing, |limit| limit as f64).to_ne_bytes())
            .collect())
    }
    let starts = |one: &IntegerProgram| {
        let ends = one.constraints().scan(0, |end, row| {
            *end += row.terms.len() as i64;
            Some(*end)
        });
        integers([0].into_iter().chain(ends))
    };
    Views::of(program)
        .with("indptr", starts)
        .with("indices", |one| {
            integers(one.constraints().flat_map(|row| row.terms).map(|term| term.0.into()))
        })
        .with("data", |one| {
            integers(one.constraints().flat_map(|row| row.terms).map(|term| term.1))
        })
        .with("lower", |one| limits(one.constraints().map(|row| row.lower), f64::NEG_INFINITY))
        .with("upper", |one| limits(one.constraints().map(|row| row.upper), f64::INFINITY))
        .answer(|one| {
            let (sense, factors, constant) = one.objective();
            json!({
                "names": one.variable_names(),
                "pieces": placement(model, &one.pieces()),
                "sense": if sense == Sense::Maximize { "maximize" } else { "minimize" },
                "objective": all_exact(&factors),
                "constant": constant.to_string(),
            })
        })
}
