//! The pattern files that `strip` and `solve` write.

use std::fs;

use serde_json::Value;

use crate::support::{Run, run, run_in};

/// Has `writer` make a pattern from `model`, and tries that at these `sizes`.
fn try_pattern(model: &str, writer: &str, sizes: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("model.yaml"), model).unwrap();
    run_in(folder.path(), &format!("{writer} model.yaml -o found.yaml")).answer();
    run_in(folder.path(), &format!("pattern model.yaml --pattern found.yaml {sizes} --format json"))
}

fn values(table: Run) -> Vec<Option<i64>> {
    table.json()["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one: &Value| one["value"].as_i64())
        .collect()
}

#[test]
fn a_strips_pattern_reaches_its_formula_at_every_length() {
    let mixed = "params: {m: 1}\nboard: [m, 4]\npieces: [king, queen, rook, bishop, knight, pawn]\nmixed: true";
    // Chatham 2024, Prop 1 and Table 1.
    let expected = Vec::from_iter((1..=40).map(|m| Some(if m == 3 { 7 } else { 2 * m + 2 })));
    assert_eq!(values(try_pattern(mixed, "strip --along m", "-D m=1..40")), expected);

    let covered = "params: {n: 1}\nboard: [3, n]\npieces: {man: {like: king}}\nnon_attacking: none\ncover: empty\nminimize: 2 * man";
    let expected = Vec::from_iter((1..=40).map(|n| Some(2 * ((n + 2) / 3))));
    assert_eq!(values(try_pattern(covered, "strip --along n", "-D n=1..40")), expected);
}

#[test]
fn a_board_with_a_shift_becomes_a_tile_where_that_fills_larger_boards() {
    let kings = "params: {n: 4}\nboard: {size: n, topology: torus}\npieces: [king]\nsymmetric: {shift: [2, 2]}";
    let expected = [Some(4), Some(16), Some(36)];
    assert_eq!(values(try_pattern(kings, "solve", "-D n=4,8,12")), expected);
}

#[test]
fn any_other_board_with_a_shift_is_a_pattern_for_its_own_size() {
    let queens = "params: {n: 7}\nboard: {size: n, topology: torus}\npieces: [queen]\nsymmetric: {shift: [1, 2]}";
    assert_eq!(values(try_pattern(queens, "solve", "-D n=7,14")), [Some(7), None]);
}

#[test]
fn no_board_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("model.yaml"), "board: 3\npieces: {queen: 3}").unwrap();
    let run = run_in(folder.path(), "solve model.yaml -o found.yaml");
    assert!(run.status == 1 && run.stderr.contains("infeasible"), "{run:?}");
    assert!(!folder.path().join("found.yaml").exists());
}

#[test]
fn the_bundled_patterns_are_optimal_on_small_cylinders_and_tori() {
    for model in ["mixed-cylinder", "mixed-torus"] {
        let table = run(&format!("compare {model} -D m=1..6 -D n=1..6 --format json")).json();
        for entry in table["results"].as_array().unwrap() {
            assert!(entry["verdict"] == "optimal" || entry["status"] == "infeasible", "{entry}");
        }
    }
}
