//! The rows of a board that is pasted into a file, without what is drawn around them.

use super::line::{BARS, Kind, Line, draws_frame};
use super::yaml::Node;
use crate::error::Result;

/// A line of a node's text.
#[derive(Clone, Copy)]
pub struct PastedRow<'a> {
    pub node: &'a Node,
    pub line: Line<'a>,
    /// Whether a dash is an empty cell, and not part of a frame.
    has_dashes: bool,
}

impl<'a> PastedRow<'a> {
    /// Each cell's character, as a slice of the node's text.
    pub fn marks(self) -> impl Iterator<Item = &'a str> {
        let is_mark = move |c: char| !draws_frame(c) || c == '-' && self.has_dashes;
        self.line.symbols().filter(move |symbol| symbol.starts_with(is_mark))
    }
}

/// The layers of rows among `lines`, without frames, rank numbers, file letters and headings.
/// `is_letter` tells the letters of the types that the file lists.
pub fn layers<'a>(
    lines: &[(&'a Node, &'a str)],
    is_letter: impl Fn(char) -> bool,
) -> Result<Vec<Vec<PastedRow<'a>>>> {
    let has_dashes = !lines.iter().any(|(_, text)| text.contains('.') || text.contains('·'));
    let row = |&(node, text)| PastedRow { node, line: Line::new(text), has_dashes };
    let rows: Vec<PastedRow> = lines.iter().map(row).collect();
    let layers = rows.split(|row| matches!(row.line.kind, Kind::Blank | Kind::Heading(_)));
    let layers = layers.map(|layer| cell_rows(layer, &is_letter));
    layers.filter(|layer| !layer.as_ref().is_ok_and(Vec::is_empty)).collect()
}

/// Whether `lines` show beyond doubt that they are a pasted board: by a frame at the top,
/// or by file letters that are too few for the numbered rows.
pub fn is_decorated(lines: &[(&Node, &str)]) -> bool {
    let lines = || lines.iter().map(|(_, text)| Line::new(text));
    let width = |line: Line| Line::row(line.text).symbols().count();
    let files = lines().find(|line| line.is_files() && line.rank.is_none());
    let bottom = lines().find(|line| line.is_numbered_row() && line.text.starts_with('1'));
    let mut drawn = lines().filter(|line| line.kind != Kind::Blank);
    drawn.next().is_some_and(|top| top.kind == Kind::Frame)
        && drawn.next().is_some_and(|row| row.text.contains(BARS))
        || files.zip(bottom).is_some_and(|(files, bottom)| width(files) < width(bottom))
}

fn cell_rows<'a>(
    layer: &[PastedRow<'a>],
    is_letter: impl Fn(char) -> bool,
) -> Result<Vec<PastedRow<'a>>> {
    let is_numbered = layer.iter().any(|row| row.line.is_numbered_row());
    let is_row = |row: &&PastedRow| row.line.kind == Kind::Row;
    let dashed = layer.iter().filter(is_row).find(|row| row.marks().any(|mark| mark == "-"));
    let dashed_width = dashed.filter(|_| !is_numbered).map(|row| row.marks().count());

    let mut rows: Vec<PastedRow> = Vec::new();
    for (place, &row) in layer.iter().enumerate() {
        let is_kept = match row.line.kind {
            // Without rank numbers, `A B` is an amazon and a bishop.
            Kind::Files { reversed } if !is_numbered => {
                let is_at_edge = place == 0 || place == layer.len() - 1;
                let are_pieces = row.marks().all(|mark| mark.starts_with(&is_letter));
                reversed || layer.len() == 1 || !is_at_edge || are_pieces || row.marks().count() < 3
            }
            Kind::Files { .. } => false,
            Kind::Frame if row.marks().any(|mark| mark.starts_with(&is_letter)) => true,
            Kind::Frame => row.line.is_dashes() && Some(row.marks().count()) == dashed_width,
            // A row that lies outside the board's shape has only its number.
            _ => row.line.rank.is_some() || row.marks().next().is_some(),
        };
        if is_kept {
            rows.push(row);
        } else if row.line.kind == (Kind::Files { reversed: true }) {
            let remedy = "draw the board as White sees it, with column `a` at the left";
            return Err(row.node.error_in(row.line.text, "these files run backwards", remedy));
        } else {
            row.line.drop_first_letters(&mut rows, |row| row.line.text);
        }
    }
    check_numbers(&rows)?;
    Ok(rows)
}

fn check_numbers(rows: &[PastedRow]) -> Result<()> {
    let has_stop = |PastedRow { line, .. }: &PastedRow| {
        let after_number = line.rank.and_then(|number| line.text.strip_prefix(number));
        after_number.is_some_and(|rest| rest.starts_with(". "))
    };
    if let Some(row) = rows.first().filter(|_| rows.iter().all(has_stop)) {
        let cause = "the dot after each row's number may be a cell, or not";
        return Err(row.node.error_in(row.line.text, cause, "put a space after the number"));
    }
    for (row, rank) in rows.iter().rev().zip(1usize..) {
        if let Some(number) = row.line.rank.filter(|number| number.parse() != Ok(rank)) {
            let cause = format!("this is row {rank}, and a number here can only be its row's");
            let remedy = "rows count from 1 at the bottom; a cell is a sign or a letter";
            return Err(row.node.error_in(number, cause, remedy));
        }
    }
    Ok(())
}
