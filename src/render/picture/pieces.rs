//! How each piece type looks: a chessman or a lettered disc, in its army's colour.

use super::scene::{Colour, Point, Shape, Style, Text, circle, point};
use super::{chessmen, font};
use crate::kernel::model::{Lattice, Model, Piece, PieceId};

/// An army named for one of these gets it, and other armies take what is left.
const ARMY_COLOURS: [(&str, Colour); 10] = [
    ("white", Colour::WHITE),
    ("black", Colour(0x2f2c29)),
    ("red", Colour(0xd2452f)),
    ("blue", Colour(0x3a78c2)),
    ("green", Colour(0x3b9457)),
    ("yellow", Colour(0xf3d23f)),
    ("purple", Colour(0x8c58b5)),
    ("orange", Colour(0xf2993a)),
    ("pink", Colour(0xf4a9c8)),
    ("brown", Colour(0x8a5a34)),
];
const BLOCKER: Colour = Colour(0x77726a);
/// In grey, every army but white and black has this.
const OTHER_ARMY: Colour = Colour(0xa8a8a8);

fn army_colour(model: &Model, army: &str, is_grey: bool) -> Colour {
    if is_grey && !["white", "black"].contains(&army) {
        return OTHER_ARMY;
    }
    if let Some((_, colour)) = ARMY_COLOURS.iter().find(|(name, _)| *name == army) {
        return *colour;
    }
    let mut unnamed: Vec<&str> = model.pieces.iter().map(|piece| piece.army.as_str()).collect();
    let free = ARMY_COLOURS.iter().filter(|(name, _)| !unnamed.contains(name));
    let free: Vec<Colour> = free.map(|(_, colour)| *colour).collect();
    unnamed.retain(|army| ARMY_COLOURS.iter().all(|(name, _)| name != army));
    unnamed.sort_unstable();
    unnamed.dedup();
    let place = unnamed.iter().position(|other| *other == army).unwrap_or(0);
    free.get(place).copied().unwrap_or(Colour::WHITE)
}

/// Ink or white, whichever shows better on `ground`.
fn contrast(ground: Colour) -> Colour {
    if ground.lightness() > 140 { Colour::INK } else { Colour::WHITE }
}

/// Whether the type shows its letter: it has no chessman, or an earlier type looks the same.
pub fn is_lettered(model: &Model, id: PieceId, is_grey: bool) -> bool {
    let look = |piece: &Piece| {
        (piece.figure, (!piece.blocker).then(|| army_colour(model, &piece.army, is_grey)))
    };
    let piece = model.piece(id);
    (piece.figure.is_none() && !piece.blocker)
        || model.pieces[..id.index()].iter().any(|earlier| look(earlier) == look(piece))
}

/// The type's drawing, about the centre of its cell.
pub fn symbol(model: &Model, id: PieceId, is_grey: bool) -> Vec<Shape> {
    let piece = model.piece(id);
    let size = if model.board.lattice == Lattice::Hex { 0.86 } else { 0.98 };
    let colour = if piece.blocker { BLOCKER } else { army_colour(model, &piece.army, is_grey) };
    let body = Style::stroked(Colour::INK, 0.035 * size).with_fill(colour);
    let letter = is_lettered(model, id, is_grey).then_some(piece.letter);
    let disc = |centre: Point, radius: f32| {
        let letter = letter.and_then(|letter| {
            let text = letter.to_string();
            let colour = contrast(colour);
            let size = 1.3 * radius / font::width(&text).max(1.0);
            let outline = font::outline(&Text { text, centre, size, colour, is_label: true });
            Shape::new(outline, Style::stroked(colour, 0.035 * size).with_fill(colour))
        });
        Shape::new(circle(centre, radius), body).into_iter().chain(letter)
    };
    let Some(figure) = piece.figure else {
        return disc(Point::zero(), if piece.blocker { 0.28 } else { 0.37 }).collect();
    };
    let drawing = chessmen::drawing(figure);
    let parts = drawing.parts.iter().map(|part| (*part, body));
    let details = (drawing.details, Style::stroked(contrast(colour), 0.028 * size));
    let paths = parts.chain([details]);
    let mut shapes: Vec<Shape> =
        paths.filter_map(|(path, style)| Shape::new(chessmen::path(path, size), style)).collect();
    if letter.is_some() {
        shapes.extend(disc(point(0.27 * size, 0.27 * size), 0.18));
    }
    shapes
}
