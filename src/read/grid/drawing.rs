//! One character for each cell: bare, or within a frame, rank numbers, file letters and headings.

use super::line::{BARS, Kind, Line, is_empty_cell};
use super::row::{Cells, Mark, Row};
use super::{Grid, Notation};
use crate::kernel::error::Result;

/// What is made of lines such as `A B` and `---`, which may name columns and draw a frame, or be rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubtful {
    /// Each is judged by its looks and its place. A dash is a cell only where no dot is.
    ByLooks,
    /// These kinds are rows wherever they could be, and every dash is a cell.
    AreRows { files: bool, dashes: bool },
}

/// Every character but a space is a cell, and an empty line starts a layer.
pub fn bare<'a>(lines: &[Mark<'a>]) -> Option<Grid<'a>> {
    let row = |line: &Mark<'a>| Row::new(line.trimmed(), Cells::Characters);
    let layers = lines.split(|line| line.text.trim().is_empty());
    Grid::new(layers.map(|layer| layer.iter().map(row).collect()).collect(), Notation::Drawing)
}

/// Whether `lines` show beyond doubt that not all of them are cells: by a frame at the top,
/// or by file letters that are too few for the numbered rows.
pub fn is_decorated(lines: &[Mark]) -> bool {
    let lines = || lines.iter().map(|line| Line::new(line.text));
    let width = |line: Line| Line::row(line.text).symbols().count();
    let files = lines().find(|line| line.is_files() && line.rank.is_none());
    let bottom = lines().find(|line| line.is_numbered_row() && line.text.starts_with('1'));
    let mut drawn = lines().filter(|line| line.kind != Kind::Blank);
    drawn.next().is_some_and(|top| top.kind == Kind::Frame)
        && drawn.next().is_some_and(|row| row.text.contains(BARS))
        || files.zip(bottom).is_some_and(|(files, bottom)| width(files) < width(bottom))
}

/// The rows among `lines`, without what is drawn around them.
pub fn decorated<'a>(
    lines: &[Mark<'a>],
    is_letter: &dyn Fn(char) -> bool,
    doubtful: Doubtful,
) -> Result<Option<Grid<'a>>> {
    decorated_as(lines, is_letter, doubtful, Line::new)
}

/// Like [`decorated`], where `split` tells a line's rank from its cells.
pub fn decorated_as<'a>(
    lines: &[Mark<'a>],
    is_letter: &dyn Fn(char) -> bool,
    doubtful: Doubtful,
    split: fn(&'a str) -> Line<'a>,
) -> Result<Option<Grid<'a>>> {
    let has_dashes =
        doubtful != Doubtful::ByLooks || !lines.iter().any(|line| line.text.contains(['.', '·']));
    let lines: Vec<(Mark, Line)> =
        lines.iter().map(|&mark| (mark.trimmed(), split(mark.text))).collect();
    check_headings(&lines)?;
    let mut layers = Vec::new();
    let mut mirror = None;
    for layer in lines.split(|(_, line)| matches!(line.kind, Kind::Blank | Kind::Heading(_))) {
        let row =
            |&(mark, line): &(Mark<'a>, Line<'a>)| Row::new(mark, Cells::Drawn(line, has_dashes));
        let is_numbered = layer.iter().any(|(_, line)| line.is_numbered_row());
        let mut plain_rows =
            layer.iter().filter(|(_, line)| line.kind == Kind::Row && !is_numbered).map(row);
        let dashed_width =
            plain_rows.find(|row| row.cells().any(|cell| cell.text == "-")).map(|row| row.len());

        let mut rows: Vec<Row> = Vec::new();
        for (place, entry @ &(mark, line)) in layer.iter().enumerate() {
            let row = row(entry);
            let all =
                |holds: &dyn Fn(char) -> bool| row.cells().all(|cell| cell.text.starts_with(holds));
            let is_row = match (line.kind, doubtful) {
                (Kind::Files { .. }, _) if is_numbered => false,
                // Without rank numbers, `A B` is an amazon and a bishop.
                (Kind::Files { reversed }, Doubtful::ByLooks) => {
                    let is_at_edge = place == 0 || place == layer.len() - 1;
                    reversed || layer.len() == 1 || !is_at_edge || all(is_letter) || row.len() < 3
                }
                (Kind::Files { .. }, Doubtful::AreRows { files, .. }) => {
                    files && line.rank.is_none() && all(&|c| is_letter(c) || is_empty_cell(c))
                }
                (Kind::Frame, Doubtful::ByLooks) => {
                    !all(&|c| !is_letter(c)) || line.is_dashes() && Some(row.len()) == dashed_width
                }
                (Kind::Frame, Doubtful::AreRows { dashes, .. }) => dashes && line.is_dashes(),
                // A row that lies outside the board's shape has only its number.
                _ => row.len() > 0 || line.rank.is_some() && doubtful == Doubtful::ByLooks,
            };
            if is_row {
                rows.push(row);
            } else {
                mirror = mirror.or((line.kind == Kind::Files { reversed: true }).then_some(mark));
                line.drop_first_letters(&mut rows, |row| row.place.text);
            }
        }
        layers.push(rows);
    }
    Ok(Grid::new(layers, Notation::Drawing).map(|grid| Grid { mirror, ..grid }))
}

/// Layers come in order, so their headings must count up. Only the first may lack one.
fn check_headings(lines: &[(Mark, Line)]) -> Result<()> {
    let mut last = None;
    let mut has_rows = false;
    for (mark, line) in lines {
        has_rows |= line.kind == Kind::Row;
        let Kind::Heading(written) = line.kind else { continue };
        let number: u64 = written.parse().unwrap_or_default();
        let next = last.map_or(1 + u64::from(has_rows), |last| last + 1);
        if number == 1 && last >= Some(1) {
            return Err(
                mark.error("the file holds more than one board", "give one board at a time")
            );
        } else if number > next || last.is_some() && number < next {
            let cause = format!("this should be layer {next}");
            return Err(mark.part(written).error(cause, "give the layers in order, from 1"));
        }
        last = Some(number);
    }
    Ok(())
}
