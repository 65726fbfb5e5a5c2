//! Boards with no verdict.

use serde_json::json;

use crate::support::{run, run_on, run_with};

const PUZZLE: &str = "board: {clues: ['2 . .', '. . .', '1 . #']}\npieces: [rook]\ncover: empty";

#[test]
fn a_puzzle_is_drawn_unsolved_with_its_clues() {
    let text = run_on("draw -", PUZZLE).answer();
    let rows: Vec<String> = text.lines().map(|line| line.replace(' ', "")).collect();
    assert_eq!(rows[rows.len() - 4..], ["32..", "2...", "11.#", "abc"]);
    let svg = |model: &str| run_on("draw - --format svg", model).answer();
    assert_ne!(svg(PUZZLE), svg(&PUZZLE.replace('2', "1")));
}

#[test]
fn an_invalid_board_is_drawn_with_no_verdict() {
    let drawn = run("draw queens Qa1,Qh8 --format json").json();
    assert_eq!(
        drawn["placement"],
        json!([{"piece": "queen", "at": [1, 1]}, {"piece": "queen", "at": [8, 8]}])
    );
    assert!(!run("draw queens Qa1,Qh8").answer().contains("valid"));
    let alarm = "#c8231a";
    assert!(run("check queens Qa1,Qh8 --format svg").stdout.contains(alarm));
    assert!(!run("draw queens Qa1,Qh8 --format svg").answer().contains(alarm));
    assert!(run("draw queens Qz1").refusal().contains("off the board"));
}

#[test]
fn check_reads_a_board_with_clues_back() {
    let printed = run_on("solve -", PUZZLE).answer();
    for board in [&printed, "2 R .\nR . .\n1 . #", "# R .\nR . .\n# . #", "2R.\nR..\n1.#"] {
        assert_eq!(
            run_with(&["check", "-", board, "-q", "--format", "json"], PUZZLE).json()["valid"],
            true,
            "{board}"
        );
    }
}
