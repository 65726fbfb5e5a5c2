//! `pattern` and `compare`.

use serde_json::{Value, json};

use crate::support::{run, run_on, run_with};

/// Queens a knight's leap apart, which attack each other unless n is 0 or 4 modulo 6.
const STAIRS: &str = "\
board: n
pieces: [queen]
when: [n % 2 = 0, n >= 4]
value: n
draw:
  - {put: queen, at: [2 * c % (n + 1), c], for: {c: 1..n}}
";

fn column(results: &Value, field: &str) -> Value {
    results["results"].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn the_best_construction_is_printed_so_that_check_reads_it_back() {
    let result = run("pattern mixed --format json").json();
    let fields = ["pattern", "value", "claimed", "verified"].map(|field| &result[field]);
    assert_eq!(json!(fields), json!(["pawn-rows", 36, 36, true]));
    for (model, value) in [("mixed", 36), ("n-plus-k-queens -D n=101 -D k=4", 105)] {
        for format in ["text", "json", "fen"] {
            let board = run(&format!("pattern {model} --format {format}")).answer();
            let verdict = run_on(&format!("check {model} - --format json"), board).json();
            assert_eq!((&verdict["valid"], &verdict["value"]), (&json!(true), &json!(value)));
        }
    }
}

#[test]
fn no_valid_board_gives_status_1() {
    let cases = [
        ("pattern queens -D n=3", "no bundled pattern gives a valid board"),
        ("pattern queens -D n=3 --pattern queens-staircase", "none of its cases holds"),
        ("pattern queens --pattern barlow", "pieces that move as: white_pawn, black_pawn"),
        ("pattern hex-queens --pattern queens-staircase", "another kind of cell"),
        ("pattern mixed --pattern pawns-odd-rows", "`types >= 2` does not hold"),
        ("pattern queens -D n=2..3", "no board: 2 sizes"),
    ];
    for (line, message) in cases {
        let run = run(line);
        assert_eq!((run.status, run.stderr.as_str()), (1, ""), "{line}");
        assert!(run.stdout.contains(message), "{line}: {}", run.stdout);
    }
}

#[test]
fn a_failing_board_is_reported_with_its_violations() {
    let run = run_on("pattern queens --pattern - --format json", STAIRS);
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (run.status, &result["verified"], &result["placement"]),
        (1, &json!(false), &json!([]))
    );
    assert_eq!(result["violations"][0]["message"], "queen on e1 attacks queen on b4");

    let boast = run_on("pattern queens -D n=6 --pattern -", STAIRS.replace("value: n", "value: 7"));
    assert_eq!(boast.status, 1);
    assert!(boast.stdout.contains("claimed: 7 pieces, but the board has 6"), "{}", boast.stdout);
}

#[test]
fn ranges_name_the_sizes_that_fail() {
    let run = run_on("pattern queens --pattern - -D n=1..20 --format json", STAIRS);
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &result["failed"]), (1, &json!([{"n": 8}, {"n": 14}, {"n": 20}])));
    let text = run_on("pattern queens --pattern - -D n=1..20", STAIRS).stdout;
    assert!(text.ends_with("fails at: n = 8; n = 14; n = 20\n"), "{text}");
    run_on("pattern queens --pattern - -D n=1..7", STAIRS).answer();
}

#[test]
fn a_shown_pattern_works_as_a_file_however_it_is_saved() {
    let listed = run("pattern --list --format json").json();
    assert!(listed["patterns"].as_array().unwrap().iter().any(|p| p["name"] == "barlow-improved"));
    let text = run("pattern --show barlow-improved").answer().replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my own.txt");
    for bytes in [text.clone().into_bytes(), utf16] {
        std::fs::write(&path, bytes).unwrap();
        let arguments = ["pattern", "mixed-two-pawns", "--format=json", "--pattern"];
        let result = run_with(&[&arguments[..], &[path.to_str().unwrap()]].concat(), "").json();
        assert_eq!((&result["pattern"], &result["value"]), (&json!("my own"), &json!(44)));
    }
}

#[test]
fn bad_arguments_are_refused() {
    let cases = [
        ("pattern", "<MODEL>"),
        ("pattern queens --pattern pawn-row", "did you mean `pawn-rows`?"),
        ("pattern queens --pattern missing.yaml", "cannot read missing.yaml"),
        ("pattern - --pattern -", "cannot both come from standard input"),
        ("pattern queens -D n=4..5 --format svg", "does not write svg"),
        ("compare mixed -D m=1..40 -D n=1..40 --format svg", "40 panels"),
    ];
    for (line, message) in cases {
        let refusal = run(line).refusal();
        assert!(refusal.contains(message), "{line}: {refusal}");
    }
}

#[test]
fn compare_judges_each_size() {
    let result = run("compare queens -D n=3..5 --format json").json();
    assert_eq!(column(&result, "pattern_value"), json!([null, 4, 5]));
    assert_eq!(column(&result, "value"), json!([2, 4, 5]));
    assert_eq!(column(&result, "verdict"), json!(["none", "optimal", "optimal"]));

    // A half on each cell obeys every row of the pairwise LP.
    let result = run("compare kings -D n=4 --formulation pairwise --format json").json();
    assert_eq!([column(&result, "lp_bound"), column(&result, "bound")], [json!([8.0]), json!([4])]);

    let table = run("compare knights -D n=2..3 --pattern knights-one-colour --format md").answer();
    assert!(
        table.contains("| 2 | knights-one-colour | 2 | 4.00 | 4 | 4 | beaten by 2 |"),
        "{table}"
    );
    let table = run_on("compare queens --pattern -", STAIRS).answer();
    assert!(table.contains("construction fails: queen on e1 attacks queen on b4"), "{table}");
}

#[test]
fn compare_gives_the_lp_bound_in_the_units_of_the_objective() {
    let model = "{board: 6, pieces: [king], cover: empty, minimize: 1 + king / 2}";
    let result = run_on("compare - --format json", model).json();
    let fields = ["pattern_value", "lp_bound", "bound"].map(|field| &result["results"][0][field]);
    assert_eq!(json!(fields), json!([3, 3.0, 3]));
}

#[test]
fn compare_stopped_early_claims_nothing() {
    let run = run("compare queen-domination -D n=12 --time-limit 0 --format json -q");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, column(&result, "lp_status")), (3, json!(["stopped"])));
    assert_ne!(column(&result, "status"), json!(["optimal"]));
}

#[test]
fn a_plot_keeps_the_title_as_text() {
    let model = "{title: '<b> & co', params: {m: 2, n: 2}, board: [m, n], pieces: [king]}";
    let svg = run_on("compare - -D m=1..2 -D n=1..3 --format svg", model).answer();
    assert!(svg.contains(">&lt;b&gt; &amp; co</text>") && svg.contains(">m = 2</text>"), "{svg}");
    resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
}

#[test]
fn the_manuals_patterns_hold() {
    let guide = include_str!("../../docs/patterns.md");
    let format = include_str!("../../docs/pattern-format.md");
    let examples = format.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let run_example = |example: &str| {
        let command = example.lines().next().unwrap().strip_prefix("# bezzel ").unwrap();
        run_on(&command.replace("FILE", "-"), example).answer()
    };
    assert!(examples.map(run_example).count() >= 4);
    for pattern in run("pattern --list --format json").json()["patterns"].as_array().unwrap() {
        let name = pattern["name"].as_str().unwrap();
        assert!(guide.contains(&format!("`{name}`")), "the manual does not list {name}");
    }
}
