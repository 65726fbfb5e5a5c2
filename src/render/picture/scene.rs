//! A drawing as plain shapes, which each format writes in its own way.
//! The unit is the width of a cell, and y grows downwards.

use tiny_skia_path::Transform;
pub use tiny_skia_path::{Path, PathBuilder, Point};

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Colour = Colour(0x22201d);
    pub const FAINT: Colour = Colour(0x6b655b);
    pub const WHITE: Colour = Colour(0xffffff);

    /// From 0 for black to 255 for white.
    pub fn lightness(self) -> u32 {
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        (3 * red + 6 * green + blue) / 10
    }

    /// From white at 0 to this colour at 1.
    pub fn tint(self, strength: f32) -> Colour {
        let [_, parts @ ..] = self.0.to_be_bytes();
        let [red, green, blue] = parts.map(|part| 255 - (f32::from(255 - part) * strength) as u8);
        Colour(u32::from_be_bytes([0, red, green, blue]))
    }
}

/// How a path is painted. Strokes have round caps and joins.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f32)>,
    /// The length of each dash, and of each gap.
    pub dash: Option<f32>,
    pub opacity: f32,
}

impl Style {
    pub fn filled(colour: Colour) -> Style {
        Style { fill: Some(colour), stroke: None, dash: None, opacity: 1.0 }
    }

    pub fn stroked(colour: Colour, width: f32) -> Style {
        Style { fill: None, stroke: Some((colour, width)), dash: None, opacity: 1.0 }
    }

    pub fn with_fill(self, colour: Colour) -> Style {
        Style { fill: Some(colour), ..self }
    }

    pub fn with_dash(self, length: f32) -> Style {
        Style { dash: Some(length), ..self }
    }

    pub fn with_opacity(self, opacity: f32) -> Style {
        Style { opacity, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub path: Path,
    pub style: Style,
}

impl Shape {
    /// `None` if nothing was drawn.
    pub fn new(path: PathBuilder, style: Style) -> Option<Shape> {
        Some(Shape { path: path.finish()?, style })
    }
}

/// One line of text, centred on a point.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub centre: Point,
    /// The height of the font's em.
    pub size: f32,
    pub colour: Colour,
    /// A label belongs to the drawing and needs no font. Other text is a user's, in any script.
    pub is_label: bool,
}

impl Text {
    /// The middle of the baseline.
    pub fn foot(&self) -> Point {
        point(self.centre.x, self.centre.y + 0.35 * self.size)
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Text(Text),
    /// One of the scene's symbols, moved to a point.
    Stamp(usize, Point),
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// What the picture shows, for those who cannot see it.
    pub title: String,
    /// Drawings about the origin: one for each piece type.
    pub symbols: Vec<Vec<Shape>>,
    /// From back to front.
    pub items: Vec<Item>,
    /// Whether it is a sheet of several boards, which is printed to fit a slide.
    pub is_sheet: bool,
}

/// In points: the widest cell, and the room on an article's page and on a slide.
const CELL: f32 = 22.0;
const PAGE: (f32, f32) = (340.0, 480.0);
pub const SLIDE: (f32, f32) = (300.0, 200.0);

impl Scene {
    /// The width of a cell in print, in points.
    pub fn printed_unit(&self) -> f32 {
        let (width, height) = if self.is_sheet { SLIDE } else { PAGE };
        CELL.min(width / self.width).min(height / self.height)
    }

    /// Replaces each colour by the grey of its lightness.
    pub fn make_grey(&mut self) {
        let grey = |colour: &mut Colour| *colour = Colour(0x010101 * colour.lightness());
        let paint = |Shape { style, .. }: &mut Shape| {
            if let Some(colour) = &mut style.fill {
                grey(colour);
            }
            if let Some((colour, ..)) = &mut style.stroke {
                grey(colour);
            }
        };
        for shape in self.symbols.iter_mut().flatten() {
            paint(shape);
        }
        for item in &mut self.items {
            match item {
                Item::Shape(shape) => paint(shape),
                Item::Text(text) => grey(&mut text.colour),
                Item::Stamp(..) => {}
            }
        }
    }

    pub fn draw(&mut self, path: PathBuilder, style: Style) {
        self.items.extend(Shape::new(path, style).map(Item::Shape));
    }

    pub fn label(&mut self, text: String, centre: Point, size: f32, colour: Colour) {
        self.items.push(Item::Text(Text { text, centre, size, colour, is_label: true }));
    }

    /// Draws `other`, which has the same symbols, with its top left corner `at` that point.
    pub fn insert(&mut self, other: &Scene, at: Point) {
        self.items.extend(other.items.iter().cloned().filter_map(|item| {
            Some(match item {
                Item::Shape(Shape { path, style }) => Item::Shape(Shape {
                    path: path.transform(Transform::from_translate(at.x, at.y))?,
                    style,
                }),
                Item::Text(text) => Item::Text(Text { centre: text.centre + at, ..text }),
                Item::Stamp(symbol, centre) => Item::Stamp(symbol, centre + at),
            })
        }));
    }

    /// The number of path segments, with each stamp spelled out.
    pub fn segments(&self) -> usize {
        /// A line of text takes as much of TeX's memory as this many.
        const SEGMENTS_OF_TEXT: usize = 30;
        let of_item = |item: &Item| match item {
            Item::Shape(shape) => shape.path.len(),
            Item::Text(_) => SEGMENTS_OF_TEXT,
            Item::Stamp(symbol, _) => self.symbols[*symbol].iter().map(|s| s.path.len()).sum(),
        };
        self.items.iter().map(of_item).sum()
    }
}

pub fn point(x: f32, y: f32) -> Point {
    Point::from_xy(x, y)
}

pub fn scaled(vector: Point, by: f32) -> Point {
    point(vector.x * by, vector.y * by)
}

/// The two control points of the cubic curve that equals a quadratic one.
pub fn cubic_controls(from: Point, control: Point, to: Point) -> [Point; 2] {
    [from, to].map(|end| end + scaled(control - end, 2.0 / 3.0))
}

/// Adds the line through `points` to `path`.
pub fn add_line(path: &mut PathBuilder, points: &[Point]) {
    path.move_to(points[0].x, points[0].y);
    for next in &points[1..] {
        path.line_to(next.x, next.y);
    }
}

pub fn add_polygon(path: &mut PathBuilder, corners: &[Point]) {
    add_line(path, corners);
    path.close();
}

pub fn circle(centre: Point, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.push_circle(centre.x, centre.y, radius);
    path
}

/// With at most three decimals.
pub fn decimal(value: f32) -> f64 {
    // Adding 0 turns -0 into 0.
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}
