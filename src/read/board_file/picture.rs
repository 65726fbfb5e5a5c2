//! A board as a grid: alone, or as a picture within a command's output.

use super::reader::{Reader, Reading};
use super::{fen, list};
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Placed, Terrain};
use crate::read::grid::line::{Kind, Line, is_empty_cell, is_variation_selector};
use crate::read::grid::{self, Content, Expected, Extent, Grid, Mark, Notation, Row};
use crate::read::words::span_in;
use crate::read::yaml::Node;

/// A picture's file may have this many lines, and `LINES_PER_ROW` more for each row of the board.
const SPARE_LINES: usize = 300_000;
const LINES_PER_ROW: usize = 4;

/// Whether some line near the start of `text` is mostly symbols of a picture, or zeros and ones.
pub fn resembles(reader: &Reader, text: &str) -> bool {
    const SAMPLE: usize = 100_000;
    let lines = text[..text.floor_char_boundary(SAMPLE)].lines().map(Line::new);
    let is_cell = |symbol: &&str| is_known(reader, symbol) || ["0", "1", ","].contains(symbol);
    lines
        .filter(|line| line.kind == Kind::Row)
        .any(|row| 2 * row.symbols().filter(is_cell).count() > row.symbols().count())
}

/// Whether `text` starts as a matrix does, and not as a list of cells.
pub fn resembles_matrix(text: &str) -> bool {
    let first_list =
        text.split(']').next().and_then(|start| start.rsplit_once('[')).map(|(_, list)| list);
    first_list.is_some_and(|list| {
        list.matches(',').count() > 2 || !list.contains(',') && list.trim().contains(' ')
    })
}

/// Reads all of `text` as one grid, and says in which notation it is.
pub fn read(reader: &Reader, text: &str) -> Result<(Reading, Notation)> {
    check_length(reader)?;
    read_node(reader, &reader.file.at(text))
}

fn read_node(reader: &Reader, node: &Node) -> Result<(Reading, Notation)> {
    let is_letter = &|symbol| reader.piece_shown_as(symbol).is_some();
    let grid = grid::read(
        node,
        Expected { content: Content::Pieces(is_letter), extent: Extent::Of(&reader.model.board) },
    )?;
    // A map may draw lines between its cells, but on a board a dash is always an empty cell.
    let has_spare_dash = |row: &&Row| {
        row.place.text.matches('-').count() > row.cells().filter(|cell| cell.text == "-").count()
    };
    let reading = pieces(reader, &grid)?;
    match grid.rows().find(has_spare_dash).filter(|_| grid.notation == Notation::Drawing) {
        Some(row) => {
            Err(row.place.error("with its dashes, this row is too long", reader.size_remedy()))
        }
        None => Ok((reading, grid.notation)),
    }
}

/// The pieces that `grid` has on the model's board.
pub fn pieces(reader: &Reader, grid: &Grid) -> Result<Reading> {
    let mut pieces = Vec::new();
    let mut has_numbers = false;
    let is_letter = |mark: Mark| {
        mark.text.starts_with(|symbol| reader.piece_shown_as(symbol).is_some())
            && truth(mark.text).is_none()
    };
    let has_letters =
        grid.rows().any(|row| row.cells().take(reader.model.board.columns as usize).any(is_letter));
    let is_matrix = || grid.rows().all(|row| row.cells().all(|mark| truth(mark.text).is_some()));
    let shows_clues = !reader.model.board.clues.is_empty() && !is_matrix();
    grid.lay(&reader.model.board, &reader.size_remedy(), |mark, cell| {
        if let Some(digit) = mark.text.parse().ok()
            && shows_clues
        {
            let cause =
                format!("the model has no clue {digit} on {}", reader.model.board.name(cell));
            let is_own = reader.model.board.clue_at(cell) == Some(digit);
            return if is_own { Ok(()) } else { Err(mark.error(cause, "copy the model's clues")) };
        }
        let is_filled = if has_letters { None } else { truth(mark.text) };
        has_numbers |= is_filled.is_some();
        pieces.extend(match is_filled {
            Some(is_filled) => {
                let piece =
                    reader.only_type(mark, "0 and 1 do not say which type stands on a cell")?;
                is_filled.then_some(Placed::new(cell, piece))
            }
            None => piece_on(reader, mark, cell)?,
        });
        Ok(())
    })?;
    let told = match grid.notation {
        _ if has_numbers => Some("a matrix of 0 and 1, with the top row first"),
        Notation::Table | Notation::Brackets => Some("rows of cells, with the top row first"),
        Notation::Drawing | Notation::Fen => None,
    };
    Ok(Reading::new(pieces, told))
}

/// What a cell of a matrix says. A solver's 0 and 1 may be a little off.
pub fn truth(text: &str) -> Option<bool> {
    const TOLERANCE: f64 = 1e-5;
    let near = |number: f64| {
        [false, true].into_iter().find(|&truth| (number - f64::from(truth)).abs() < TOLERANCE)
    };
    match text {
        "True" | "true" | "TRUE" => Some(true),
        "False" | "false" | "FALSE" => Some(false),
        _ => text.parse().ok().and_then(near),
    }
}

/// Walls and barred cells need not be drawn, but one that the model lacks is an error.
fn piece_on(reader: &Reader, mark: Mark, cell: Cell) -> Result<Option<Placed>> {
    let board = &reader.model.board;
    let text = mark.text.trim_end_matches(is_variation_selector);
    let symbol = if text.is_empty() { Some('.') } else { text.parse().ok() };
    if let Some(piece) =
        symbol.map_or_else(|| reader.piece(text), |symbol| reader.piece_shown_as(symbol))
    {
        return Ok(Some(Placed::new(cell, piece)));
    }
    if symbol.is_some_and(is_empty_cell) || shows_ground(symbol, board.terrain_at(cell)) {
        return Ok(None);
    }
    if let Some(symbol) = symbol {
        reader.strange_mark.get_or_init(|| symbol);
    }
    let drawn = match symbol {
        Some('#') => "wall",
        Some('x') => "barred cell",
        _ => {
            let (cause, remedy) = reader.no_such_piece(text);
            return Err(mark.error(cause, remedy));
        }
    };
    let cause = format!("`{text}` is a {drawn}, but the model has none on {}", board.name(cell));
    Err(mark.error(cause, "write `.` for an empty cell, or a piece's letter"))
}

fn shows_ground(symbol: Option<char>, terrain: Terrain) -> bool {
    matches!(
        (symbol, terrain),
        (Some('#' | '*'), Terrain::Wall | Terrain::Outside) | (Some('x'), Terrain::Barred)
    )
}

/// Reads the picture that has both rank numbers and file letters, if there is one,
/// and passes over the text around it.
pub fn read_among_text(reader: &Reader) -> Option<Result<Reading>> {
    check_length(reader).ok()?;
    let mut picture = Vec::new();
    let mut prose = Vec::new();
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
    let node = reader.file.list(
        picture
            .into_iter()
            .flat_map(|rows| [rows, &rows[..0]])
            .map(|text| reader.file.at(text))
            .collect(),
    );
    Some(read_node(reader, &node).map(|(reading, _)| reading))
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
    lines.clone().any(|line| line.is_numbered_row() && line.symbols().next().is_some())
        && lines.any(|line| line.is_files())
}

/// Whether the line has a word that no row could, as `1: value 8` above a board of `list` does.
fn is_caption(reader: &Reader, line: Line) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.contains(|c| !is_symbol(reader, c));
    line.kind == Kind::Row && line.text.split(|c: char| !c.is_ascii_lowercase()).any(is_word)
}

fn is_board(reader: &Reader, text: &str) -> bool {
    let line = Line::new(text);
    line.kind == Kind::Row
        && (line.symbols().all(|symbol| is_known(reader, symbol))
            || fen::resembles(text) && !text.contains(':')
            || text.contains(|c: char| c.is_ascii_digit()) && list::read(reader, text).is_ok())
}

/// Whether `symbol` can stand for a cell of some board of this model.
fn is_symbol(reader: &Reader, symbol: char) -> bool {
    let may_be_clue = symbol.is_ascii_digit() && !reader.model.board.clues.is_empty();
    is_empty_cell(symbol)
        || "#x".contains(symbol)
        || may_be_clue
        || reader.piece_shown_as(symbol).is_some()
}

fn is_known(reader: &Reader, symbol: &str) -> bool {
    symbol.starts_with(|symbol| is_symbol(reader, symbol))
}
