//! Pictures: bare, framed or with coordinates, alone or within a command's output.

use super::line::Line;
use super::reader::Reader;
use super::rows::{self, Row};
use super::{fen, list};
use crate::error::Result;
use crate::model::Placement;

/// Whether some line of `text` is mostly symbols of a picture.
pub fn resembles(reader: &Reader, text: &str) -> bool {
    text.lines().any(|line| match Line::new(line) {
        Line::Row(row) => 2 * known_symbols(reader, &row) > row.symbols.len(),
        _ => false,
    })
}

/// Reads the whole text as one picture.
pub fn read(reader: &Reader) -> Result<Placement> {
    read_lines(reader, reader.text().lines().map(Line::new).collect())
}

/// Reads the picture that has both rank numbers and file letters, if there is one,
/// and passes over the text around it.
pub fn read_among_text(reader: &Reader) -> Option<Result<Placement>> {
    let lines: Vec<&str> = reader.text().lines().collect();
    let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    let mut picture = Vec::new();
    let mut other_board = None;
    for (number, paragraph) in paragraphs.enumerate() {
        let parsed: Vec<Line> = paragraph.iter().map(|line| Line::new(line)).collect();
        // A title and a line of params may look like file letters and a numbered row.
        let is_title = number == 0
            && paragraph.len() <= 2
            && !matches!(parsed.get(1), Some(Line::Files { .. }));
        let is_heading = !picture.is_empty() && matches!(parsed[..], [Line::Heading(_)]);
        if is_title {
            continue;
        }
        if has_coordinates(&parsed) || is_heading {
            picture.extend(parsed);
            picture.push(Line::Blank);
        } else {
            other_board = other_board.or(paragraph.iter().find(|line| is_board(reader, line)));
        }
    }
    (!picture.is_empty()).then(|| match other_board {
        Some(line) => {
            let cause = "this lies outside the picture, yet looks like part of a board";
            Err(reader.error(line.trim(), cause, "give one board, in one form"))
        }
        None => read_lines(reader, picture),
    })
}

fn has_coordinates(lines: &[Line]) -> bool {
    lines.iter().any(|line| matches!(line, Line::Files { .. }))
        && lines.iter().any(|line| matches!(line, Line::Row(Row { rank: Some(_), .. })))
}

fn is_board(reader: &Reader, line: &str) -> bool {
    let Line::Row(row) = Line::new(line) else { return false };
    known_symbols(reader, &row) == row.symbols.len()
        || fen::resembles(line) && !line.contains(':')
        || list::pieces(reader, line).is_ok()
}

fn known_symbols(reader: &Reader, row: &Row) -> usize {
    let is_known = |symbol: &&&str| symbol.starts_with(|c| rows::is_symbol(reader, c));
    row.symbols.iter().filter(is_known).count()
}

fn read_lines(reader: &Reader, lines: Vec<Line>) -> Result<Placement> {
    let layers = layers(reader, lines)?;
    let wanted = reader.model.board.layers as usize;
    let Some(last_or_surplus) = layers.get(wanted).or(layers.last()) else {
        return Err(reader.error(
            super::first_line(reader.text()),
            "the picture has no rows",
            super::FORMS,
        ));
    };
    let start = last_or_surplus[0].text;
    if layers.len() > 1 && wanted == 1 {
        return Err(reader.error(
            start,
            "the file holds more than one board",
            "give one board at a time",
        ));
    }
    if layers.len() != wanted {
        let what = "layers, with an empty line between them,";
        return Err(rows::wrong_size(reader, start, what, layers.len(), wanted));
    }
    let mut pieces = Vec::new();
    for (rows, layer) in layers.iter().zip(1..) {
        pieces.extend(rows::pieces(reader, layer, rows)?);
    }
    Ok(pieces.into_iter().collect())
}

/// The rows of each layer, with column 1 first.
fn layers<'a>(reader: &Reader, lines: Vec<Line<'a>>) -> Result<Vec<Vec<Row<'a>>>> {
    let board = &reader.model.board;
    let rows_per_layer = rows::ranks(board).len();
    // `A B` names two columns, unless the picture needs it as a row of two pieces.
    let could_be_row =
        |row: &Row| row.rank.is_none() && known_symbols(reader, row) == row.symbols.len();
    let possible_rows = lines.iter().filter(|line| match line {
        Line::Row(row) => row.rank.is_none(),
        Line::Files { as_row, .. } => could_be_row(as_row),
        _ => false,
    });
    let files_are_rows =
        !has_coordinates(&lines) && possible_rows.count() == rows_per_layer * board.layers as usize;

    let mut layers = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    let mut mirrored = false;
    for line in lines {
        // A flat board may be double-spaced.
        let may_end =
            if board.layers > 1 { !rows.is_empty() } else { rows.len() >= rows_per_layer };
        if may_end && matches!(line, Line::Blank | Line::Heading(_)) {
            layers.push(std::mem::take(&mut rows));
        }
        match line {
            Line::Heading(number) if number.parse() != Ok(layers.len() + 1) => {
                let cause = format!("this should be layer {}", layers.len() + 1);
                return Err(reader.error(number, cause, "give the layers in order, from 1"));
            }
            Line::Row(row) if !row.symbols.is_empty() => rows.push(row),
            Line::Files { as_row, .. } if files_are_rows && could_be_row(&as_row) => {
                rows.push(as_row)
            }
            Line::Files { reversed, as_row } => {
                mirrored |= reversed;
                while as_row.symbols.len() > 26 && rows.last().is_some_and(is_first_letters) {
                    rows.pop();
                }
            }
            Line::Blank | Line::Frame | Line::Heading(_) | Line::Row(_) => {}
        }
    }
    layers.extend((!rows.is_empty()).then_some(rows));
    if mirrored {
        layers.iter_mut().flatten().for_each(|row| row.symbols.reverse());
    }
    Ok(layers)
}

/// Past column `z`, names read downwards, so their first letters make lines of their own.
fn is_first_letters(row: &Row) -> bool {
    row.text.starts_with('a') && row.text.chars().all(|c| c == ' ' || c.is_ascii_lowercase())
}
