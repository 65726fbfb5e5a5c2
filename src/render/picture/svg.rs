//! A scene as SVG.

use std::collections::BTreeSet;

use tiny_skia_path::PathSegment;

use super::font;
use super::scene::{Colour, Item, Path, PathBuilder, Point, Scene, Shape, Text, decimal};
use crate::render::escape::xml_text;

const PIXELS_PER_CELL: f32 = 48.0;
const MOST_PIXELS: f32 = 1200.0;
/// Letters are defined this large, so that three decimals keep their shape.
const LETTER_SIZE: f32 = 10.0;

/// An `svg` element. Its ids start with `prefix`, and symbol `k` is `{prefix}piece{k}`.
pub fn element(scene: &Scene, prefix: &str) -> String {
    let mut letters = BTreeSet::new();
    let mut body = String::new();
    for item in &scene.items {
        body += &match item {
            Item::Shape(shape) => shape_element(shape),
            Item::Stamp(symbol, at) => {
                format!(
                    "<use xlink:href=\"#{prefix}piece{symbol}\" x=\"{}\" y=\"{}\"/>\n",
                    decimal(at.x),
                    decimal(at.y)
                )
            }
            Item::Text(text) if text.is_label => {
                letters.extend(text.text.chars());
                label(text, prefix)
            }
            Item::Text(text) => prose(text),
        };
    }

    let mut definitions = String::new();
    for (index, symbol) in scene.symbols.iter().enumerate() {
        let shapes: String = symbol.iter().map(shape_element).collect();
        definitions += &format!("<g id=\"{prefix}piece{index}\">\n{shapes}</g>\n");
    }
    for letter in letters {
        let mut path = PathBuilder::new();
        font::add_letter(&mut path, letter, Point::zero(), LETTER_SIZE);
        let data = path.finish().as_ref().map(path_data).unwrap_or_default();
        definitions += &format!("<path id=\"{prefix}u{:x}\" d=\"{data}\"/>\n", u32::from(letter));
    }

    let scale = PIXELS_PER_CELL.min(MOST_PIXELS / scene.width.max(scene.height));
    let [pixels_wide, pixels_high] = [scene.width, scene.height].map(|side| (side * scale).ceil());
    let width = decimal(scene.width);
    let height = decimal(scene.height);
    let title = xml_text(&scene.title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{pixels_wide}\" height=\"{pixels_high}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{title}</title>\n\
         <defs>\n{definitions}</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         {body}</svg>\n"
    )
}

fn hex(colour: Colour) -> String {
    format!("#{:06x}", colour.0)
}

/// `x y`.
pub fn pair(point: Point) -> String {
    format!("{} {}", decimal(point.x), decimal(point.y))
}

fn path_data(path: &Path) -> String {
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", pair(to)),
        PathSegment::LineTo(to) => format!("L{}", pair(to)),
        PathSegment::QuadTo(control, to) => format!("Q{} {}", pair(control), pair(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{} {} {}", pair(first), pair(second), pair(to))
        }
        PathSegment::Close => "Z".into(),
    };
    path.segments().map(command).collect()
}

fn shape_element(Shape { path, style }: &Shape) -> String {
    let mut paint = format!("fill=\"{}\"", style.fill.map_or("none".into(), hex));
    if let Some((colour, width)) = style.stroke {
        paint += &format!(" stroke=\"{}\" stroke-width=\"{}\"", hex(colour), decimal(width));
    }
    if let Some(dash) = style.dash {
        paint += &format!(" stroke-dasharray=\"{}\"", decimal(dash));
    }
    if style.opacity < 1.0 {
        paint += &format!(" opacity=\"{}\"", decimal(style.opacity));
    }
    format!("<path {paint} d=\"{}\"/>\n", path_data(path))
}

fn label(text: &Text, prefix: &str) -> String {
    let foot = text.foot();
    let scale = text.size / LETTER_SIZE;
    let letter = |(letter, origin): (char, Point)| {
        let x = decimal((origin.x - foot.x) / scale);
        format!("<use xlink:href=\"#{prefix}u{:x}\" x=\"{x}\"/>", u32::from(letter))
    };
    let letters: String = font::letters(text).map(letter).collect();
    format!(
        "<g transform=\"translate({}) scale({scale:.5})\" fill=\"{}\">{letters}</g>\n",
        pair(foot),
        hex(text.colour)
    )
}

/// Set large and scaled down, since viewers round small font sizes.
fn prose(text: &Text) -> String {
    format!(
        "<text transform=\"translate({}) scale({:.5})\" font-size=\"100\" text-anchor=\"middle\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" fill=\"{}\">{}</text>\n",
        pair(text.foot()),
        text.size / 100.0,
        hex(text.colour),
        xml_text(&text.text)
    )
}
