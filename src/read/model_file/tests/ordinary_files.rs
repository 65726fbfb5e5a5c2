//! A file reads like its clean twin, however it was typed or saved.

use super::*;
use crate::kernel::model::{Placed, Regions, Terrain};
use crate::render::diagram::diagram;

const CLEAN: &str = "\
params:
  n: 8
board:
  size: 8x8
  place:
    queen: [b4]
pieces:
  queen: {min: n - 2}
  black_rook: {}
mixed: true
non_attacking: same_type
require:
  - queen <= 7 in dark
maximize: pieces
";

#[test]
fn other_spellings_give_the_same_model() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n"),
        ("\n", "\t\n\n"),
        ("params", "\u{feff}params"),
        ("params", "%YAML 1.2\n---\nversion: 1\nparams"),
        ("pieces\n", "pieces"),
        (CLEAN, &format!("```yaml\n{CLEAN}```\n")),
        ("pieces\n", "pieces\n---\n"),
        (" ", "\u{a0}"),
        ("  ", "\t"),
        ("  place", "\tplace"),
        (": ", ":\t"),
        ("n - 2", "“n – 2”"),
        ("n - 2", "“max(n - 2, 1)”"),
        ("[b4]", "[‘B4’]"),
        ("[b4]", "[4, 2]"),
        ("n: 8", "\"n\": \"8\""),
        ("n: 8", "n: 8.0"),
        ("queen:", "Queen:"),
        ("queen:", "QUEENS:"),
        ("black_rook: {}", "Black Rooks:"),
        ("true", "Yes"),
        ("8x8", "8 X 8"),
        ("8x8", "8×8"),
        ("<=", "≤"),
        ("<=", "≦"),
        ("queen", "\u{200e}que\u{ad}en"),
        ("in dark", "IN Dark"),
        ("maximize", "Maximise"),
        ("non_attacking: same_type", "non-attacking: same type"),
        ("{min: n - 2}", "{<<: &least {min: n - 2}}"),
    ];
    let clean = read(CLEAN);
    for (from, to) in changes {
        assert!(CLEAN.contains(from));
        assert_eq!(read(&CLEAN.replace(from, to)), clean, "{from:?} as {to:?}");
    }
    let json = r#"{"params":{"n":8},"board":{"size":[8,8],"place":{"queen":[[4,2]]}},
	"pieces":{"queen":{"min":6},"black_rook":null},"mixed":true,"non_attacking":"same_type",
	"require":["queen <= 7 in dark"],"maximize":"pieces"}"#;
    assert_eq!(read(json), clean);
}

#[test]
fn utf_16_reads_with_or_without_its_mark() {
    for text in [CLEAN.to_owned(), format!("\u{feff}{CLEAN}")] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
            let file = ModelFile::from_source(Source::read("test.yaml", &bytes[..]).unwrap());
            assert_eq!(file.unwrap().model(&[]).unwrap(), read(CLEAN));
        }
    }
}

#[test]
fn curly_quotes_within_a_title_are_kept() {
    for title in ["The “best” board", "\"The “best” board\"", "“The “best” board”"]
    {
        assert_eq!(read(&format!("title: {title}\n{CLEAN}")).title(), Some("The “best” board"));
    }
}

#[test]
fn no_wall_is_lost_however_a_map_is_written() {
    let with_map = |map: &str| read(&format!("board:\n  map:{map}\npieces: [queen]"));
    let clean = with_map(" ['Q.#', '#..', '###']");
    let maps = [
        " |\n    Q . #\n    # . .\n    # # #",
        " |\n      Q . #\n     # . .\n    # # #",
        " >-  # a picture\n    Q . #\n    # . .\n    # # #",
        " &walls |\n      Q.#\n      #..\n      ###\n    # the last row is a wall",
        "\n    Q . #\n    # . .\n    # # #",
        "\n  - Q . #\n  - # . .\n  - ###  # the last row",
        "\n  - Q - #\n  - # - -\n  - # # #",
        "\n  - +-------+\n  - | Q . # |\n  - | # . . |\n  - | # # # |\n  - +-------+",
        " \"Q.#\\n#..\\n###\"",
        " |\n\t\t♕ · #\n\t\t# · ·\n\t\t# # #",
        " |\n    3  Q . #\n    2  # . .\n    1  # # #\n       a b c",
        " |\n       A B C\n      +-----+\n    3 |Q . #| 3\n    2 |# . .| 2\n    1 |# # #| 1",
    ];
    for map in maps {
        assert_eq!(with_map(map), clean, "{map}");
    }
    assert_eq!(with_map("\n  - - # Q\n  - - - #"), with_map(" ['.#Q', '..#']"));
    assert_eq!(with_map("\n    . #\n\n    # #"), with_map(" ['.#', '', '##']"));
    assert_eq!(with_map("\n    Q.\n    ..\n\n    ..\n    .."), with_map(" [Q., .., '', .., ..]"));
    assert_eq!(with_map(" . # Q"), with_map(" '.#Q'"));
    assert_eq!(with_map(" . . Q  # one row"), with_map(" '..Q'"));
}

#[test]
fn a_map_may_draw_its_empty_cells_as_boards_do() {
    let with_map = |rows: &str| {
        read(&format!("pieces: [queen]\nboard:\n  map: |\n    {}", rows.replace('/', "\n    ")))
    };
    let pictures = [
        "Q--/---/--Q",
        "Q - -/- - -/- - Q",
        "♕\u{fe0f} □ □/□ □ □/□ □ ♕",
        "Q . ./. . ./. . Q/a b c",
        "  1 2 3/3 Q . ./2 . . ./1 . . Q",
        "+---+---+---+/| Q |   |   |/+---+---+---+/|   |   |   |/|   |   | Q |/+---+---+---+",
    ];
    for rows in pictures {
        assert_eq!(with_map(rows), with_map("Q../.../..Q"), "{rows}");
    }
    assert_eq!(with_map("layer 1/Q./layer 2/.."), with_map("Q.//.."));
    let signs = read("{board: {map: ['==', '..']}, pieces: {hop: {like: king, letter: =}}}");
    assert_eq!(signs.placed.pieces().len(), 2);
    assert_eq!(with_map("A B/. .").placed.pieces().len(), 2);
}

#[test]
fn regions_lose_their_coordinates_and_keep_their_digits() {
    let regions = |rows: &str| {
        let model = read(&format!("pieces: [queen]\nboard: {{regions: [{rows}]}}"));
        let Regions { names, of_position } = model.board.regions.unwrap();
        of_position.into_iter().flatten().map(|region| &*names[region as usize]).collect::<String>()
    };
    for rows in ["2 A B, 1 C C, a b", "+-----+, '| A B |', '| C C |', +-----+"] {
        assert_eq!(regions(rows), "CCAB", "{rows}");
    }
    assert_eq!(regions("2 1 2, 1 2 3"), "123212");
    assert_eq!(regions("+ +, + A"), "+A++");
    assert_eq!(regions("a b, 1 c"), "1cab");
}

#[test]
fn a_printed_board_is_a_map() {
    let boards = [
        ("size: 11x27", ""),
        ("size: 2x703", ""),
        ("size: 3x28x2", ""),
        ("size: 3", "cells: hex"),
        ("size: 14", "cells: hex\n  shape: hexagon"),
        ("size: 4x2", "shape: triangle"),
    ];
    for (size, keys) in boards {
        let with = |key: &str| read(&format!("pieces: [queen, rook]\nboard:\n  {keys}\n  {key}"));
        let mut model = with(size);
        let cells: Vec<usize> = model.board.cell_indices().collect();
        for &index in cells.iter().step_by(3) {
            model.board.terrain[index] = [Terrain::Wall, Terrain::Barred][index % 2];
        }
        let pieces = cells[1..].iter().step_by(3).zip(model.piece_ids().cycle());
        model.placed =
            pieces.map(|(&index, piece)| Placed::new(model.board.cell(index), piece)).collect();
        let picture = diagram(&model, &model.placed).replace('\n', "\n    ");
        assert_eq!(with(&format!("map: |\n    {picture}")), model, "{size}");
    }
}
