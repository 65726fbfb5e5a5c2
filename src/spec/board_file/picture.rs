//! Pictures: bare, framed or with coordinates, alone or within a command's output.

use std::iter::once;

use super::reader::Reader;
use super::{fen, list, rows};
use crate::error::Result;
use crate::model::Placement;
use crate::spec::line::{Kind, Line};
use crate::spec::words::span_in;

/// A picture's file may have this many lines, and `LINES_PER_ROW` more for each row of the board.
const SPARE_LINES: usize = 300_000;
const LINES_PER_ROW: usize = 4;

/// Whether some line near the start of `text` is mostly symbols of a picture.
pub fn resembles(reader: &Reader, text: &str) -> bool {
    const SAMPLE: usize = 100_000;
    let lines = text[..text.floor_char_boundary(SAMPLE)].lines().map(Line::new);
    lines.filter(|line| line.kind == Kind::Row).any(|row| {
        2 * row.symbols().filter(|symbol| is_known(reader, symbol)).count() > row.symbols().count()
    })
}

/// Reads the whole text as one picture.
pub fn read(reader: &Reader) -> Result<Placement> {
    check_length(reader)?;
    read_lines(reader, reader.text().lines().map(Line::new))
}

/// Reads the picture that has both rank numbers and file letters, if there is one,
/// and passes over the text around it.
pub fn read_among_text(reader: &Reader) -> Option<Result<Placement>> {
    check_length(reader).ok()?;
    let (mut picture, mut prose) = (Vec::new(), Vec::new());
    for (number, paragraph) in paragraphs(reader.text()).enumerate() {
        let lines = paragraph.lines().map(Line::new);
        let mut first_lines = lines.clone();
        let [first, second, third] = [(); 3].map(|()| first_lines.next());
        let first = first?;
        // A title and a line of params may look like file letters and a numbered row.
        if number == 0 && third.is_none() && !second.is_some_and(|line| line.is_files()) {
            continue;
        }
        if has_coordinates(lines) {
            let has_caption = is_caption(reader, first);
            picture.push(&paragraph[if has_caption { paragraph.find('\n')? + 1 } else { 0 }..]);
        } else if !picture.is_empty() && second.is_none() && matches!(first.kind, Kind::Heading(_))
        {
            picture.push(paragraph);
        } else {
            prose.push(paragraph);
        }
    }
    if picture.is_empty() {
        return None;
    }
    let mut prose = prose.into_iter().flat_map(str::lines);
    if let Some(line) = prose.find(|line| is_board(reader, line)) {
        let cause = "this lies outside the picture, yet looks like part of a board";
        return Some(Err(reader.error(line.trim(), cause, "give one board, in one form")));
    }
    let lines = picture.iter().flat_map(|paragraph| paragraph.lines().chain(once("")));
    Some(read_lines(reader, lines.map(Line::new)))
}

fn check_length(reader: &Reader) -> Result<()> {
    let board = &reader.model.board;
    let limit = SPARE_LINES + LINES_PER_ROW * ((board.rows + 1) * board.layers) as usize;
    let Some(line) = reader.text().lines().nth(limit) else { return Ok(()) };
    let cause = format!("the file passes the limit of {limit} lines for a picture of this model");
    Err(reader.error(line, cause, "give one board at a time, of the model's size"))
}

/// The runs of lines that are not blank.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut lines = text.lines();
    std::iter::from_fn(move || {
        let first = lines.find(|line| !is_blank(line))?;
        let last = lines.by_ref().take_while(|line| !is_blank(line)).last().unwrap_or(first);
        Some(&text[span_in(text, first).start..span_in(text, last).end])
    })
}

fn has_coordinates<'a>(mut lines: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    lines.clone().any(|line| line.is_numbered_row()) && lines.any(|line| line.is_files())
}

/// Whether the line has a word that no row could, as `1: value 8` above a board of `list` does.
fn is_caption(reader: &Reader, line: Line) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.contains(|c| !rows::is_symbol(reader, c));
    line.kind == Kind::Row && line.text.split(|c: char| !c.is_ascii_lowercase()).any(is_word)
}

fn is_board(reader: &Reader, text: &str) -> bool {
    let line = Line::new(text);
    line.kind == Kind::Row
        && (line.symbols().all(|symbol| is_known(reader, symbol))
            || fen::resembles(text) && !text.contains(':')
            || text.contains(|c: char| c.is_ascii_digit()) && list::read(reader, text).is_ok())
}

fn is_known(reader: &Reader, symbol: &str) -> bool {
    symbol.starts_with(|symbol| rows::is_symbol(reader, symbol))
}

fn read_lines<'a>(
    reader: &Reader,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Placement> {
    let (layers, is_mirrored) = layers(reader, lines)?;
    let wanted = reader.model.board.layers as usize;
    let Some(last_or_surplus) = layers.get(wanted).or(layers.last()) else {
        let start = super::first_line(reader.text());
        return Err(reader.error(start, "the picture has no rows", super::FORMS));
    };
    let start = last_or_surplus[0].text;
    if layers.len() > 1 && wanted == 1 {
        return Err(super::several_boards(reader, start));
    }
    if layers.len() != wanted {
        let what = "layers, with an empty line between them,";
        return Err(rows::wrong_size(reader, start, what, layers.len(), wanted));
    }
    let mut pieces = Vec::new();
    for (rows, layer) in layers.iter().zip(1..) {
        pieces.extend(rows::pieces(reader, layer, rows, is_mirrored, Line::symbols)?);
    }
    Ok(pieces.into_iter().collect())
}

/// The rows of each layer, and whether their last column comes first.
fn layers<'a>(
    reader: &Reader,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(Vec<Vec<Line<'a>>>, bool)> {
    let board = &reader.model.board;
    let rows_per_layer = rows::ranks(board).len();
    // `A B` names two columns and `---` is a frame, unless the picture needs them as rows.
    let could_be_row = |line: &Line| match line.kind {
        Kind::Files { .. } => line.rank.is_none() && line.symbols().all(|s| is_known(reader, s)),
        _ => line.is_dashes(),
    };
    let is_plain_row = |line: &Line| line.kind == Kind::Row && line.rank.is_none();
    let fills_board = |is_row: &dyn Fn(&Line) -> bool| {
        let rows = lines.clone().filter(|line| is_plain_row(line) || is_row(line));
        rows.count() == rows_per_layer * board.layers as usize
    };
    let has_doubts =
        lines.clone().any(|line| could_be_row(&line)) && !has_coordinates(lines.clone());
    let needs_dashes = has_doubts && fills_board(&could_be_row);
    let needs_files =
        needs_dashes || has_doubts && fills_board(&|line| line.is_files() && could_be_row(line));

    let (mut layers, mut rows, mut is_mirrored) = (Vec::new(), Vec::new(), false);
    for line in lines {
        // A flat board may be double-spaced.
        let may_end =
            if board.layers > 1 { !rows.is_empty() } else { rows.len() >= rows_per_layer };
        if may_end && matches!(line.kind, Kind::Blank | Kind::Heading(_)) {
            layers.push(std::mem::take(&mut rows));
        }
        match line.kind {
            Kind::Heading("1") if layers.len() == board.layers as usize => {
                return Err(super::several_boards(reader, line.text));
            }
            Kind::Heading(number) if number.parse() != Ok(layers.len() + 1) => {
                let cause = format!("this should be layer {}", layers.len() + 1);
                return Err(reader.error(number, cause, "give the layers in order, from 1"));
            }
            Kind::Row if line.symbols().next().is_some() => rows.push(line),
            Kind::Frame if needs_dashes && could_be_row(&line) => rows.push(line),
            Kind::Files { .. } if needs_files && could_be_row(&line) => rows.push(line),
            Kind::Files { reversed } => {
                is_mirrored |= reversed;
                line.drop_first_letters(&mut rows, |row| row.text);
            }
            Kind::Blank | Kind::Frame | Kind::Heading(_) | Kind::Row => {}
        }
    }
    layers.extend((!rows.is_empty()).then_some(rows));
    Ok((layers, is_mirrored))
}
