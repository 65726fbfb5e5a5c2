//! A scene as PDF: one page of its own size, with the letters that it uses of the built-in font.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use tiny_skia_path::PathSegment;

use super::font;
use super::scene::{Colour, Item, Point, Scene, Shape, Text, cubic_controls};
use crate::kernel::error::{Error, Result};

const FONT: Name = Name(b"F");
/// The six capitals mark a font of which only some glyphs are there.
const FONT_NAME: Name = Name(b"BEZZEL+DejaVuSans");
const GLYPH_ORDER: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// The file's fixed objects come first, and then one for each symbol.
const FIRST_SYMBOL: i32 = 11;

/// What the drawing has used so far.
#[derive(Default)]
struct Resources {
    glyphs: GlyphRemapper,
    /// Each glyph's number in the embedded font, with its character.
    characters: BTreeMap<u16, char>,
    /// In percent.
    opacities: BTreeSet<u8>,
}

pub fn file(scene: &Scene) -> Result<Vec<u8>> {
    let [catalog, pages, page, drawing, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = Pdf::new();
    let mut used = Resources::default();
    let unit = scene.printed_unit();
    let mut content = Content::new();
    content.transform([unit, 0.0, 0.0, -unit, 0.0, unit * scene.height]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for item in &scene.items {
        match item {
            Item::Shape(shape) => used.shape(&mut content, shape),
            Item::Text(text) => used.text(&mut content, text),
            Item::Stamp(symbol, at) => {
                content.save_state().transform([1.0, 0.0, 0.0, 1.0, at.x, at.y]);
                content.x_object(Name(format!("S{symbol}").as_bytes())).restore_state();
            }
        }
    }
    pdf.stream(drawing, &deflated(&content.finish())).filter(Filter::FlateDecode);
    let symbols = (FIRST_SYMBOL..).map(Ref::new).zip(&scene.symbols);
    for (symbol, shapes) in symbols.clone() {
        let mut content = Content::new();
        for shape in shapes {
            used.shape(&mut content, shape);
        }
        pdf.form_xobject(symbol, &content.finish()).bbox(Rect::new(-1.0, -1.0, 1.0, 1.0));
    }
    let font = used.embed_font(&mut pdf)?;

    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).title(TextStr(&scene.title));
    let mut page = pdf.page(page);
    page.parent(pages).contents(drawing);
    page.media_box(Rect::new(0.0, 0.0, unit * scene.width, unit * scene.height));
    let mut resources = page.resources();
    resources.fonts().pair(FONT, font);
    let mut stamps = resources.x_objects();
    for (index, (symbol, _)) in symbols.enumerate() {
        stamps.pair(Name(format!("S{index}").as_bytes()), symbol);
    }
    drop(stamps);
    let mut states = resources.ext_g_states();
    for &percent in &used.opacities {
        let mut state = states.insert(Name(format!("A{percent}").as_bytes())).dict();
        state.pairs([b"ca", b"CA"].map(|key| (Name(key), f32::from(percent) / 100.0)));
    }
    drop(states);
    drop(resources);
    drop(page);
    Ok(pdf.finish())
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

fn channels(colour: Colour) -> [f32; 3] {
    let [_, channels @ ..] = colour.0.to_be_bytes();
    channels.map(|channel| f32::from(channel) / 255.0)
}

impl Resources {
    fn shape(&mut self, content: &mut Content, Shape { path, style }: &Shape) {
        content.save_state();
        if style.opacity < 1.0 {
            let percent = (100.0 * style.opacity).round() as u8;
            self.opacities.insert(percent);
            content.set_parameters(Name(format!("A{percent}").as_bytes()));
        }
        if let Some([red, green, blue]) = style.fill.map(channels) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some((colour, width)) = style.stroke {
            let [red, green, blue] = channels(colour);
            content.set_stroke_rgb(red, green, blue).set_line_width(width);
            content.set_dash_pattern(style.dash, 0.0);
        }
        let mut pen = Point::zero();
        for segment in path.segments() {
            let ([first, second], to) = match segment {
                PathSegment::MoveTo(to) | PathSegment::LineTo(to) => {
                    let is_move = matches!(segment, PathSegment::MoveTo(_));
                    if is_move {
                        content.move_to(to.x, to.y)
                    } else {
                        content.line_to(to.x, to.y)
                    };
                    pen = to;
                    continue;
                }
                PathSegment::Close => {
                    content.close_path();
                    continue;
                }
                PathSegment::QuadTo(control, to) => (cubic_controls(pen, control, to), to),
                PathSegment::CubicTo(first, second, to) => ([first, second], to),
            };
            content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            pen = to;
        }
        match (style.fill, style.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
        content.restore_state();
    }

    fn text(&mut self, content: &mut Content, text: &Text) {
        let Some((_, start)) = font::letters(text).next() else { return };
        let code = |character: char| {
            let glyph = self.glyphs.remap(font::glyph(character).to_u32() as u16);
            self.characters.insert(glyph, character);
            glyph.to_be_bytes()
        };
        let codes: Vec<u8> = text.text.chars().flat_map(code).collect();
        let [red, green, blue] = channels(text.colour);
        content.begin_text().set_font(FONT, 1.0).set_fill_rgb(red, green, blue);
        content.set_text_matrix([text.size, 0.0, 0.0, -text.size, start.x, start.y]);
        content.show(Str(&codes)).end_text();
    }

    fn embed_font(&self, pdf: &mut Pdf) -> Result<Ref> {
        let [font, glyphs, descriptor, program, meanings] = [6, 7, 8, 9, 10].map(Ref::new);
        let subset = subsetter::subset(dejavu::sans::regular(), 0, &self.glyphs)
            .map_err(|error| Error::Fault(format!("cannot embed the font: {error}")))?;
        pdf.stream(program, &deflated(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        pdf.type0_font(font)
            .base_font(FONT_NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);
        // The measures are those of DejaVu Sans, in thousandths of an em.
        pdf.font_descriptor(descriptor)
            .name(FONT_NAME)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1021.0, -463.0, 1793.0, 1232.0))
            .italic_angle(0.0)
            .ascent(928.0)
            .descent(-236.0)
            .cap_height(729.0)
            .stem_v(87.0)
            .font_file2(program);
        let mut map = UnicodeCmap::new(Name(b"Custom"), GLYPH_ORDER);
        for (&glyph, &character) in &self.characters {
            map.pair(glyph, character);
        }
        pdf.cmap(meanings, &map.finish());

        let mut glyphs = pdf.cid_font(glyphs);
        glyphs.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(GLYPH_ORDER);
        glyphs.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        let mut widths = glyphs.widths();
        for (&glyph, &character) in &self.characters {
            widths.consecutive(glyph, [1000.0 * font::advance(character)]);
        }
        Ok(font)
    }
}
