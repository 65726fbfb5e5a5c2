//! Rows of symbols, from a picture or FEN, laid onto the model's board.

use super::reader::Reader;
use crate::error::{Error, Result};
use crate::model::{Board, Cell, Placed, Terrain};
use crate::spec::line::{Line, is_empty_cell};

/// Whether `symbol` can stand for a cell of some board of this model.
pub fn is_symbol(reader: &Reader, symbol: char) -> bool {
    is_empty_cell(symbol) || "#x".contains(symbol) || reader.piece_shown_as(symbol).is_some()
}

/// The numbers of the rows that a picture shows, from the top.
pub fn ranks(board: &Board) -> Vec<i32> {
    (1..=board.rows).rev().filter(|&row| cells_in_shape(board, 1, row).next().is_some()).collect()
}

/// The pieces in one layer's `rows`, of which there is at least one. Rows come from the top,
/// unless their rank numbers rise. A shape's rows may hold its cells alone, or the whole grid.
///
/// `symbols` gives a slice of the file for each cell of a row, and an empty one for a gap of FEN.
pub fn pieces<'a, Symbols: Iterator<Item = &'a str>>(
    reader: &Reader,
    layer: i32,
    rows: &[Line<'a>],
    is_mirrored: bool,
    symbols: impl Fn(Line<'a>) -> Symbols,
) -> Result<Vec<Placed>> {
    let board = &reader.model.board;
    let mut ranks = ranks(board);
    if rows.len() != ranks.len() {
        let last_or_surplus = &rows[ranks.len().min(rows.len() - 1)];
        return Err(wrong_size(reader, last_or_surplus.text, "rows", rows.len(), ranks.len()));
    }
    if rows[0].rank == Some("1") {
        ranks.reverse();
    }
    let whole_grid = rows.iter().all(|&row| symbols(row).count() == board.columns as usize);

    let mut pieces = Vec::new();
    for (&row, rank) in rows.iter().zip(ranks) {
        if let Some(number) = row.rank.filter(|number| number.parse() != Ok(rank)) {
            let remedy = format!("number the rows from {} at the top down to 1", board.rows);
            return Err(reader.error(number, format!("this should be row {rank}"), remedy));
        }
        let mut cells: Vec<Cell> = if whole_grid {
            (1..=board.columns).map(|column| Cell { layer, row: rank, column }).collect()
        } else {
            cells_in_shape(board, layer, rank).collect()
        };
        let found = if whole_grid { cells.len() } else { symbols(row).count() };
        if found != cells.len() {
            let what = format!("cells in row {rank}");
            return Err(wrong_size(reader, row.text, &what, found, cells.len()));
        }
        if is_mirrored {
            cells.reverse();
        }
        for (symbol, cell) in symbols(row).zip(cells) {
            pieces.extend(piece_on(reader, symbol, cell)?);
        }
    }
    Ok(pieces)
}

pub fn wrong_size(reader: &Reader, part: &str, what: &str, found: usize, wanted: usize) -> Error {
    let cause = format!("the number of {what} is {found} here, but {wanted} in the model");
    let remedy = match reader.model.params().next() {
        Some((name, _)) => {
            format!("mend the board, or give the model its size with `-D {name}=...`")
        }
        None => "mend the board, or the model's size".into(),
    };
    reader.error(part, cause, remedy)
}

fn cells_in_shape(board: &Board, layer: i32, row: i32) -> impl Iterator<Item = Cell> {
    let cells = (1..=board.columns).map(move |column| Cell { layer, row, column });
    cells.filter(|&cell| board.terrain_at(cell) != Terrain::Outside)
}

/// Walls and barred cells need not be drawn, but one that the model lacks is an error.
fn piece_on(reader: &Reader, symbol: &str, cell: Cell) -> Result<Option<Placed>> {
    let board = &reader.model.board;
    let character = symbol.chars().next().unwrap_or('.');
    if let Some(piece) = reader.piece_shown_as(character) {
        return Ok(Some(Placed { cell, piece }));
    }
    let drawn = match (character, board.terrain_at(cell)) {
        ('#' | '*', Terrain::Wall | Terrain::Outside) | ('x', Terrain::Barred) => return Ok(None),
        _ if is_empty_cell(character) => return Ok(None),
        ('#', _) => "wall",
        ('x', _) => "barred cell",
        _ => return Err(reader.unknown_piece(symbol, symbol)),
    };
    let cause = format!("`{symbol}` is a {drawn}, but the model has none on {}", board.name(cell));
    Err(reader.error(symbol, cause, "write `.` for an empty cell, or a piece's letter"))
}
