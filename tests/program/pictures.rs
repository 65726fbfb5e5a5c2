//! Boards as SVG, PNG, TikZ and FEN.

use std::fs;
use std::process::Command;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::support::{run, run_on, run_with};

/// A title that is markup in HTML, LaTeX and Markdown.
pub const MARKUP: &str = "<b>50% & $x_1$</b>";
const ALARM: [u8; 3] = [0xc8, 0x23, 0x1a];

/// One model for each kind of board and piece.
pub const KINDS: [&str; 7] = [
    "board: {size: 3, cells: hex, shape: hexagon}\npieces: [queen]",
    "board: {size: 5, cells: hex, topology: torus}\npieces: [rook]",
    "board: {size: [2, 3, 4], topology: torus}\npieces: [rook]",
    "board: {size: [3, 5], topology: cylinder}\npieces: [king, knight]\nmixed: true",
    "board: {size: 3, shape: triangle, weights: [[1, 2, 3], [4, 5.5, -6], [7, 8, 9]]}\npieces: [bishop]",
    "board: {map: \"A # x\\no . p\", regions: \"% % &\\n< < &\"}\npieces: [wazir]\nnon_attacking: none",
    "board: 3\npieces: {a: {like: rook, army: red, count: 1}, b: {leap: [[1, 1]], letter: Ж, count: 1}}",
];

/// Runs pdflatex on `main.tex` among `files`, and gives the text of the PDF.
#[track_caller]
pub fn typeset(files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let tool = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{text}");
        text
    };
    tool(
        "pdflatex",
        &["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"],
    );
    tool("pdftotext", &["main.pdf", "-"])
}

/// Whether typeset `text` shows [`MARKUP`]. LaTeX draws an underscore as a rule.
pub fn shows_markup(text: &str) -> bool {
    let visible = |text: &str| text.replace([' ', '\n', '_'], "");
    visible(text).contains(&visible(MARKUP))
}

pub fn png(line: &str, model: &str) -> Pixmap {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    let arguments: Vec<&str> = line.split(' ').chain(["-o", path.to_str().unwrap()]).collect();
    assert_eq!(run_with(&arguments, model).stderr, "");
    Pixmap::load_png(path).unwrap()
}

/// The colour of a board of `side` by `side` squares at a column and row, which may be fractions.
fn colour_at(picture: &Pixmap, side: f32, column: f32, row: f32) -> [u8; 3] {
    let colour = |x: u32, y: u32| {
        let pixel = picture.pixel(x, y).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    };
    let is_ink = |x, y| colour(x, y).iter().all(|&part| part < 0x30);
    let left = (0..).find(|&x| is_ink(x, picture.height() / 3)).unwrap() as f32;
    let top = (0..).find(|&y| is_ink(picture.width() / 2, y)).unwrap() as f32;
    let cell = (picture.width() as f32 - 2.0 * left) / side;
    colour((left + (column - 0.5) * cell) as u32, (top + (side - row + 0.5) * cell) as u32)
}

#[test]
fn svg_and_png_show_the_same_picture_with_no_font() {
    for model in KINDS {
        let expected = png("solve - --engine highs --threads 1", model);
        let svg = run_on("solve - --engine highs --threads 1 --format svg", model).answer();
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
        let mut drawn = Pixmap::new(expected.width(), expected.height()).unwrap();
        let wide = drawn.width() as f32 / tree.size().width();
        let high = drawn.height() as f32 / tree.size().height();
        resvg::render(&tree, Transform::from_scale(wide, high), &mut drawn.as_mut());
        let differing =
            drawn.data().iter().zip(expected.data()).filter(|(a, b)| a.abs_diff(**b) > 100);
        assert!(differing.count() < drawn.data().len() / 100, "{model}");

        let pieces =
            run_on("solve - --engine highs --threads 1 --format json", model).json()["placement"]
                .as_array()
                .unwrap()
                .len();
        assert_eq!(svg.matches("href=\"#piece").count(), pieces, "{model}");
    }
}

#[test]
fn check_draws_arrows_and_marks_uncovered_cells() {
    let attack = png("check queens Qa1,Qh8,Qb6 --no-title", "");
    assert_eq!(colour_at(&attack, 8.0, 4.0, 4.0), ALARM);
    assert_ne!(colour_at(&attack, 8.0, 4.0, 5.0), ALARM);

    let cover = png("check rook-domination -D n=4 Ra1,Rb2 --no-title", "");
    for (column, row) in (1..=4).flat_map(|column| (1..=4).map(move |row| (column, row))) {
        let is_marked = colour_at(&cover, 4.0, column as f32, row as f32) == ALARM;
        assert_eq!(is_marked, column > 2 && row > 2, "column {column}, row {row}");
    }
}

#[test]
fn attacks_are_shaded() {
    let [plain, shaded] = ["", " --attacks"]
        .map(|flag| png(&format!("check knights -D n=4 Na1 --no-title{flag}"), ""));
    for (column, row) in (1..=4).flat_map(|column| (1..=4).map(move |row| (column, row))) {
        let at = |picture| colour_at(picture, 4.0, column as f32, row as f32);
        assert_eq!(at(&plain) != at(&shaded), [(2, 3), (3, 2)].contains(&(column, row)));
    }
    assert!(run("solve knights --attacks").refusal().contains("shades a picture"));
}

#[test]
fn tikz_compiles_alone_and_as_input() {
    let titled = format!("title: \"{MARKUP}\"\nboard: 4\npieces: [king]");
    assert!(shows_markup(&typeset(&[(
        "main.tex",
        &run_on("solve - --format tikz", titled).answer()
    )])));

    let mut pictures =
        KINDS.map(|model| run_on("solve - --format tikz --attacks", model).answer()).to_vec();
    pictures.push(run("check mixed-torus -D n=5 Na1,Ne3,Nz9 --format tikz").stdout);
    let names: Vec<String> = (0..pictures.len()).map(|index| format!("board{index}.tex")).collect();
    let inputs: String = names.iter().map(|name| format!("\\input{{{name}}}\n\n")).collect();
    let main = format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}{inputs}The end\\end{{document}}"
    );
    let files = names.iter().zip(&pictures).map(|(name, text)| (name.as_str(), text.as_str()));
    let text = typeset(&files.chain([("main.tex", main.as_str())]).collect::<Vec<_>>());
    assert!(
        text.contains("layer 4") && text.contains("off the board") && text.contains("The end"),
        "{text}"
    );
}

#[test]
fn a_title_stays_text_in_svg() {
    let svg =
        run_on("solve - --format svg", format!("title: \"{MARKUP}\"\nboard: 4\npieces: [king]"))
            .answer();
    let document = usvg::roxmltree::Document::parse(&svg).unwrap();
    for tag in ["title", "text"] {
        assert_eq!(
            document.descendants().find(|node| node.has_tag_name(tag)).unwrap().text(),
            Some(MARKUP)
        );
    }
}

#[test]
fn another_crate_reads_the_fen() {
    let line = run_on(
        "check - Ka1,Nc1,pb7,Ph4,Bf8 --format fen",
        "board: 8\npieces: [king, knight, bishop, pawn, black_pawn]",
    )
    .answer();
    let board = fen::BoardState::from_fen(line.trim()).unwrap();
    let pieces = board.pieces.iter().enumerate().filter_map(|(square, piece)| {
        piece.as_ref().map(|piece| format!("{:?} {:?} {square}", piece.color, piece.kind))
    });
    let expected =
        ["White King 0", "White Knight 2", "White Pawn 31", "Black Pawn 49", "White Bishop 61"];
    assert_eq!(pieces.collect::<Vec<_>>(), expected);
}

#[test]
fn check_reads_the_fen_back() {
    let others = [
        "board: [1, 12]\npieces: [king]",
        "board: [12, 1]\npieces: [king]",
        "board: [2, 13]\npieces: [rook]",
    ];
    for model in KINDS[3..].iter().chain(&others) {
        let line = run_on("solve - --format fen", model).answer();
        let verdict = run_with(&["check", "-", line.trim(), "--format", "json"], model).json();
        assert_eq!(
            verdict["value"],
            run_on("solve - --format json", model).json()["value"],
            "{line}"
        );
    }
    for model in &KINDS[..3] {
        assert!(run_on("solve - --format fen", model).refusal().contains("flat boards of squares"));
    }
}

#[test]
fn a_picture_of_no_board_says_so() {
    let infeasible = "board: 3\npieces: {queen: 3}";
    let svg = run_on("solve - --format svg", infeasible);
    assert!(
        svg.stdout.contains("no board was found") && svg.stderr.contains("infeasible"),
        "{svg:?}"
    );
    assert_eq!(run_on("solve - --format fen", infeasible).stdout, "");
}

#[test]
fn a_board_too_large_to_draw_is_refused_before_it_is_solved() {
    assert!(run("solve queens -D n=1500 --format png").refusal().contains("pictures have a limit"));
}
