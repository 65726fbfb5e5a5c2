//! A scene as TikZ.

use std::collections::BTreeSet;

use tiny_skia_path::PathSegment;

use super::font;
use super::scene::{
    Colour, Item, Path, Point, Scene, Shape, Style, Text, cubic_controls, decimal, point,
};
use crate::kernel::error::{Error, Result};
use crate::render::escape::{latex_can_set, latex_text};

/// TeX holds a whole page in a memory of fixed size.
const MOST_SEGMENTS: usize = 120_000;
/// Each piece is set once in a box, since copying that is far quicker than drawing it again.
/// The registers lie beyond those that packages take, and are changed only within a group.
const FIRST_BOX: usize = 30_000;
/// TikZ takes quadratic time over one path, so those of many parts are cut after this many segments.
const LONG_PATH: usize = 200;
/// In ems of the text around it: the built-in font is large for its size.
const WORD_SIZE: f32 = 0.85;

/// A file that can be `\input`, and also compiles alone.
pub fn file(scene: &Scene) -> Result<String> {
    Ok(format!(
        "% Load tikz and \\input this file, or run pdflatex on it alone.\n\
         \\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\def\\bezzelend{{}}\\else\n\
         \\documentclass{{standalone}}\\usepackage{{tikz}}\n\
         \\begin{{document}}\\def\\bezzelend{{\\end{{document}}}}\\fi\n\
         {}\\bezzelend\n",
        environment(scene)?
    ))
}

/// A `tikzpicture`, which needs no library.
pub fn environment(scene: &Scene) -> Result<String> {
    if scene.segments() > MOST_SEGMENTS {
        let cause =
            format!("the picture has more than the limit of {MOST_SEGMENTS} strokes for TikZ");
        return Err(Error::input(
            cause,
            "write `pdf`, `svg` or `png`, or draw fewer or smaller boards",
        ));
    }
    let unit = scene.printed_unit();
    let mut writer = Writer { unit, colours: BTreeSet::new() };
    let axes = format!("x={unit:.4}pt, y=-{unit:.4}pt, line cap=round, line join=round");
    let mut boxes = String::new();
    let mut body = String::new();
    let mut stamped = BTreeSet::new();
    for item in &scene.items {
        body += &match item {
            Item::Shape(shape) => writer.shape(shape),
            Item::Text(text) => writer.text(text),
            Item::Stamp(symbol, at) => {
                let register = FIRST_BOX + symbol;
                if stamped.insert(symbol) {
                    let shapes: String =
                        scene.symbols[*symbol].iter().map(|shape| writer.shape(shape)).collect();
                    boxes += &format!(
                        "\\setbox{register}=\\hbox{{\\tikz[overlay, {axes}]{{\n{shapes}}}}}%\n"
                    );
                }
                let x = decimal(at.x);
                let y = decimal(at.y);
                format!("\\pgftext[at=\\pgfpointxy{{{x}}}{{{y}}}]{{\\copy{register}}}\n")
            }
        };
    }
    let define =
        |colour: &Colour| format!("\\definecolor{{c{0:06X}}}{{HTML}}{{{0:06X}}}%\n", colour.0);
    Ok(format!(
        "\\begingroup\n{}{boxes}\\begin{{tikzpicture}}[{axes}]\n\
         \\useasboundingbox (0,0) rectangle ({},{});\n{body}\\end{{tikzpicture}}%\n\\endgroup\n",
        writer.colours.iter().map(define).collect::<String>(),
        decimal(scene.width),
        decimal(scene.height),
    ))
}

/// A word for a LaTeX document that loads TikZ: as text if pdflatex can set it, and otherwise as
/// outlines if the built-in font has them.
pub fn word(word: &str) -> String {
    if word.chars().all(latex_can_set) || !word.chars().all(font::has) {
        return latex_text(word);
    }
    let centre = point(0.0, -0.35 * WORD_SIZE);
    let size = WORD_SIZE;
    let text = Text { text: word.into(), centre, size, colour: Colour::INK, is_label: true };
    let Some(outline) = font::outline(&text).finish() else { return String::new() };
    format!(
        "\\tikz[baseline=0pt, x=1em, y=-1em]{{{}}}",
        path_commands("\\fill", &outline).trim_end()
    )
}

fn pair(point: Point) -> String {
    format!("({},{})", decimal(point.x), decimal(point.y))
}

/// `path` after `start`, such as `\fill`.
fn path_commands(start: &str, path: &Path) -> String {
    // Cutting a letter would fill its holes, and only letters and discs have quadratic curves.
    let may_cut = !path.segments().any(|segment| matches!(segment, PathSegment::QuadTo(..)));
    let curve = |a, b, to| format!(" .. controls {} and {} .. {}", pair(a), pair(b), pair(to));
    let mut text = start.to_string();
    let mut pen = Point::zero();
    let mut length = 0;
    for segment in path.segments() {
        let (words, to) = match segment {
            PathSegment::MoveTo(to) if may_cut && length > LONG_PATH => {
                length = 0;
                (format!(";\n{start}\n  {}", pair(to)), to)
            }
            PathSegment::MoveTo(to) => (format!("\n  {}", pair(to)), to),
            PathSegment::LineTo(to) => (format!(" -- {}", pair(to)), to),
            PathSegment::QuadTo(control, to) => {
                let [first, second] = cubic_controls(pen, control, to);
                (curve(first, second, to), to)
            }
            PathSegment::CubicTo(first, second, to) => (curve(first, second, to), to),
            PathSegment::Close => (" -- cycle".into(), pen),
        };
        text += &words;
        pen = to;
        length += 1;
    }
    text + ";\n"
}

struct Writer {
    /// The width of a cell in points.
    unit: f32,
    colours: BTreeSet<Colour>,
}

impl Writer {
    fn colour(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        format!("c{:06X}", colour.0)
    }

    fn options(&mut self, style: &Style) -> String {
        let mut options =
            Vec::from_iter(style.fill.map(|colour| format!("fill={}", self.colour(colour))));
        if let Some((colour, width)) = style.stroke {
            options.push(format!(
                "draw={}, line width={}pt",
                self.colour(colour),
                decimal(width * self.unit)
            ));
        }
        if let Some(dash) = style.dash {
            options.push(format!("dash pattern=on {0}pt off {0}pt", decimal(dash * self.unit)));
        }
        if style.opacity < 1.0 {
            options.push(format!("opacity={}", decimal(style.opacity)));
        }
        options.join(", ")
    }

    fn shape(&mut self, Shape { path, style }: &Shape) -> String {
        path_commands(&format!("\\path[{}]", self.options(style)), path)
    }

    /// In the document's font, or as outlines where pdflatex lacks a character.
    fn text(&mut self, text: &Text) -> String {
        if !text.text.chars().all(latex_can_set) {
            let outlines = Shape::new(font::outline(text), Style::filled(text.colour));
            return outlines.map(|shape| self.shape(&shape)).unwrap_or_default();
        }
        format!(
            "\\node[anchor=base, inner sep=0, font=\\sffamily\\fontsize{{10}}{{12}}\\selectfont, \
             scale={}, text={}] at {} {{{}}};\n",
            decimal(text.size * self.unit / 9.0).max(0.01),
            self.colour(text.colour),
            pair(text.foot()),
            latex_text(&text.text)
        )
    }
}
