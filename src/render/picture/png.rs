//! A scene as PNG.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

use super::font;
use super::scene::{Colour, Item, Scene, Shape, Style};
use crate::kernel::error::{Error, Result};

const PIXELS_PER_CELL: f32 = 120.0;
const MOST_PIXELS: f32 = 4000.0;

pub fn file(scene: &Scene) -> Result<Vec<u8>> {
    let scale = PIXELS_PER_CELL.min(MOST_PIXELS / scene.width.max(scene.height));
    let [width, height] = [scene.width, scene.height].map(|side| (side * scale).ceil() as u32);
    let mut pixmap =
        Pixmap::new(width, height).ok_or_else(|| Error::Fault("a picture has no area".into()))?;
    pixmap.fill(Color::WHITE);
    let to_pixels = Transform::from_scale(scale, scale);
    for item in &scene.items {
        match item {
            Item::Shape(shape) => paint(&mut pixmap, shape, to_pixels),
            Item::Stamp(symbol, at) => {
                for shape in &scene.symbols[*symbol] {
                    paint(&mut pixmap, shape, to_pixels.pre_translate(at.x, at.y));
                }
            }
            Item::Text(text) => {
                if let Some(shape) = Shape::new(font::outline(text), Style::filled(text.colour)) {
                    paint(&mut pixmap, &shape, to_pixels);
                }
            }
        }
    }
    pixmap.encode_png().map_err(|error| Error::Fault(format!("cannot encode PNG: {error}")))
}

fn paint(pixmap: &mut Pixmap, Shape { path, style }: &Shape, transform: Transform) {
    let solid = |colour: Colour| {
        let [_, red, green, blue] = colour.0.to_be_bytes();
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, (style.opacity * 255.0).round() as u8);
        paint
    };
    if let Some(colour) = style.fill {
        pixmap.fill_path(path, &solid(colour), FillRule::Winding, transform, None);
    }
    if let Some((colour, width)) = style.stroke {
        let dash = style.dash.and_then(|length| StrokeDash::new(vec![length; 2], 0.0));
        let stroke = Stroke {
            width,
            dash,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        pixmap.stroke_path(path, &solid(colour), &stroke, transform, None);
    }
}
