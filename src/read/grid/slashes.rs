//! Rows between slashes, as FEN has them.

use std::iter::from_fn;

use super::line::is_variation_selector;
use super::row::{Cells, Mark, Row};
use super::{Grid, Notation};
use crate::read::words::split_while;

/// More rows than any board has.
const TOO_MANY: usize = 1_000_001;

/// The first field of FEN, for a board of any size. A URL may have `%2F` for a slash.
pub fn fen(field: Mark<'_>) -> Grid<'_> {
    Grid { layers: vec![rows(field, || Cells::Fen)], notation: Notation::Fen, mirror: None }
}

/// `line` without the side to move and the later fields, if it has them.
pub fn first_field(line: Mark<'_>) -> Mark<'_> {
    let mut fields = line.text.split_whitespace();
    let first = fields.next();
    let side = fields.next();
    let has_fields = matches!(side, Some("w" | "b")) && fields.all(|field| !field.contains('/'));
    first.filter(|_| has_fields).map_or(line, |first| line.part(first))
}

/// Like [`fen`], but a digit is a cell like any other.
pub fn characters(field: Mark<'_>) -> Grid<'_> {
    Grid { layers: vec![rows(field, || Cells::Characters)], notation: Notation::Fen, mirror: None }
}

fn rows<'a>(field: Mark<'a>, cells: fn() -> Cells<'a>) -> Vec<Row<'a>> {
    let slash = if field.text.contains('/') { "/" } else { "%2F" };
    field.text.split(slash).take(TOO_MANY).map(|row| Row::new(field.part(row), cells())).collect()
}

/// Each letter or gap of a row, with the number of its cells. The text of a gap is empty.
pub fn runs(mut rest: &str) -> impl Iterator<Item = (&str, usize)> {
    from_fn(move || {
        let first = rest.chars().next()?;
        let (digits, _) = split_while(rest, |c| c.is_ascii_digit());
        let written;
        (written, rest) = rest.split_at(digits.len().max(first.len_utf8()));
        Some(match digits {
            "" => (written, usize::from(!is_variation_selector(first) && !first.is_whitespace())),
            _ => (&written[..0], digits.parse().unwrap_or(usize::MAX)),
        })
    })
}
