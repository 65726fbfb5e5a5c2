//! Boards as users give them: a picture, FEN, a list, or a result in JSON.

mod fen;
mod json;
mod list;
mod picture;
mod reader;
mod rows;
#[cfg(test)]
mod tests;

use super::{MAX_BYTES, Source, blocker_piece};
use crate::error::{Error, Result};
use crate::model::{Model, Piece, PieceId, Placement};
use reader::Reader;

const FORMS: &str = "give a picture such as `solve` prints, FEN, a list such as `Qa1 Nb3`, \
                     or the JSON of `solve`";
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
pub fn read_board_with_blockers(model: &mut Model, source: &Source) -> Result<Placement> {
    if model.pieces.iter().any(|piece| piece.blocker) {
        return read_board(model, source);
    }
    let blocker = PieceId::new(model.pieces.len());
    model.pieces.push(Piece { addable: false, ..blocker_piece() });
    let read = read_board(model, source);
    if !read.iter().flat_map(Placement::pieces).any(|placed| placed.piece == blocker) {
        model.pieces.pop();
    }
    read
}

/// Reads one board of `model`, in whichever form it is written.
///
/// The board is read as it stands: the model's placed pieces are not added,
/// and a piece where none may stand is left for the checker to name.
pub fn read_board(model: &Model, source: &Source) -> Result<Placement> {
    let is_json = json::resembles(source.text.trim_start());
    let limit = limit_for(model).min(if is_json { MAX_JSON_BYTES } else { MAX_TEXT_BYTES });
    if source.text.len() > limit {
        let (name, limit) = (&source.name, limit >> 10);
        let cause = format!("{name} passes the limit of {limit} KiB for a board of this model");
        return Err(Error::input(cause, "give one board at a time, of the model's size"));
    }
    let reader = &Reader::new(model, source);
    if source.text.trim().is_empty() {
        return Err(reader.error(source.text.trim(), "the board file is empty", FORMS));
    }
    let text = unwrapped(reader);
    let as_json = json::resembles(text).then(|| json::read(reader, text));
    // What is not JSON after all may have a title, or a piece's letter, that is a bracket.
    let as_json = match as_json {
        Some(read) if read.is_ok() || text.len() > MAX_TEXT_BYTES => return read,
        failed => failed,
    };
    // A title may look like any form, so a picture with coordinates comes before the rest.
    if let Some(placement) = picture::read_among_text(reader) {
        return placement;
    }

    // On a board of one row, `Rb1` fits all three forms, so each gets its try.
    let readings = [
        ("FEN", fen::resembles(text), fen::read(reader, text)),
        ("a list", list::resembles(text), list::read(reader, text)),
        ("a picture", picture::resembles(reader, text), picture::read(reader)),
    ];
    let mut boards =
        readings.iter().filter_map(|(form, _, read)| Some((form, read.as_ref().ok()?)));
    let Some((form, board)) = boards.next() else {
        let likeliest = readings.into_iter().find(|(_, resembles, _)| *resembles);
        let no_board = || Err(reader.error(text, "the file holds no board", FORMS));
        return as_json.or(likeliest.map(|(_, _, error)| error)).unwrap_or_else(no_board);
    };
    match boards.find(|(_, other)| *other != board) {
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
