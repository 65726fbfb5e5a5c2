//! What the program reads: its own boards, files saved in other ways, and files past a limit.

use std::fs;

use serde_json::Value;

use crate::support::{run, run_on, run_within};

/// The board and pieces of a model and of its pattern, and whether FEN can describe the board.
const BOARDS: [(&str, &str, bool); 8] = [
    ("3", "[rook, black_knight]", true),
    ("{size: 3, shape: triangle}", "[rook]", true),
    ("[1, 28]", "[rook]", true),
    ("[2, 3]", "{rook: {letter: Ж}, hop: {leap: [1, 2], letter: '{'}}", true),
    ("{size: 3, cells: hex}", "[rook]", false),
    ("{size: 2, cells: hex, shape: hexagon}", "[rook]", false),
    ("[2, 3, 2]", "[rook]", false),
    ("[3, 4]", "[rook, blocker]", true),
];

#[test]
fn check_reads_back_every_printed_board() {
    let folder = tempfile::tempdir().unwrap();
    let [model, pattern] = ["model.yaml", "pattern.yaml"].map(|name| folder.path().join(name));
    for (size, pieces, has_fen) in BOARDS {
        let board = if size == "[3, 4]" { "{map: ['.#..', '..x.', '..o.']}" } else { size };
        let cell = if size == "[2, 3, 2]" { "[1, 2, 2]" } else { "b1" };
        fs::write(&model, format!("board: {board}\npieces: {pieces}\nmaximize: rook")).unwrap();
        let draw = format!("value: 1\ndraw: {{put: rook, at: {cell}}}");
        fs::write(&pattern, format!("board: {size}\npieces: {pieces}\n{draw}")).unwrap();
        let model = model.display();
        let pattern = pattern.display();
        let judge =
            |board: String, format| run_on(&format!("check {model} - --format {format}"), board);

        let survey = run(&format!("separate {model} --blockers 1 --format json")).json();
        let outcomes = survey["outcomes"].as_array().unwrap();
        for outcome in outcomes {
            let verdict: Value =
                serde_json::from_str(&judge(outcome.to_string(), "json").stdout).unwrap();
            assert_eq!(verdict["value"], outcome["value"]);
            let mut violations = verdict["violations"].as_array().unwrap().iter();
            assert!(violations.all(|violation| violation["kind"] == "added"), "{verdict}");
        }
        let most = &outcomes.last().unwrap()["value"];
        let commands = [
            format!("solve {model}"),
            format!("list {model} --limit 1"),
            format!("pattern {model} --pattern {pattern}"),
            format!("separate {model} --target {most}"),
        ];
        for command in commands {
            // A picture shows every piece, so equal pictures mean equal boards.
            let read_back = |format| {
                let printed = run(&format!("{command} --threads 1 --format {format}")).answer();
                let picture = judge(printed, "svg");
                let is_valid = picture.status == 0;
                assert!(
                    is_valid || picture.status == 1 && command.starts_with("separate"),
                    "{picture:?}"
                );
                picture.stdout
            };
            let expected = read_back("json");
            assert_ne!(expected, judge("[]".into(), "svg").stdout, "{command} on {board}");
            for format in ["text"].into_iter().chain(has_fen.then_some("fen")) {
                assert!(read_back(format) == expected, "{command} on {board} as {format}");
            }
        }
    }
}

#[test]
fn check_says_which_reading_it_took() {
    let checked = run_on("check queens -D n=4 -", "[1, 3, 0, 2]");
    let note = "note: the board is read as one column for each row, counted from 0, with the top row first\n";
    assert_eq!((checked.status, &*checked.stderr), (0, note));
    run_on("check queens -D n=4 - -q", "[1, 3, 0, 2]").answer();
}

#[test]
fn a_result_without_one_board_is_not_taken_for_the_empty_board() {
    let cases = [
        ("pattern queens -D n=2 --pattern queens-staircase --format json", "holds no board"),
        ("list queens -D n=2", "more than one board"),
        ("list queens -D n=2 --format json", "more after the first"),
        ("list queens -D n=2 --format fen", "more after the FEN"),
    ];
    for (line, cause) in cases {
        let message = run_on("check queens -D n=2 -", run(line).stdout).refusal();
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn each_kind_of_file_reads_as_windows_saves_it() {
    let files = [
        ("export -", run("models lamps").answer()),
        ("pattern mixed --pattern -", run("pattern --show pawn-rows").answer()),
        ("check mixed -", run("pattern mixed").answer()),
    ];
    for (line, text) in files {
        let saved = format!("\u{feff}{}", text.replace('\n', " \r\n").trim_end());
        let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let clean = run_on(line, &text).answer();
        assert_eq!(run_on(line, &saved).answer(), clean);
        assert_eq!(run_on(line, utf16).answer(), clean);
        let message = run_on(line, [b"# caf\xe9\n", text.as_bytes()].concat()).refusal();
        assert!(message.contains("not UTF-8") && message.contains(":1:6"), "{message}");
    }
}

/// The program, run with the words of `line` on `input` and 2 GB of memory, names `limit`.
#[track_caller]
fn assert_refused(line: &str, input: &str, limit: &str) {
    let message = run_within(2_000, line, input).refusal();
    assert!(message.contains(limit) && message.len() < 2000, "{limit}: {message}");
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_model_past_any_limit_is_refused() {
    let types = |count| lines(count, |number| format!("  t{number}: {{like: king}}"));
    let tenfold = |level| format!("- &a{} [{}]", level + 1, format!("*a{level},").repeat(10));
    let with_aliases =
        |first: &str, levels| format!("title:\n- &a0 {first}\n{}", lines(levels, tenfold));
    let cases = [
        ("\n".repeat(200_001), "200000 lines"),
        (format!("board: {{map: \"{}\"}}", ".\\n".repeat(200_001)), "200000 lines"),
        (format!("title: {}", "[".repeat(2_000_000)), "limit of 32"),
        (format!("title: [{}]", "1,".repeat(1_200_001)), "1200000 values"),
        (format!("title:\n        a:\n{}b", "\t".repeat(2_100_000)), "16 MiB"),
        (with_aliases("x", 30), "1200000 values"),
        (with_aliases(&"x".repeat(2000), 4), "16 MiB"),
        (format!("params:\n{}", lines(257, |number| format!("  p{number}: 1"))), "limit of 256"),
        ("params: {n: 2^63}".into(), "the limit is 9223372036854775807"),
        (format!("params: {{{}: 1}}", "n".repeat(65)), "up to 64"),
        (format!("maximize: {}1", "1+".repeat(5000)), "10000 bytes"),
        (format!("maximize: {}1", "(".repeat(66)), "limit of 64"),
        ("maximize: 9^9^9^9".into(), "30 digits"),
        ("board: {size: 1x2, weights: [[1/7^20, 1/3^40]]}".into(), "30 digits"),
        ("pieces: {rook: 1000000001}".into(), "the limit is 1000000000"),
        ("pieces: {rook: {range: 1000000001}}".into(), "the limit is 1000000000"),
        ("board: 1000000x1000000x1000000".into(), "4000000 cells"),
        ("board: 1x1000001".into(), "the limit is 1000000"),
        (format!("pieces:\n{}", types(64)), "limit of 63"),
        (format!("board: 2000\npieces:\n{}", types(7)), "25000000 for its cells times the 7 types"),
        (format!("pieces: {{hop: {{leap: [{}]}}}}", "[1, 2],".repeat(257)), "limit of 256"),
        ("pieces: {hop: {leap: [1, 1001]}}".into(), "the limit is 1000"),
        (format!("pieces: {{rook: {{attacks: [{}]}}}}", "{max: 0},".repeat(257)), "limit of 256"),
        (format!("require: [{}]", "rook = 1,".repeat(20_001)), "20000 entries"),
        (format!("require: {}1", "1<".repeat(500_001)), "500000 terms"),
        ("board: 1x1000000\nrequire: rook <= 1 in each column".into(), "500000 terms"),
        (
            format!("board: 1000\nrequire: [{}]", "rook = 1 in layer 1,".repeat(21)),
            "20000000 cells",
        ),
    ];
    for (mut model, limit) in cases {
        for (key, value) in [("board:", "4"), ("pieces:", "[rook]")] {
            if !model.contains(key) {
                model += &format!("\n{key} {value}");
            }
        }
        assert_refused("solve -", &model, limit);
    }
}

#[test]
fn a_board_past_any_limit_is_refused() {
    assert_refused("check queens -", &"Qa1 ".repeat(100_000), "272 KiB");
    assert_refused("check queens -D n=40 -", &"Qa1 ".repeat(101_601), "limit of 101600");
    assert_refused("check queens -D n=40 -", &".\n".repeat(300_165), "300164 lines");
    assert_refused("check queens -D n=2000 -", &".".repeat(49 << 20), "49152 KiB");
}

#[test]
fn endless_input_is_refused() {
    assert_refused("solve - </dev/zero", "", "16 MiB");
    assert_refused("pattern queens --pattern /dev/zero", "", "16 MiB");
    assert_refused("check queens /dev/zero", "", "16 MiB");
    assert_refused("check queens -D n=2000 /dev/zero", "", "192 MiB");
}

#[test]
fn a_pattern_with_too_many_moves_is_refused() {
    let steps: String = (3..259).map(|layers| format!("[1, 2, {layers}],")).collect();
    let pieces = lines(3, |number| format!("  t{number}: {{leap: [{steps}]}}"));
    let pattern = format!("board: [a, b, c]\nvalue: 0\ndraw: []\npieces:\n{pieces}");
    assert_refused("pattern queens --pattern -", &pattern, "limit of 30000");
}
