//! Lists of pieces: `Qa1 Nb3`, `queen a1, knight b3`, `queens: [a1, c2]` and `Q[1, 2, 3]`.

use super::QUOTES;
use super::reader::Reader;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Cell, PieceId, Placed, Placement};
use crate::read::grid::line::is_variation_selector;
use crate::read::words::{quoted, split_while};

const FORM: &str = "write each piece with its cell, as in `Qa1`, `queen a1` or `Q[1, 1]`";

/// Whether the first line starts with a word and names a cell.
pub fn resembles(text: &str) -> bool {
    let line = skip_separators(super::first_line(text));
    let names_cell = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    line.starts_with(|c| is_in_word(c) && !c.is_ascii_digit() || "[(".contains(c))
        && (line.contains(['[', '(']) || line.as_bytes().windows(2).any(names_cell))
}

/// The pieces that `text`, a slice of the file, lists; at least one.
pub fn read(reader: &Reader, text: &str) -> Result<Placement> {
    let only_type = reader.own_types.only();
    let mut pieces = Vec::new();
    // A type that stands by itself holds for the cells after it, and needs at least one.
    let mut current = only_type;
    let mut lacks_cell = None;
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let (token, after) = next_token(reader, rest)?;
        rest = skip_separators(after);
        reader.check_count(token, pieces.len())?;
        if lacks_cell.is_some() && ["on", "at"].contains(&token) {
            continue;
        }
        match (item(reader, token, current.is_some())?, lacks_cell.take()) {
            (Item::Cell(cell), _) => {
                let no_type = || reader.error(token, "this cell has no piece before it", FORM);
                pieces.push(Placed::new(cell, current.ok_or_else(no_type)?));
            }
            (_, Some(name)) => return Err(no_cell(reader, name)),
            (Item::Type(piece), None) => {
                current = Some(piece);
                lacks_cell = Some(token);
            }
            (Item::Both(placed), None) => {
                pieces.push(placed);
                current = only_type;
            }
        }
    }
    match lacks_cell {
        Some(name) => Err(no_cell(reader, name)),
        None if pieces.is_empty() => Err(reader.error(text, "the list is empty", FORM)),
        None => Ok(pieces.into_iter().collect()),
    }
}

enum Item {
    Type(PieceId),
    Cell(Cell),
    Both(Placed),
}

fn no_cell(reader: &Reader, name: &str) -> Error {
    reader.error(name, format!("`{name}` has no cell after it"), FORM)
}

/// Passes over spaces, punctuation, and the dashes and brackets of a list in YAML or JSON.
fn skip_separators(mut text: &str) -> &str {
    let is_gap = |c: char| c.is_whitespace() || QUOTES.contains(c);
    let starts_number = |c: char| c.is_ascii_digit() || "+-".contains(c);
    loop {
        text = text
            .trim_start_matches(|c| is_gap(c) || ",;:@]".contains(c) || is_variation_selector(c));
        let in_list = text
            .strip_prefix('[')
            .filter(|rest| !rest.trim_start_matches(is_gap).starts_with(starts_number));
        match in_list.or(text.strip_prefix("- ")) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || ('♔'..='♟').contains(&character)
}

/// Splits off a word, or coordinates in brackets.
fn next_token<'a>(reader: &Reader, text: &'a str) -> Result<(&'a str, &'a str)> {
    let first = &text[..text.ceil_char_boundary(1)];
    let length = match first {
        "[" | "(" => text.find([']', ')']).map(|close| close + 1),
        _ => Some(split_while(text, is_in_word).0.len()).filter(|&length| length > 0),
    };
    let stray =
        || reader.error(first, format!("this `{first}` does not fit a list of pieces"), FORM);
    Ok(text.split_at(length.ok_or_else(stray)?))
}

/// `cell_fits` says whether a cell by itself would have a type.
fn item(reader: &Reader, token: &str, cell_fits: bool) -> Result<Item> {
    if let Some(inside) = token.strip_prefix(['[', '(']) {
        let numbers = inside[..inside.len() - 1]
            .split(',')
            .map(|number| number.trim().trim_matches(|c| QUOTES.contains(c)).parse().ok());
        let remedy = "write whole numbers of up to nine digits, as in `[2, 3]`";
        let not_numbers = || reader.error(token, "these are not a cell's coordinates", remedy);
        let coordinates: Vec<i32> = numbers.collect::<Option<_>>().ok_or_else(not_numbers)?;
        return reader.cell(token, &coordinates).map(Item::Cell);
    }
    if let Some(piece) = reader.piece(token) {
        return Ok(Item::Type(piece));
    }

    let (letter, rest) = token.split_at(token.ceil_char_boundary(1));
    let board = &reader.model.board;
    // Off the board, `na1` is more likely an unknown piece than a cell.
    let alone = Cell::named(token).filter(|&cell| {
        board.in_grid(cell) || cell.column <= 26 && token.starts_with(char::is_lowercase)
    });
    match (alone, reader.piece(letter), Cell::named(rest)) {
        (Some(_), Some(piece), Some(_)) if cell_fits && letter.starts_with(char::is_lowercase) => {
            let name = &reader.model.piece(piece).name;
            let cause = format!("`{token}` may be one cell, or a {name} on {rest}");
            Err(reader.error(token, cause, "write the cell as `[row, column]`"))
        }
        (_, Some(piece), Some(at)) => {
            Ok(Item::Both(Placed::new(reader.cell(token, &[at.row, at.column])?, piece)))
        }
        (Some(at), ..) => reader.cell(token, &[at.row, at.column]).map(Item::Cell),
        (None, None, Some(_)) => Err(reader.unknown_piece(letter, letter)),
        _ if token.contains(|c: char| c.is_ascii_digit()) => {
            Err(reader.error(token, format!("{} is not a piece on a cell", quoted(token)), FORM))
        }
        _ => Err(reader.unknown_piece(token, token)),
    }
}
