//! What every form of board needs: the model's types by letter or name, cells, and located errors.

use crate::error::{Diagnostic, Error, Result};
use crate::model::{Cell, Lattice, Model, PieceId};
use crate::spec::Source;
use crate::spec::builtin::{BUILTINS, TypeName};
use crate::spec::words::{nearest, quoted, span_in};

const WHITE_GLYPHS: [char; 6] = ['♔', '♕', '♖', '♗', '♘', '♙'];
const BLACK_GLYPHS: [char; 6] = ['♚', '♛', '♜', '♝', '♞', '♟'];

pub struct Reader<'a> {
    pub model: &'a Model,
    source: &'a Source,
    /// Each letter and chess glyph, with its type.
    symbols: Vec<(char, PieceId)>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, source: &'a Source) -> Reader<'a> {
        let letters = model.piece_ids().map(|id| (model.piece(id).letter, id));
        let mut reader = Reader { model, source, symbols: letters.collect() };
        // Where there is no black army, boards are often drawn with the filled glyphs alone.
        let filled_is_white = model.pieces.iter().all(|piece| piece.army != "black")
            && !source.text.contains(WHITE_GLYPHS);
        let filled_prefix = if filled_is_white { "" } else { "black_" };
        for (glyphs, prefix) in [(WHITE_GLYPHS, ""), (BLACK_GLYPHS, filled_prefix)] {
            for (glyph, chessman) in glyphs.into_iter().zip(BUILTINS) {
                let piece = reader.piece_named(&format!("{prefix}{}", chessman.name));
                reader.symbols.extend(piece.map(|piece| (glyph, piece)));
            }
        }
        reader
    }

    pub fn text(&self) -> &'a str {
        &self.source.text
    }

    /// The type that a letter or a chess glyph stands for.
    pub fn piece_shown_as(&self, symbol: char) -> Option<PieceId> {
        self.symbols.iter().find(|(known, _)| *known == symbol).map(|(_, piece)| *piece)
    }

    /// The type with this letter, glyph or name. A name may be in any case, and plural.
    pub fn piece(&self, word: &str) -> Option<PieceId> {
        let by_symbol = word.parse().ok().and_then(|symbol| self.piece_shown_as(symbol));
        by_symbol.or_else(|| self.piece_named(word))
    }

    fn piece_named(&self, name: &str) -> Option<PieceId> {
        let wanted = TypeName::new(name);
        let types = || self.model.piece_ids();
        let exact = types().find(|&id| self.model.piece(id).name == name);
        exact.or_else(|| {
            types().find(|&id| wanted.means(&TypeName::new(&self.model.piece(id).name)))
        })
    }

    /// The cell with these coordinates, on the board or not. `part` is where they are written.
    pub fn cell(&self, part: &str, coordinates: &[i32]) -> Result<Cell> {
        let board = &self.model.board;
        match *coordinates {
            [row, column, layer] => Ok(Cell { layer, row, column }),
            [row, column] if board.layers == 1 => Ok(Cell::flat(row, column)),
            _ if board.lattice == Lattice::Cube => {
                let cause = "a cell of this board needs three coordinates";
                Err(self.error(part, cause, "write `[row, column, layer]`"))
            }
            _ => {
                let cause = "a cell of this board needs two coordinates";
                Err(self.error(part, cause, "write `[row, column]`"))
            }
        }
    }

    pub fn unknown_piece(&self, part: &str, name: &str) -> Error {
        let known =
            self.model.pieces.iter().map(|piece| format!("`{}` ({})", piece.letter, piece.name));
        let remedy = match nearest(name, self.model.pieces.iter().map(|piece| piece.name.as_str()))
        {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the model has {}", known.collect::<Vec<_>>().join(", ")),
        };
        self.error(part, format!("{} is not a piece of this model", quoted(name)), remedy)
    }

    /// An error that points at `part`, which is a slice of the file's text.
    pub fn error(&self, part: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        let place = self.source.place(span_in(self.text(), part), "");
        Diagnostic::new(cause).at(place).help(remedy).into()
    }
}

/// Whether `character` only says how the glyph before it is drawn, as editors add after `♟`.
pub fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

pub fn is_glyph(character: char) -> bool {
    WHITE_GLYPHS.contains(&character) || BLACK_GLYPHS.contains(&character)
}

/// Splits `text` before its first character for which `wanted` fails.
pub fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !wanted(character)).unwrap_or(text.len()))
}

/// Each character of `text`, as a slice of it.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
