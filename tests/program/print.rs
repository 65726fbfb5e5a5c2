//! Pictures and tables for print: PDF, grey, no title, and what fits a page or a slide.

use std::fs;
use std::process::Command;

use resvg::tiny_skia::Pixmap;

use crate::pictures::{KINDS, MARKUP, png, shows_markup, typeset};
use crate::support::{run, run_on, run_with};

/// What Poppler's `tool` prints for the PDF that `line` writes. It must find no fault with the file.
fn through_poppler(line: &str, model: &str, tool: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.pdf");
    let arguments: Vec<&str> = line.split(' ').chain(["-o", path.to_str().unwrap()]).collect();
    assert_eq!(run_with(&arguments, model).stderr, "");
    assert!(fs::read(&path).unwrap().starts_with(b"%PDF"));
    let output = Command::new(tool[0]).args(&tool[1..]).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

fn pdf_text(line: &str, model: &str) -> String {
    String::from_utf8(through_poppler(line, model, &["pdftotext", "board.pdf", "-"])).unwrap()
}

#[test]
fn pdf_shows_the_same_picture_as_png() {
    for model in KINDS {
        let line = "solve - --engine highs --threads 1 --attacks";
        let expected = png(line, model);
        let [width, height] = [expected.width(), expected.height()].map(|side| side.to_string());
        let tool = ["pdftoppm", "-png", "-scale-to-x", &width, "-scale-to-y", &height, "board.pdf"];
        let drawn = Pixmap::decode_png(&through_poppler(line, model, &tool)).unwrap();
        let differing =
            drawn.data().iter().zip(expected.data()).filter(|(a, b)| a.abs_diff(**b) > 100);
        assert!(differing.count() < drawn.data().len() / 100, "{model}");
    }
}

#[test]
fn a_title_stays_text_in_pdf() {
    assert!(shows_markup(&pdf_text(
        "solve -",
        &format!("title: \"{MARKUP}\"\nboard: 4\npieces: [king]")
    )));
}

#[test]
fn no_title_leaves_no_caption() {
    let model = "title: Heading\nparams: {n: 4}\nboard: n\npieces: [amazon]";
    for line in ["solve -", "list - --classes", "draw -", "separate - --blockers 1", "check - Az9"]
    {
        let svg = |flag: &str| run_on(&format!("{line} --format svg{flag}"), model).stdout;
        assert!(svg("").contains("<text") && svg("").contains("Heading"), "{line}");
        assert!(
            !svg(" --no-title").contains("<text") && !svg(" --no-title").contains("Heading"),
            "{line}"
        );
    }
}

#[test]
fn a_plot_names_its_fixed_params_unless_it_has_no_title() {
    let line = "compare mixed -D m=3 -D n=2..4";
    let titled = pdf_text(line, "");
    let bare = pdf_text(&format!("{line} --no-title"), "");
    assert!(titled.contains("m = 3") && titled.contains("mixed"), "{titled}");
    assert!(
        !bare.contains("m = 3") && !bare.contains("mixed") && bare.contains("construction"),
        "{bare}"
    );
}

#[test]
fn the_grey_style_has_no_colour() {
    let has_colour = |picture: Pixmap| {
        picture.pixels().iter().any(|one| one.red() != one.green() || one.green() != one.blue())
    };
    let lines = KINDS.map(|model| ("solve - --attacks", model));
    for (line, model) in
        lines.into_iter().chain([("check queens Qa1,Qh8", ""), ("compare kings -D n=2..4", "")])
    {
        assert!(
            has_colour(png(line, model))
                && !has_colour(png(&format!("{line} --style grey"), model)),
            "{line}"
        );
    }
    assert!(run("solve kings --style grey").refusal().contains("a picture"));
}

/// Whether TeX finds that `file` fits a text area of this `size` in points.
fn fits(file: &str, (width, height): (u32, u32)) -> bool {
    let main = format!(
        "\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}\\setbox0\\hbox{{\\input{{part.tex}}\\unskip}}\
         \\ifdim\\wd0>{width}pt wide\\else\\ifdim\\dimexpr\\ht0+\\dp0>{height}pt high\\else fits\\fi\\fi\\end{{document}}"
    );
    typeset(&[("main.tex", &main), ("part.tex", file)]).contains("fits")
}

#[test]
fn a_comparison_fits_an_article_and_a_sheet_fits_a_slide() {
    const ARTICLE: (u32, u32) = (345, 550);
    const SLIDE: (u32, u32) = (307, 230);
    for line in ["compare mixed -D m=3..4 -D n=3..5", "compare knight-domination -D n=7..8"] {
        assert!(fits(&run(&format!("{line} --format latex")).answer(), ARTICLE), "{line}");
    }
    for line in ["list queens --classes", "list queens -D n=4", "list queens -D n=7"] {
        assert!(fits(&run(&format!("{line} --format tikz")).answer(), SLIDE), "{line}");
    }
    assert!(!fits(&run("solve queens -D n=20 --format tikz").answer(), SLIDE));
}
