//! A model's ILP in compressed rows, as arrays of 64-bit numbers in the machine's order.

use bezzel::frontend::all_exact;
use bezzel::{IntegerProgram, Model, NamedPiece, Options, Result, Sense};
use serde_json::json;

use crate::answer::Answer;

pub fn matrix(model: &Model, options: &Options) -> Result<Answer> {
    let program = IntegerProgram::new(model, options)?;
    let mut end: i64 = 0;
    let mut starts = Vec::from(end.to_ne_bytes());
    let mut columns = Vec::new();
    let mut factors = Vec::new();
    let mut lower = Vec::new();
    let mut upper = Vec::new();
    for row in program.constraints() {
        for &(column, factor) in row.terms {
            columns.extend(i64::from(column).to_ne_bytes());
            factors.extend(factor.to_ne_bytes());
            end += 1;
        }
        starts.extend(end.to_ne_bytes());
        lower.extend(row.lower.map_or(f64::NEG_INFINITY, |limit| limit as f64).to_ne_bytes());
        upper.extend(row.upper.map_or(f64::INFINITY, |limit| limit as f64).to_ne_bytes());
    }

    let (sense, objective, constant) = program.objective();
    let facts = json!({
        "names": program.variable_names(),
        "pieces": NamedPiece::of_placement(model, &program.pieces()),
        "sense": if sense == Sense::Maximize { "maximize" } else { "minimize" },
        "objective": all_exact(&objective),
        "constant": constant.to_string(),
    });
    let arrays = vec![
        ("indptr", starts),
        ("indices", columns),
        ("data", factors),
        ("lower", lower),
        ("upper", upper),
    ];
    Ok(Answer::made(facts, arrays))
}
