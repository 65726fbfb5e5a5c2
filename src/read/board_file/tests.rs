//! Every form of board reads as it should, and every mistake gets its place.

use super::read_board;
use crate::kernel::error::Error;
use crate::kernel::model::{Model, Placed, Placement, Terrain};
use crate::read::Source;
use crate::render::diagram::diagram;
use crate::testing::random::{self, Family};
use crate::testing::{board, model};

const SMALL: &str = "board: [2, 3]\npieces: [queen, knight, black_rook]";
const CUBE: &str = "board: [2, 2, 2]\npieces: [queen, knight]";
const WALLED: &str = "board: {map: \"# . x\\n. Q .\"}\npieces: [queen]";

/// The board in words that no reader has a hand in.
fn words(model: &Model, placement: &Placement) -> String {
    let word = |placed: &Placed| {
        format!("{}@{}", model.piece_name(*placed), model.board.name(placed.cell))
    };
    placement.pieces().iter().map(word).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_reads(yaml: &str, texts: &[&str], expected: &str) {
    let model = model(yaml);
    for text in texts {
        assert_eq!(words(&model, &board(&model, text)), expected, "{text}");
    }
}

/// Each case is a text, the line and column of its error, and some words of the cause.
#[track_caller]
pub fn assert_refuses(yaml: &str, cases: &[(&str, (usize, usize), &str)]) {
    for &(text, place, cause) in cases {
        let read = read_board(&model(yaml), &Source::new("board.txt", text));
        let Err(Error::Input(error)) = read else { panic!("{text} gave {read:?}") };
        assert!(error.cause().contains(cause), "{text}\n{error}");
        assert!(error.to_string().contains("help: "), "{text}\n{error}");
        assert_eq!(error.line_and_column(), Some(place), "{text}\n{error}");
    }
}

fn scattered(model: &Model, seed: u64) -> Placement {
    let mut rng = fastrand::Rng::with_seed(seed);
    let board = &model.board;
    let types = model.piece_ids().collect::<Vec<_>>();
    let shown = (0..board.positions()).filter(|&index| board.terrain[index] != Terrain::Outside);
    let density = rng.f32();
    let placed = |index| {
        let piece = types[rng.usize(..types.len())];
        (rng.f32() < density).then_some(Placed::new(board.cell(index), piece))
    };
    shown.filter_map(placed).collect()
}

#[test]
fn every_diagram_reads_back_alone_and_within_a_result() {
    let titles =
        ["8 queens", "1  Q", "a b c", "layer 2", "{\"placement\": []}", "Qa1", "8/8", "..."];
    for seed in random::seeds(1000) {
        let model = model(&random::yaml_sized(Family::Whole, seed, 1 + seed as usize % 70));
        let placement = scattered(&model, seed);
        let picture = diagram(&model, &placement);
        let title = titles[seed as usize % titles.len()];
        for head in [String::new(), format!("{title}\n\n"), format!("{title}\nm = 2, n = 3\n\n")] {
            let output = format!("{head}{picture}\nvalue: 7/2\nstatus: optimal\nchecked: yes\n");
            assert_eq!(board(&model, &output), placement, "{output}");
        }
        assert_eq!(board(&model, &picture), placement, "{picture}");

        let cell = |placed: &Placed| model.board.coordinates(placed.cell);
        let entry = |p: &Placed| serde_json::json!({"piece": model.piece_name(*p), "at": cell(p)});
        let entries: Vec<_> = placement.pieces().iter().map(entry).collect();
        let json = serde_json::json!({"status": "optimal", "placement": entries}).to_string();
        assert_eq!(board(&model, &json), placement, "{json}");
    }
}

#[test]
fn wide_boards_read_back() {
    for size in ["[2, 26]", "[2, 27]", "[11, 53]", "[2, 703]", "[1, 30, 2]"] {
        let model = model(&format!("board: {size}\npieces: [black_bishop, knight]"));
        let placement = scattered(&model, 1);
        assert_eq!(board(&model, &diagram(&model, &placement)), placement, "{size}");
    }
}

#[test]
fn one_board_in_every_form() {
    let forms = [
        ". . Q\nN r .",
        "..Q\nNr.\n",
        "\n\n  - - Q\n\n  N r -\n\n",
        "2 . . Q\n1 N r .",
        "2..Q\n1Nr.\n abc",
        "2: . . Q\n1: N r .",
        ". . Q 2\nN r . 1",
        "A B C\n. . Q\nN r .",
        "  1 2 3\n2 . . Q\n1 N r .",
        "  a b c\n2 . . Q 2\n1 N r . 1\n  a b c",
        "1 N r .\n2 . . Q\n  a b c",
        "1 . r N\n2 Q . .\n  c b a",
        "  +-------+\n2 | . . Q |\n1 | N r . |\n  +-------+\n    a b c",
        "+---+---+---+\n|   |   | Q | 2\n+---+---+---+\n| N | r |   | 1\n+---+---+---+\n  a   b   c\n\nFen: 2Q/Nr1 w",
        "┌───────┐\n│ · · ♕ │\n│ ♘ ♜\u{fe0e} · │\n└───────┘",
        "```\n. . Q\nN r .\n```",
        "---\n.\t.\tQ  \r\nN\u{a0}r\u{a0}.\r\n",
        "Solution:\n2 . . Q\n1 N r .\n  a b c",
        "2Q/Nr1",
        "“2♕/♘♜\u{fe0e}1”",
        "```fen\n2Q/Nr1\n```\n",
        "---\n'Qc2 Na1 rb1'",
        r#"[{"piece": "Q", "at": ["2", 3.0]}, {"piece": "N", "at": [1, 1]}, {"piece": "r", "at": [1, 2]}]"#,
        "2Q/Nr1 w KQkq - 0 1\n",
        "Qc2 Na1 rb1",
        "- Qc2\n- “Na1”\n- rb1",
        r#"["Qc2", "Na1", "rb1"]"#,
        "queen: [c2]\nknight: [[\"1\", 1]]\nblack_rook: [b1]",
        "Qc2,Na1;\nrb1,",
        "♕c2 ♘a1 ♜\u{fe0e}b1",
        "queen c2, Knight on A1, black_rook at b1",
        "QUEENS: c2\nwhite_knight: a1\nr@b1",
        "Q[2,3] N [1, 1] black_rook(1, 2)",
        r#"[{"piece": "queen", "at": [2, 3]}, {"piece": "N", "at": [1, 1]}, {"piece": "r", "at": [1, 2]}]"#,
    ];
    assert_reads(SMALL, &forms, "knight@a1 black_rook@b1 queen@c2");
    assert_reads(SMALL, &["...\n...", "3/3", "[]", r#"{"value": 0, "placement": []}"#], "");
    let survey = r#"{"outcomes": [{"value": null, "placement": []},
        {"value": 1, "placement": [{"piece": "queen", "at": [1, 3]}]}]}"#;
    assert_reads(SMALL, &[survey], "queen@c1");
    assert_reads(SMALL, &["---\n--Q", "- - -\n- - Q", "-----\n. . .\n. . Q\n-----"], "queen@c1");
}

#[test]
fn a_file_reads_alike_in_every_encoding() {
    let model = model(SMALL);
    let text = "\u{feff}2 . . ♕\r\n1 ♘ . .\r\n  a b c";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let source = Source::read("board.txt", &bytes[..]).unwrap();
        assert_eq!(
            words(&model, &read_board(&model, &source).unwrap().placement),
            "knight@a1 queen@c2"
        );
    }
}

#[test]
fn layers_shapes_and_long_gaps() {
    let layers =
        ["Q .\n. .\n\n. .\n. N", "Layer 1:\nQ.\n..\nLayer 2:\n..\n.N", "Q[2,1,1] N[1,2,2]"];
    assert_reads(CUBE, &layers, "queen@[2, 1, 1] knight@[1, 2, 2]");
    let hexagon = "board: {size: 2, cells: hex, shape: hexagon}\npieces: [rook]";
    let forms = [" R .\n. . R\n R .", "# R .\n. . R\nR . #", "R1/2R/R1", "1R1/2R/R2", "a1 c2 b3"];
    assert_reads(hexagon, &forms, "rook@a1 rook@c2 rook@b3");
    assert_reads("board: [2, 12]\npieces: [queen]", &["12/10Q1", "Qk1", "[1, 11]"], "queen@k1");
    assert_reads("board: [1, 3]\npieces: [queen]", &["1Q1", "1 .Q.", "Qb1", ".♛."], "queen@b1");
    assert_reads("board: [1, 60]\npieces: [queen]", &["Qab1", "queen ab1", "ab1"], "queen@ab1");
}

#[test]
fn a_row_that_spells_the_files_is_still_a_row() {
    let model = "board: 2\npieces: [amazon, bishop]";
    assert_reads(
        model,
        &["A B\n. .", "A B\n. .\na b", "2 A B\n1 . .\n  A B"],
        "amazon@a2 bishop@b2",
    );
}

#[test]
fn what_the_checker_must_name_is_read_as_it_is() {
    assert_reads(WALLED, &["# . x\n. . .", ". . .\n. . ."], "");
    assert_reads(WALLED, &["Q . Q\n. . .", "Qa2 Qc2"], "queen@a2 queen@c2");
    assert_reads(SMALL, &["Qa1 Na1 Qz9 N[0,-1]"], "knight@[0, -1] queen@a1 knight@a1 queen@z9");
}

#[test]
fn mistakes_in_pictures_and_fen_are_located() {
    assert_refuses(
        SMALL,
        &[
            ("", (1, 1), "empty"),
            ("status: infeasible", (1, 1), "no board"),
            (". . Q\n. K .", (2, 3), "`K` is not a piece"),
            (". . k\n. . .", (1, 5), "`k` is not a piece"),
            (". - . Q\n. . .", (1, 1), "too long"),
            (". . Q", (1, 1), "has 1 row, and the board has 2"),
            ("3 . . .\n2 . . .\n1 . . Q\n  a b c", (3, 1), "has 3 rows, and the board has 2"),
            (". . Q\n. .", (2, 1), "row 1 has 2 cells here, and 3"),
            ("2 . . Q\n2 . . .", (2, 1), "should be row 1"),
            (". # Q\n. . .", (1, 3), "model has none on b2"),
            (". . Q\nx . .", (2, 1), "model has none on a1"),
            ("..Q\n...\n\nQ..\n...", (4, 1), "more than one board"),
            ("2 ..Q\n1 ...\n  abc\n\n2 Q..\n1 ...\n  abc", (5, 1), "more than one board"),
            ("2 ..Q\n1 ...\n  abc\n\nNa1", (5, 1), "outside the picture"),
            ("2Q/3/3", (1, 6), "has 3 rows, and the board has 2"),
            ("2Q/2", (1, 4), "row 1 has 2 cells"),
            ("2Q/99999999999999999999999", (1, 4), "cells here, and 3"),
            ("2K/3", (1, 2), "`K` is not a piece"),
            ("2Q/3 Na1", (1, 6), "second field"),
            ("2Q/3\n3/Q2", (2, 1), "more after the FEN"),
        ],
    );
    assert_refuses(
        CUBE,
        &[
            ("Q.\n..", (2, 1), "layers"),
            ("layer 2\nQ.\n..\n\nlayer 1\n..\n..", (1, 7), "should be layer 1"),
            ("Q1/2", (1, 1), "FEN cannot"),
            ("Qa1", (1, 1), "three coordinates"),
        ],
    );
    assert_refuses("board: [1, 3]\npieces: [queen]", &[("♕ . ♛", (1, 5), "`♛` is not a piece")]);
}

#[test]
fn mistakes_in_lists_and_json_are_located() {
    assert_refuses(
        SMALL,
        &[
            ("Qa1 Kb2", (1, 5), "`K` is not a piece"),
            ("quen a1", (1, 1), "`quen` is not a piece"),
            ("Qa1 b2", (1, 5), "no piece before it"),
            ("Qa1 knight", (1, 5), "no cell after it"),
            ("queen Nb1", (1, 1), "no cell after it"),
            ("Qa1 Qa99999999999", (1, 5), "not a piece on a cell"),
            ("Qa1-b2", (1, 4), "does not fit"),
            ("Q[1, 2", (1, 2), "does not fit"),
            ("Q[1.5, 2]", (1, 2), "coordinates"),
            ("Q[1]", (1, 2), "two coordinates"),
            (r#"{"placement": [{"piece": "king", "at": [1, 1]}]}"#, (1, 27), "`king` is not"),
            (r#"{"placement": [{"piece": "queen"}]}"#, (1, 33), "missing field `at`"),
            ("{\"placement\":\n [“", (2, 3), "not a board"),
            (r#"{"status": "infeasible", "placement": []}"#, (1, 1), "holds no board"),
            (r#"{"value": null, "placement": []}"#, (1, 1), "holds no board"),
            (r#"{"outcomes": [{"placement": []}, {"placement": []}]}"#, (1, 1), "more than one"),
            (r#"[{"piece": "Q", "army": "black"}]"#, (1, 22), "unknown field `army`"),
            (r#"[{"piece": "Q", "piece": "N"}]"#, (1, 23), "duplicate field"),
            (r#"[{"piece": "Q", "at": [1.5, 1]}]"#, (1, 26), "1.5 is no coordinate"),
            (r#"{"count": "92"}"#, (1, 1), "holds no board"),
            ("{\"placement\": []}\n{\"placement\": []}", (2, 1), "more after the first"),
        ],
    );
}

#[test]
fn an_ambiguous_board_is_refused() {
    assert_refuses(
        "board: [1, 3]\npieces: [rook, black_bishop]",
        &[("Rb1", (1, 1), "boards differ")],
    );
    assert_refuses("board: [1, 60]\npieces: [black_bishop]", &[("ba1", (1, 1), "may be one cell")]);
}

#[test]
fn a_file_far_larger_than_the_board_is_refused_unread() {
    let source = Source::new("board.txt", &"Qa1 ".repeat(100_000));
    let error = read_board(&model(SMALL), &source).unwrap_err();
    assert!(error.to_string().contains("board.txt passes the limit of 257 KiB"), "{error}");
}
