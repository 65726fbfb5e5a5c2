//! Boards as users give them: a grid, FEN, a list, a result in JSON, or a solver's solution.

mod fen;
#[cfg(test)]
mod form_tests;
mod json;
mod list;
mod picture;
mod reader;
mod solution;
#[cfg(test)]
mod tests;
mod vector;

use super::grid::Notation;
use super::{MAX_BYTES, Source, blocker_piece};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Model, Piece, PieceId, Placed};
use reader::Reader;
pub use reader::Reading;

const FORMS: &str = "give a picture such as `solve` prints, FEN, a list such as `Qa1 Nb3`, \
                     a matrix, one column for each row, or the JSON of `solve`";
const QUOTES: &str = "\"'`“”„‘’";

/// A board file may hold this much text, and `BYTES_PER_POSITION` more for each position of the
/// grid, which is enough for indented JSON.
const SPARE_BYTES: usize = 256 << 10;
const BYTES_PER_POSITION: usize = 256;
/// The most for any model: as JSON, which names every piece, and in any other form.
const MAX_JSON_BYTES: usize = 192 << 20;
const MAX_TEXT_BYTES: usize = 48 << 20;

/// The bytes that are worth reading for a board of `model`. [`read_board`] may allow fewer.
pub fn board_file_limit(model: &Model) -> usize {
    limit_for(model).clamp(MAX_BYTES, MAX_JSON_BYTES)
}

fn limit_for(model: &Model) -> usize {
    SPARE_BYTES + BYTES_PER_POSITION * model.board.positions()
}

/// Like [`read_board`], but the board may have blockers that the model lacks, as those of
/// `separate` do. The model then gains their type, of which the checker allows none to be added.
pub fn read_board_with_blockers(model: &mut Model, source: &Source) -> Result<Reading> {
    if model.pieces.iter().any(|piece| piece.blocker) {
        return read_board(model, source);
    }
    let blocker = PieceId::new(model.pieces.len());
    model.pieces.push(Piece { addable: false, ..blocker_piece() });
    let read = read_board(model, source);
    if !read.iter().flat_map(|read| read.placement.pieces()).any(|placed| placed.piece == blocker) {
        model.pieces.pop();
    }
    read
}

/// Reads one board of `model`, in whichever form it is written.
///
/// The board is read as it stands: the model's placed pieces are not added,
/// and a piece where none may stand is left for the checker to name.
pub fn read_board(model: &Model, source: &Source) -> Result<Reading> {
    let start = source.text.trim_start();
    let limit = match (json::resembles(start), solution::resembles(start)) {
        (true, _) => limit_for(model).min(MAX_JSON_BYTES),
        // It may list every row of the ILP too.
        (_, true) => MAX_JSON_BYTES,
        _ => limit_for(model).min(MAX_TEXT_BYTES),
    };
    if source.text.len() > limit {
        let name = &source.name;
        let limit = limit >> 10;
        let cause = format!("{name} passes the limit of {limit} KiB for a board of this model");
        return Err(Error::input(cause, "give one board at a time, of the model's size"));
    }
    let mut reader = Reader::new(model, source);
    if source.text.trim().is_empty() {
        return Err(reader.error(source.text.trim(), "the board file is empty", FORMS));
    }
    let mut read = read_any_form(&reader);
    if read.is_err() && source.text.contains(char::is_lowercase) && reader.allow_small_letters() {
        read = read_any_form(&reader).map(|mut reading| {
            reading.notes.push("small letters are read as capitals, since the model has no black kind of those pieces".into());
            reading
        });
    }
    // A board that the mark fills whole may as well be an empty one.
    if read.is_err()
        && let Some(note) = reader.adopt_strange_mark()
        && let Ok(mut reading) = read_any_form(&reader)
        && reading.placement.pieces().len() < model.board.cell_indices().count()
    {
        reading.notes.push(note);
        read = Ok(reading);
    }
    let mut reading = read?;
    let has_zero =
        |placed: &Placed| [placed.cell.row, placed.cell.column, placed.cell.layer].contains(&0);
    if reading.placement.pieces().iter().any(has_zero) {
        reading.notes.push("these cells seem to be counted from 0, but rows and columns count from 1, with row 1 at the bottom".into());
    }
    Ok(reading)
}

fn read_any_form(reader: &Reader) -> Result<Reading> {
    let text = unwrapped(reader);
    let special = match text {
        _ if json::resembles(text) => Some(json::read(reader, text).map(Reading::from)),
        _ if solution::resembles(text) => Some(solution::read(reader, text)),
        _ => None,
    };
    // What is neither after all may have a title that looks so, or a piece whose letter is a bracket.
    let failure = match special {
        Some(read) if read.is_ok() || text.len() > MAX_TEXT_BYTES => return read,
        failed => failed,
    };
    // A title may look like any form, so a picture with coordinates comes before the rest.
    if let Some(reading) = picture::read_among_text(reader) {
        return reading;
    }

    read_plain_forms(reader, text, failure)
}

/// `failure` is the error of a form that the text looked like, and is not.
fn read_plain_forms(
    reader: &Reader,
    text: &str,
    failure: Option<Result<Reading>>,
) -> Result<Reading> {
    let as_fen = fen::read(reader, text);
    let as_list = list::read(reader, text).map(Reading::from);
    // What looks like a fence may be a row, and tabs at the ends part the cells of a spreadsheet.
    let as_grid = picture::read(reader, reader.text()).or_else(|error| {
        if text.len() < reader.text().trim().len() {
            picture::read(reader, text)
        } else {
            Err(error)
        }
    });
    // A list of cells may look like a matrix or a vector. It is meant if they are distinct cells of the board.
    let is_sound = as_list.as_ref().is_ok_and(|list| {
        let pieces = list.placement.pieces();
        pieces.iter().all(|placed| reader.model.board.in_grid(placed.cell))
            && pieces.windows(2).all(|pair| pair[0].cell != pair[1].cell)
    });
    let as_vector = if !is_sound && as_fen.is_err() && as_grid.is_err() {
        vector::read(reader, text)
    } else {
        None
    };
    match (&as_grid, &as_vector) {
        (Ok((_, Notation::Brackets)), _) if is_sound => {
            return as_list.map(|list| list.told("a list of cells"));
        }
        (Ok((matrix, Notation::Brackets)), _) => return Ok(matrix.clone()),
        // On a board of one cell, `1` is FEN.
        (Ok((grid, _)), _) if as_fen.is_ok() && !grid.notes.is_empty() => return as_fen,
        (_, Some(Ok(vector))) => return Ok(vector.clone()),
        _ => {}
    }

    // On a board of one row, `Rb1` fits all three forms, so each gets its try.
    let is_matrix = picture::resembles_matrix(text);
    let readings = [
        ("FEN", fen::resembles(text), as_fen),
        ("a list", list::resembles(text) && !is_matrix, as_list),
        ("a picture", picture::resembles(reader, text) || is_matrix, as_grid.map(|(grid, _)| grid)),
    ];
    let mut boards =
        readings.iter().filter_map(|(form, _, read)| Some((form, read.as_ref().ok()?)));
    let Some((form, board)) = boards.next() else {
        let likeliest = readings.into_iter().find(|(_, resembles, _)| *resembles);
        let no_board = || Err(reader.error(text, "the file holds no board", FORMS));
        return failure
            .or(as_vector)
            .or(likeliest.map(|(_, _, error)| error))
            .unwrap_or_else(no_board);
    };
    match boards.find(|(_, other)| other.placement != board.placement) {
        None => Ok(board.clone()),
        Some((other_form, _)) => Err(reader.error(
            text,
            format!("this reads as {form} and as {other_form}, and the two boards differ"),
            "list the pieces by name, as in `rook b1`",
        )),
    }
}

/// The file's text without the Markdown fences, YAML's `---` or quotes that may be around it.
fn unwrapped<'a>(reader: &Reader<'a>) -> &'a str {
    let is_fence = |line: &str| {
        let language = line.trim().strip_prefix("```");
        line.trim() == "---" || language.is_some_and(|word| word.chars().all(char::is_alphabetic))
    };
    let mut text = reader.text().trim();
    if let Some((_, rest)) = text.split_once('\n').filter(|(first, _)| is_fence(first)) {
        text = rest.trim();
    }
    if let Some((rest, _)) = text.rsplit_once('\n').filter(|(_, last)| is_fence(last)) {
        text = rest.trim();
    }
    let is_quote = |c: char| QUOTES.contains(c) && reader.piece_shown_as(c).is_none();
    text.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)).map_or(text, str::trim)
}

fn several_boards(reader: &Reader, part: &str) -> Error {
    reader.error(part, "the file holds more than one board", "give one board at a time")
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or(text)
}
