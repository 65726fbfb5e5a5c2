//! FEN for a board of any size: alone, with its other fields, in a PGN tag, or in a URL.

use super::picture;
use super::reader::{Reader, Reading};
use crate::kernel::error::Result;
use crate::read::grid;
use crate::read::words::split_while;

const TAG: &str = "[FEN \"";

pub fn resembles(text: &str) -> bool {
    let field = text.split_whitespace().next().unwrap_or_default();
    field.contains('/') && !field.starts_with('/') && !field.contains([',', ';'])
        || text.contains(TAG)
}

pub fn read(reader: &Reader, text: &str) -> Result<Reading> {
    if let Some((_, tagged)) = text.split_once(TAG) {
        let (fen, rest) = split_while(tagged, |c| c != '"');
        if let Some(second) = rest.find(TAG) {
            return Err(super::several_boards(reader, &rest[second..][..TAG.len()]));
        }
        refuse_moves(reader, rest)?;
        return Ok(with_fields(reader, fen.trim())?.told("the FEN of a PGN tag"));
    }
    let plain = with_fields(reader, text);
    match in_url(text).filter(|_| plain.is_err()) {
        Some((field, rest)) => {
            refuse_second(reader, field, rest)?;
            Ok(placement(reader, field)?.told("FEN as a URL has it"))
        }
        None => plain,
    }
}

/// The tag has the position before any moves, which may not be the one that is meant.
fn refuse_moves(reader: &Reader, rest: &str) -> Result<()> {
    let Some(moves) = rest.lines().find(|line| line.trim_start().starts_with("1.")) else {
        return Ok(());
    };
    Err(reader.error(
        moves,
        "this game has moves, and bezzel plays none",
        "give only the `FEN` tag of the position",
    ))
}

/// The first field, and the rest, of FEN that has `_`, `+` or `%20` for its spaces or is a whole URL.
fn in_url(text: &str) -> Option<(&str, &str)> {
    let is_url = text.starts_with("https://") || text.starts_with("http://");
    let fen = match text.split_once("fen=") {
        Some((_, query)) if is_url => query,
        // The host and the folders are in small letters, with some that no piece has.
        _ if is_url => {
            let is_word = |part: &&str| {
                part.ends_with(':')
                    || part.is_empty()
                    || part.contains(['a', 'e', 'i', 'u', '.']) && !part.contains('_')
            };
            let skipped: usize =
                text.split('/').take_while(is_word).map(|part| part.len() + 1).sum();
            text.get(skipped..)?
        }
        _ => text,
    };
    let last_row = fen.split(char::is_whitespace).next()?.rfind('/').unwrap_or(0);
    let ends = ["_w", "_b", "+w", "+b", "%20", "?", "&", " ", "\n"]
        .into_iter()
        .filter_map(|end| fen[last_row..].find(end));
    let (field, rest) = fen.split_at(ends.min().map_or(fen.len(), |end| last_row + end));
    (is_url || rest.starts_with(['_', '+', '%'])).then_some((field, rest))
}

fn with_fields(reader: &Reader, text: &str) -> Result<Reading> {
    let (field, rest) = split_while(text, |c| !c.is_whitespace());
    refuse_second(reader, field, rest)?;
    if let Some(side) = rest.split_whitespace().next().filter(|side| !["w", "b"].contains(side)) {
        let remedy = "write the rows without spaces; the other fields may be left out";
        return Err(reader.error(side, "the second field of FEN must be `w` or `b`", remedy));
    }
    placement(reader, field)
}

/// Refuses a later line, or another board among the `rest` of the fields.
fn refuse_second(reader: &Reader, field: &str, rest: &str) -> Result<()> {
    let later_line = rest.split_once('\n').map(|(_, later)| super::first_line(later.trim_start()));
    let slashes = |text: &str| text.matches('/').count();
    let least = slashes(field).clamp(1, 2);
    // EPD may end with a result, `1/2-1/2`.
    let second =
        || rest.split_whitespace().find(|word| slashes(word) >= least && !word.contains("1/2-1/2"));
    let Some(surplus) = later_line.or_else(second) else { return Ok(()) };
    Err(reader.error(surplus, "there is more after the FEN", "give one board, on one line"))
}

fn placement(reader: &Reader, field: &str) -> Result<Reading> {
    if reader.model.board.layers > 1 {
        let remedy = "give a picture of each layer, or a list such as `Q[1, 2, 3]`";
        return Err(reader.error(field, "FEN cannot describe a board with layers", remedy));
    }
    picture::pieces(reader, &grid::fen(reader.mark(field)))
}
