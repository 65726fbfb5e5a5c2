//! A file reads like its clean twin, however it was typed or saved.

use super::*;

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
        " \"Q.#\\n#..\\n###\"",
        " |\n\t\t♕ · #\n\t\t# · ·\n\t\t# # #",
        " |\n    3  Q . #\n    2  # . .\n    1  # # #\n       a b c",
        " |\n       A B C\n      +-----+\n    3 |Q . #| 3\n    2 |# . .| 2\n    1 |# # #| 1",
    ];
    for map in maps {
        assert_eq!(with_map(map), clean, "{map}");
    }
    assert_eq!(with_map(" . # Q"), with_map(" '.#Q'"));
    assert_eq!(with_map(" . . Q  # one row"), with_map(" '..Q'"));
}

/// Damage to a good file gives a model or an error that can be shown, and never a panic.
#[test]
fn damaged_files_never_panic() {
    let scraps = [
        "", "#", " ", "\n", "\t", ":", "-", "[", "]", "{", "\"", "“", "é", "|", "x", "0", "*a",
        "&a ",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for text in documents::examples().cycle().take(4000) {
        let mut text = text.to_owned();
        for _ in 0..random.u32(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..4));
            text.replace_range(start..end, random.choice(scraps).unwrap());
        }
        if let Err(error) = try_read(&text) {
            assert!(error.to_string().contains("\nhelp: "), "{text}");
            refused += 1;
        }
    }
    assert!((1000..4000).contains(&refused));
}
