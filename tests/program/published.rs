//! The program reproduces the values in `tests/data/published.yaml`.

use serde::Deserialize;
use serde_json::Value;

use crate::support::run_on;

#[derive(Deserialize)]
struct Entry {
    source: String,
    command: String,
    /// The text of a model, or the name of a bundled one.
    model: String,
    cases: String,
}

/// Whether `found` has every field of `expected`. A list, and `by_symmetry`, must have no more.
fn agrees(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(key, value)| {
            if key == "by_symmetry" { found[key] == *value } else { agrees(&found[key], value) }
        }),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| agrees(a, b))
        }
        _ => found == expected,
    }
}

/// Runs the quick or the `slow` cases of `command` whose source starts with `source`.
fn reproduce(command: &str, source: &str, flags: &str, slow: bool) {
    let entries: Vec<Entry> =
        serde_saphyr::from_str(include_str!("../data/published.yaml")).unwrap();
    let mut cases_run = 0;
    for entry in
        entries.iter().filter(|e| e.command.starts_with(command) && e.source.starts_with(source))
    {
        for case in entry.cases.lines().filter(|case| case.contains("| slow") == slow) {
            let fields: Vec<&str> = case.split(" | ").collect();
            let params = fields[0].split(' ').filter(|&param| param != "-");
            let defines: String = params.map(|param| format!(" -D {param}")).collect();
            let model = if entry.model.contains(':') { "-" } else { &entry.model };
            let line = format!("{} {model} --format json {flags}{defines}", entry.command);
            let found = run_on(&line, &entry.model).json();
            let expected: Value = serde_json::from_str(fields[1]).unwrap();
            assert!(
                agrees(&found, &expected),
                "{}: {case}\n{}gives {found}",
                entry.source,
                entry.model
            );
            cases_run += 1;
        }
    }
    assert!(cases_run > 0);
}

#[test]
fn optima() {
    reproduce("solve", "", "", false);
}

#[test]
fn optima_of_mixed_types_by_highs_alone() {
    reproduce("solve", "Chatham 2024", "--engine highs --threads 1", false);
}

#[test]
fn the_lectures_optima_in_its_own_formulation() {
    reproduce("solve", "Hasan", "--engine highs --formulation lecture", false);
}

#[test]
fn separations() {
    reproduce("separate", "", "", false);
}

#[test]
fn counts() {
    reproduce("count", "", "", false);
}

#[test]
#[ignore = "slow"]
fn slow_optima() {
    reproduce("solve", "", "", true);
}

#[test]
#[ignore = "slow"]
fn slow_separations() {
    reproduce("separate", "", "", true);
}

#[test]
#[ignore = "slow"]
fn slow_counts() {
    reproduce("count", "", "", true);
}
