//! Letters as outlines, from the DejaVu Sans that is built into the program.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::scene::{PathBuilder, Point, Text};

struct Face {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    units_per_em: f32,
}

static FACE: LazyLock<Face> = LazyLock::new(|| {
    let font = FontRef::new(dejavu::sans::regular()).expect("the built-in font is valid");
    let size = Size::unscaled();
    let location = LocationRef::default();
    Face {
        glyphs: font.charmap(),
        metrics: font.glyph_metrics(size, location),
        outlines: font.outline_glyphs(),
        units_per_em: font.metrics(size, location).units_per_em.into(),
    }
});

/// The font's empty box stands for a character that it lacks.
pub fn glyph(character: char) -> GlyphId {
    FACE.glyphs.map(character).unwrap_or_default()
}

pub fn has(character: char) -> bool {
    FACE.glyphs.map(character).is_some()
}

/// How far `character` moves the pen, in ems.
pub fn advance(character: char) -> f32 {
    FACE.metrics.advance_width(glyph(character)).unwrap_or(0.0) / FACE.units_per_em
}

/// In ems. Viewers set the characters that the font lacks in one of their own, about an em wide.
pub fn width(text: &str) -> f32 {
    text.chars().map(|c| if has(c) { advance(c) } else { 1.0 }).sum()
}

/// Adds `character` to `path`, with its baseline starting at `origin`.
pub fn add_letter(path: &mut PathBuilder, character: char, origin: Point, size: f32) {
    let pen = &mut Pen { path, origin, scale: size / FACE.units_per_em };
    if let Some(outline) = FACE.outlines.get(glyph(character)) {
        outline.draw(Size::unscaled(), pen).expect("the built-in font is valid");
    }
}

/// Each character of `text`, with the start of its baseline.
pub fn letters(text: &Text) -> impl Iterator<Item = (char, Point)> {
    let mut pen = text.foot();
    pen.x -= text.text.chars().map(advance).sum::<f32>() * text.size / 2.0;
    text.text.chars().map(move |character| {
        let origin = pen;
        pen.x += advance(character) * text.size;
        (character, origin)
    })
}

pub fn outline(text: &Text) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (letter, origin) in letters(text) {
        add_letter(&mut path, letter, origin, text.size);
    }
    path
}

/// `text` in lines of at most `ems`, broken between words where it can be.
pub fn wrap(text: &str, ems: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + advance(' ') + width(word) <= ems => line.push(' '),
            _ => lines.push(String::new()),
        }
        for character in word.chars() {
            match lines.last_mut() {
                Some(line) if width(line) <= ems => line.push(character),
                _ => lines.push(character.to_string()),
            }
        }
    }
    lines
}

struct Pen<'a> {
    path: &'a mut PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen<'_> {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x2, y2) = self.place(x2, y2);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
