//! A series and its sizes, in words and in JSON.

use serde_json::{Value, json};

use crate::kernel::growing::{GrowingModel, Run, Series, Stride};

/// `m = 4, 6, ...: repeat rows 3 to 4`. There is a name `along` each growing axis.
pub fn runs_in_words(model: &GrowingModel, along: &[String], series: &Series) -> String {
    let mut sizes = Vec::new();
    let mut runs = Vec::new();
    for (name, &axis) in along.iter().zip(&model.axes) {
        let side = series.sides[axis];
        let Some(Run { start, period }) = series.runs[axis] else {
            sizes.push(format!("{name} = {side}"));
            continue;
        };
        sizes.push(format!("{name} = {side}, {}, ...", side + period));
        let line = ["row", "column", "layer"][axis];
        let first = start + 1;
        runs.push(if period == 1 {
            format!("{line} {first}")
        } else {
            format!("{line}s {first} to {}", start + period)
        });
    }
    let sizes = sizes.join(" and ");
    if runs.is_empty() { sizes } else { format!("{sizes}: repeat {}", runs.join(", and ")) }
}

/// For each growing axis, the first and the last line of the run, counted from 1, or null.
pub fn runs_json(model: &GrowingModel, series: &Series) -> Vec<Value> {
    model
        .axes
        .iter()
        .map(|&axis| json!(series.runs[axis].map(|run| [run.start + 1, run.start + run.period])))
        .collect()
}

/// The conditions under which the side with this `name` is one of these `lengths`.
pub fn is_among(name: &str, Stride { first, step }: Stride) -> Vec<String> {
    let mut conditions = Vec::new();
    if step == 0 {
        conditions.push(format!("{name} = {first}"));
    } else if first > step {
        conditions.push(format!("{name} >= {first}"));
    }
    if step > 1 {
        conditions.push(format!("{name} % {step} = {}", first % step));
    }
    conditions
}
