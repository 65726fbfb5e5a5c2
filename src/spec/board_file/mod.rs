//! Boards as users give them: a picture, FEN, a list, or a result in JSON.

mod fen;
mod json;
mod line;
mod list;
mod picture;
mod reader;
mod rows;
#[cfg(test)]
mod tests;

use super::Source;
use crate::error::{Error, Result};
use crate::model::{Model, Placement};
use reader::Reader;

const FORMS: &str = "give a picture such as `solve` prints, FEN, a list such as `Qa1 Nb3`, \
                     or the JSON of `solve`";

/// A board file may hold this much text, and `BYTES_PER_POSITION` more for each position of the
/// grid, which is enough for indented JSON.
const SPARE_BYTES: usize = 256 << 10;
const BYTES_PER_POSITION: usize = 256;

/// Reads one board of `model`, in whichever form it is written.
///
/// The board is read as it stands: the model's placed pieces are not added,
/// and a piece where none may stand is left for the checker to name.
pub fn read_board(model: &Model, source: &Source) -> Result<Placement> {
    let reader = Reader::new(model, source);
    let text = source.text.trim();
    if text.is_empty() {
        return Err(reader.error(text, "the board file is empty", FORMS));
    }
    let limit = SPARE_BYTES + BYTES_PER_POSITION * model.board.positions();
    if source.text.len() > limit {
        let cause = format!(
            "{} passes the limit of {} KiB for a board of this model",
            source.name,
            limit >> 10
        );
        return Err(Error::input(cause, "give one board at a time, of the model's size"));
    }
    // A title may look like any form, so a picture with coordinates is sought first.
    if let Some(placement) = picture::read_among_text(&reader) {
        return placement;
    }
    if json::resembles(text) {
        return json::read(&reader);
    }

    // On a board of one row, `Rb1` fits all three forms, so each gets its try.
    let readings = [
        ("FEN", fen::resembles(text), fen::read(&reader)),
        ("a list", list::resembles(text), list::read(&reader)),
        ("a picture", picture::resembles(&reader, text), picture::read(&reader)),
    ];
    let mut boards =
        readings.iter().filter_map(|(form, _, read)| Some((form, read.as_ref().ok()?)));
    let Some((form, board)) = boards.next() else {
        let likeliest = readings.into_iter().find(|(_, resembles, _)| *resembles);
        let no_board = || Err(reader.error(first_line(text), "the file holds no board", FORMS));
        return likeliest.map_or_else(no_board, |(_, _, error)| error);
    };
    match boards.find(|(_, other)| *other != board) {
        None => Ok(board.clone()),
        Some((other_form, _)) => Err(reader.error(
            first_line(text),
            format!("this reads as {form} and as {other_form}, and the two boards differ"),
            "list the pieces by name, as in `rook b1`",
        )),
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or(text)
}
