//! A puzzle's boards are all counted, and `--limit` tells whether its solution is unique.

use serde_json::{Value, json};

use crate::support::{run, run_in, run_on};

/// The wall parts the middle row and column. Two lamps in opposite corners light the ring, in two ways.
/// Three do so with one in a corner and two in the middles of the far sides, in four ways, and four
/// stand in all the middles.
const LAMPS: &str = "board: {map: [\"...\", \".#.\", \"...\"]}\npieces: [rook]\ncover: empty\n";

fn count(flags: &str, model: &str) -> Value {
    run_on(&format!("count - {flags} --format json"), model).json()
}

#[test]
fn a_puzzle_has_all_its_solutions_counted_and_listed() {
    let counted = count("", LAMPS);
    assert_eq!(json!([counted["count"], counted["value"]]), json!(["7", null]));
    assert!(counted.get("other_valid_boards").is_none());
    assert!(run_on("count -", LAMPS).answer().contains("7 (valid placements)"));
    assert_eq!(count("--classes", LAMPS)["classes"], "3");
    assert_eq!(run_on("list - --format json", LAMPS).answer().lines().count(), 7);
    assert!(!run_on("list -", LAMPS).answer().contains("note"));
    let swept = run_on("sweep - --count --format json", LAMPS).json();
    assert_eq!(swept["results"][0]["count"], "7");
}

#[test]
fn the_shards_of_a_puzzle_add_up_to_all_its_solutions() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lamps.yaml"), LAMPS).unwrap();
    for index in 1..=2 {
        let line = format!("count lamps.yaml --shard {index}/2 -o {index}.json");
        run_in(folder.path(), &line).answer();
    }
    assert!(run_in(folder.path(), "merge 1.json 2.json").answer().contains("7 (valid placements)"));
}

#[test]
fn a_puzzle_is_still_solved_for_the_most_pieces() {
    assert_eq!(run_on("solve - --format json", LAMPS).json()["value"], 4);
    assert_eq!(count("", &format!("{LAMPS}maximize: pieces"))["count"], "1");
}

#[test]
fn only_a_rule_that_does_more_than_count_pieces_makes_a_puzzle() {
    // Of the rooks on 2x2, four boards have one piece and two have two.
    for (rules, boards) in [
        ("", "2"),
        ("require: [rook >= 1]", "2"),
        ("require: [pieces + types >= 1]", "2"),
        ("require: [rook <= 1 in row 1]", "2"),
        ("require: [rook >= 1 in row 1]", "4"),
        ("require: [(rook in row 1) >= 1]", "4"),
        ("require: [attacked >= 1]", "6"),
    ] {
        assert_eq!(
            count("", &format!("board: 2\npieces: [rook]\n{rules}"))["count"],
            boards,
            "{rules}"
        );
    }
    // The placed rook already covers the row, so nothing needs to be added.
    let covered = "board: {map: R..}\npieces: [rook]\nnon_attacking: none\ncover: empty";
    assert_eq!(count("", covered)["count"], "1");
    assert_eq!(run("count mixed -D n=2 --format json").json()["value"], 4);
}

#[test]
fn a_limit_stops_the_count_and_is_an_answer() {
    let stopped = count("--limit 2", LAMPS);
    let found = json!([stopped["count"], stopped["complete"], stopped["limit_reached"]]);
    assert_eq!(found, json!(["2", false, true]));
    assert!(run_on("count - --limit 2", LAMPS).answer().contains("at least 2 (valid placements)"));

    let whole = count("--limit 8", LAMPS);
    assert_eq!(json!([whole["count"], whole["complete"]]), json!(["7", true]));
    assert!(whole.get("limit_reached").is_none());

    // No machine counts these to the end.
    let queens = run("count queens -D n=24 --limit 2 --format json").json();
    assert_eq!(json!([queens["count"], queens["value"]]), json!(["2", 24]));
    assert!(run("count queens --limit 2 --shard 1/2").refusal().contains("limit"));
}

#[test]
fn with_classes_the_limit_is_on_those() {
    // OEIS A002562: six queens have one class, of four boards, and seven have six.
    let table = run("sweep queens -D n=6..7 --count --classes --limit 2 --format json").json();
    let [six, seven] = [0, 1].map(|place| &table["results"][place]);
    assert_eq!(json!([six["count"], six["classes"], six["complete"]]), json!(["4", "1", true]));
    assert_eq!(json!([seven["limit_reached"], table["complete"]]), json!([true, true]));
}
