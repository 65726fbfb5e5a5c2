//! Which notation a text is in.
//!
//! A text is a drawing unless it shows otherwise. Where the board's size is known, and that reading
//! does not fit it, any other that does is taken.

use super::brackets::{self, Lists};
use super::drawing::{self, Doubtful};
use super::line::Line;
use super::row::{Mark, Row, written};
use super::table::{self, Table};
use super::{Content, Expected, Extent, Grid, Notation, lines, slashes};
use crate::kernel::error::Result;
use crate::kernel::model::Shape;
use crate::read::yaml::{MAX_LINES, Node};

/// Reads a text, a list of texts, or lists within lists. The grid may still be of the wrong size.
pub fn read<'a>(node: &'a Node, expected: Expected) -> Result<Grid<'a>> {
    if let Some(grid) = brackets::of_yaml(node)? {
        return Ok(grid);
    }
    if let Some(item) = node.items().iter().find(|item| item.as_text().is_none()) {
        return Err(
            item.expected("a picture", "write `|` after the key, and the rows below it, indented")
        );
    }
    let lines: Vec<Mark> = match expected.content {
        Content::Tile(_) => lines(node)
            .flat_map(|line| line.text.split('/').map(move |row| line.part(row)))
            .take(MAX_LINES + 1)
            .collect(),
        _ => lines(node).collect(),
    };
    table::refuse_shortened(&lines)?;
    let no_rows =
        || node.error("expected a picture, and found no rows", "write the rows, the top one first");
    Text { lines: &lines, expected }.grid()?.ok_or_else(no_rows)
}

struct Text<'a, 'b> {
    lines: &'b [Mark<'a>],
    expected: Expected<'b>,
}

impl<'a> Text<'a, '_> {
    fn grid(&self) -> Result<Option<Grid<'a>>> {
        let Expected { content, extent } = self.expected;
        if !matches!(extent, Extent::Of(_)) {
            return self.likeliest();
        }
        let fitting = |grid: Option<Grid<'a>>| grid.filter(|grid| grid.fits(extent));
        if matches!(content, Content::Names)
            && let Ok(drawing) = self.drawing()
            && let Some(grid) = fitting(drawing)
        {
            return Ok(Some(grid));
        }
        let likeliest = self.likeliest()?;
        if likeliest.as_ref().is_some_and(|grid| grid.fits(extent) && !self.has_files_as_row(grid))
        {
            return Ok(likeliest);
        }
        let lines = self.lines;
        let others: [&dyn Fn() -> Option<Grid<'a>>; 16] = [
            &|| self.drawing_with(Doubtful::AreRows { files: true, dashes: true }),
            &|| self.drawing_with(Doubtful::AreRows { files: true, dashes: false }),
            &|| self.drawing_with(Doubtful::AreRows { files: false, dashes: false }),
            &|| self.drawing_with(Doubtful::ByLooks),
            &|| self.with_clues(Line::ranked_at_left),
            &|| self.with_clues(Line::unranked),
            &|| self.zeros_and_ones(),
            &|| self.table(None),
            &|| self.table(Some(',')),
            &|| self.table(Some(';')),
            &|| self.table(Some('\t')),
            &|| table::below_header(lines, self.separator()),
            &|| table::without_last_separator(lines, self.separator()?),
            &|| Lists::new(lines)?.grid(),
            &|| Grid::new(vec![brackets::rows_within(lines)], Notation::Brackets),
            &|| self.slashed(),
        ];
        Ok(others.iter().find_map(|other| fitting(other())).or(likeliest))
    }

    /// The reading that the text itself suggests.
    fn likeliest(&self) -> Result<Option<Grid<'a>>> {
        if matches!(self.expected.content, Content::Tile(_)) {
            return self.drawing();
        }
        if let Some(lists) = Lists::new(self.lines) {
            let Some(rows) = lists.texts() else { return Ok(lists.grid()) };
            let grid = Text { lines: &rows, ..*self }.grid()?;
            return Ok(grid.map(|grid| Grid { notation: Notation::Brackets, ..grid }));
        }
        let drawing = self.drawing();
        let even = drawing.as_ref().ok().and_then(Option::as_ref).filter(|grid| self.is_even(grid));
        let other =
            self.rows_on_one_line().or_else(|| self.csv(even)).or_else(|| self.spaced_table(even));
        other.map_or(drawing, |grid| Ok(Some(grid)))
    }

    /// Rows between slashes, or numbers with semicolons between their rows.
    fn rows_on_one_line(&self) -> Option<Grid<'a>> {
        let are_words = |grid: &Grid| {
            self.is_even(grid) && grid.rows().all(|row| row.len() > 0) && all_cells(grid, is_word)
        };
        let slashed = self.slashed().filter(|grid| grid.rows().count() > 1);
        slashed
            .filter(|grid| !matches!(self.expected.content, Content::Names) || are_words(grid))
            .or_else(|| {
                let rows = brackets::rows_within(&[self.only_line()?]);
                let grid = Grid::new(vec![rows], Notation::Brackets)?;
                let is_matrix = grid.rows().count() > 1 && grid.rows().all(|row| row.len() > 1);
                (is_matrix && all_cells(&grid, is_number)).then_some(grid)
            })
    }

    /// `even` is the drawing, if its rows suit each other. A comma may be a region's name there.
    fn csv(&self, even: Option<&Grid>) -> Option<Grid<'a>> {
        let separator = self.separator()?;
        let grid = self.table(Some(separator))?;
        let has_short_gaps = || grid.rows().count() > 1 && all_cells(&grid, |cell| cell.len() <= 1);
        let is_clean = || {
            self.is_even(&grid)
                && !self.lines.iter().any(|line| line.text.contains(&format!(" {separator}")))
                && all_cells(&grid, is_word)
                && grid.rows().all(|row| row.cells().any(|cell| !cell.text.is_empty()))
                && (all_cells(&grid, |cell| !cell.is_empty()) || has_short_gaps())
        };
        let is_no_cell = match self.expected.content {
            Content::Pieces(is_letter) => !is_letter(separator),
            _ => false,
        };
        (even.is_none() || is_no_cell || is_clean()).then_some(grid)
    }

    /// Cells between spaces, where labels or numbers show that the spaces part them.
    fn spaced_table(&self, even: Option<&Grid>) -> Option<Grid<'a>> {
        let Table { grid, is_printed } = table::read(self.lines, None)?;
        let is_table = match self.expected.content {
            Content::Names if even.is_some() && drawing::is_decorated(self.lines) => false,
            Content::Names => is_printed || has_long_numbers(&grid),
            Content::Pieces(_) => {
                // pandas counts rows from 0, and a drawing from 1.
                let is_ranked =
                    even.is_some_and(|grid| grid.rows().all(|row| row.rank != Some("0")));
                is_printed && !is_ranked || all_cells(&grid, is_number)
            }
            Content::Numbers | Content::Tile(_) => true,
        };
        is_table.then_some(grid)
    }

    fn drawing(&self) -> Result<Option<Grid<'a>>> {
        let decorated = |is_letter| drawing::decorated(self.lines, is_letter, Doubtful::ByLooks);
        match self.expected.content {
            Content::Pieces(is_letter) | Content::Tile(is_letter) => decorated(is_letter),
            Content::Names if drawing::is_decorated(self.lines) => {
                decorated(&char::is_alphanumeric)
            }
            Content::Names => Ok(drawing::bare(self.lines)),
            Content::Numbers => Ok(None),
        }
    }

    fn drawing_with(&self, doubtful: Doubtful) -> Option<Grid<'a>> {
        let Content::Pieces(is_letter) = self.expected.content else { return None };
        drawing::decorated(self.lines, is_letter, doubtful).ok()?
    }

    /// On a board with clues, a digit at the end of a row need not be a rank number.
    fn with_clues(&self, split: fn(&'a str) -> Line<'a>) -> Option<Grid<'a>> {
        match self.expected {
            Expected { content: Content::Pieces(is_letter), extent: Extent::Of(board) }
                if !board.clues.is_empty() =>
            {
                drawing::decorated_as(self.lines, is_letter, Doubtful::ByLooks, split).ok()?
            }
            _ => None,
        }
    }

    /// Whether a drawing has a row such as `a b`, though no listed type has those letters.
    fn has_files_as_row(&self, grid: &Grid) -> bool {
        let Content::Pieces(is_letter) = self.expected.content else { return false };
        let is_files = |row: &Row| {
            Line::new(row.place.text).is_files()
                && row.cells().any(|cell| !cell.text.starts_with(is_letter))
        };
        grid.notation == Notation::Drawing && grid.rows().any(is_files)
    }

    fn zeros_and_ones(&self) -> Option<Grid<'a>> {
        let is_binary = |grid: &Grid| all_cells(grid, |cell| ["0", "1"].contains(&cell));
        let grid =
            matches!(self.expected.content, Content::Pieces(_)).then(|| drawing::bare(self.lines));
        grid.flatten().filter(is_binary)
    }

    fn table(&self, separator: Option<char>) -> Option<Grid<'a>> {
        table::read(self.lines, separator).map(|table| table.grid)
    }

    fn slashed(&self) -> Option<Grid<'a>> {
        match self.expected.content {
            Content::Pieces(_) => Some(slashes::fen(slashes::first_field(self.only_line()?))),
            Content::Names => Some(slashes::characters(self.only_line()?)),
            Content::Tile(_) | Content::Numbers => None,
        }
    }

    /// Whether the rows of `grid` suit each other, whatever the board.
    fn is_even(&self, grid: &Grid) -> bool {
        let is_ragged = match self.expected.extent {
            Extent::Of(board) => board.shape != Shape::Full,
            extent => matches!(extent, Extent::Ragged),
        };
        grid.fits(if is_ragged { Extent::Ragged } else { Extent::Rectangle })
    }

    fn only_line(&self) -> Option<Mark<'a>> {
        written(self.lines).next().filter(|_| written(self.lines).nth(1).is_none())
    }

    /// The separator of CSV that every line has.
    fn separator(&self) -> Option<char> {
        [';', ','].into_iter().find(|&by| written(self.lines).all(|line| line.text.contains(by)))
    }
}

fn all_cells(grid: &Grid, holds: impl Fn(&str) -> bool) -> bool {
    grid.rows().all(|row| row.cells().all(|cell| holds(cell.text)))
}

fn is_word(cell: &str) -> bool {
    let is_letter_or_emoji = |c: char| c.is_alphanumeric() || !c.is_ascii();
    cell.chars().all(|c| is_letter_or_emoji(c) || "._".contains(c)) || is_number(cell)
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok() || matches!(cell, "True" | "False")
}

/// Whether spaces part the names of regions: some row has numbers of one digit and of more, or all
/// are whole numbers with decimal places. A long row with no space in it says otherwise.
fn has_long_numbers(grid: &Grid) -> bool {
    let mixes = |row: &Row| {
        let numbers =
            || row.cells().filter(|cell| cell.text.bytes().all(|byte| byte.is_ascii_digit()));
        numbers().any(|cell| cell.text.len() == 1) && numbers().any(|cell| cell.text.len() > 1)
    };
    let is_decimal = |cell: &str| (cell.ends_with(".0") || cell.contains("e+")) && is_number(cell);
    grid.rows().any(mixes) && grid.rows().all(|row| row.len() > 1 || row.place.text.len() <= 3)
        || grid.rows().any(|row| row.len() > 1) && all_cells(grid, is_decimal)
}
