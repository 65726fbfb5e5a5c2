//! Cells between spaces or commas: CSV, and matrices as pandas and MATLAB print them.

use super::row::{Cells, Mark, Row, written};
use super::{Grid, Notation};
use crate::kernel::error::Result;
use crate::read::words::first_word;

/// A grid, and whether it came with labels or captions, which no drawing has.
pub struct Table<'a> {
    pub grid: Grid<'a>,
    pub is_printed: bool,
}

/// Lines that stand together.
#[derive(Default)]
struct Block<'a> {
    lines: Vec<Mark<'a>>,
    /// Whether they hold more columns of the block before.
    continues: bool,
    /// Whether each starts with the row's label.
    has_labels: bool,
}

/// Reads the values between each `separator`, or between spaces if there is none.
pub fn read<'a>(lines: &[Mark<'a>], separator: Option<char>) -> Option<Table<'a>> {
    let mut blocks = vec![Block::default()];
    let mut is_printed = false;
    for &line in lines {
        let text = line.text.trim();
        let first_column = first_column(text);
        if text.is_empty() && !separator.is_some_and(|by| line.text.contains(by))
            || is_caption(text)
            || first_column.is_some()
        {
            is_printed |= !text.is_empty();
            let continues =
                blocks.pop_if(|block| block.lines.is_empty()).is_some_and(|empty| empty.continues);
            blocks
                .push(Block { continues: continues || first_column > Some(1), ..Block::default() });
        } else {
            blocks.last_mut()?.lines.push(line);
        }
    }

    // Each layer's labels, and the parts of each of its rows.
    let mut layers: Vec<(usize, Vec<Vec<Mark>>)> = Vec::new();
    let mut is_wrapped = false;
    for mut block in blocks.into_iter().filter(|block| !block.lines.is_empty()) {
        block.continues |= is_wrapped;
        is_wrapped = take_header(&mut block, separator);
        is_printed |= block.has_labels;
        match layers.last_mut() {
            Some((_, rows)) if block.continues && rows.len() == block.lines.len() => {
                for (parts, line) in rows.iter_mut().zip(block.lines) {
                    parts.push(line);
                }
            }
            _ => layers.push((
                block.has_labels.into(),
                block.lines.iter().map(|&line| vec![line]).collect(),
            )),
        }
    }
    let layer = |(labels, rows): (usize, Vec<Vec<Mark<'a>>>)| {
        let row = |parts: Vec<Mark<'a>>| {
            Row::new(parts[0].trimmed(), Cells::Values { parts, separator, labels })
        };
        rows.into_iter().map(row).collect()
    };
    let grid = Grid::new(layers.into_iter().map(layer).collect(), Notation::Table)?;
    Some(Table { grid, is_printed })
}

/// `A =`, `5×5 logical array`, a prompt, Excel's `sep=;`, or the `[5 rows x 5 columns]` of pandas.
fn is_caption(line: &str) -> bool {
    let names_variable =
        line.starts_with(char::is_alphabetic) && line.ends_with(" =") && first_word(line).1 == "=";
    let tells_size = line.starts_with(|c: char| c.is_ascii_digit())
        && [" array", " matrix"].iter().any(|end| line.ends_with(end));
    names_variable
        || tells_size
        || line.starts_with(">> ")
        || line.starts_with("sep=")
        || is_footer(line)
}

fn is_footer(line: &str) -> bool {
    line.starts_with('[') && line.ends_with(" columns]")
}

/// The first number of `Columns 8 through 14`.
fn first_column(line: &str) -> Option<usize> {
    let (word, rest) = first_word(line);
    first_word(rest)
        .0
        .trim_end_matches(':')
        .parse()
        .ok()
        .filter(|_| matches!(word, "Column" | "Columns"))
}

/// Takes the names of the columns off a block whose rows are numbered below an empty corner.
/// Tells whether they end with the `\` by which pandas says that more columns follow.
fn take_header(block: &mut Block, separator: Option<char>) -> bool {
    let [header, rows @ ..] = &block.lines[..] else { return false };
    let is_wrapped = header.text.trim_end().ends_with(" \\");
    let names = header.values(separator).count() - usize::from(is_wrapped);
    let indent = |line: &Mark| line.text.len() - line.text.trim_start().len();
    let corner = header.values(separator).next().map(|corner| corner.text);
    let has_corner = match separator {
        Some(_) => corner == Some(""),
        // Pasting may lose the spaces before the first line.
        None => rows.iter().any(|row| indent(row) < indent(header)) || corner == Some("0"),
    };
    let width = names + usize::from(separator.is_none());
    let label = |row: &Mark| row.values(separator).next()?.text.parse::<usize>().ok();
    let are_counted = |numbers: &dyn Fn(usize) -> usize| {
        rows.iter().enumerate().all(|(place, row)| label(row) == Some(numbers(place)))
    };
    block.has_labels = has_corner
        && !rows.is_empty()
        && (are_counted(&|place| place)
            || are_counted(&|place| place + 1)
            || are_counted(&|place| rows.len() - place))
        && rows.iter().all(|row| row.values(separator).count() == width);
    if block.has_labels {
        block.lines.remove(0);
    }
    block.has_labels && is_wrapped
}

/// The rows below a header that only numbers the columns, as pandas writes CSV with no index.
pub fn below_header<'a>(lines: &[Mark<'a>], separator: Option<char>) -> Option<Grid<'a>> {
    let (header, rest) = lines.split_first()?;
    let counts_from = |first: usize| {
        header.values(separator).zip(first..).all(|(name, n)| name.text.parse() == Ok(n))
    };
    (counts_from(0) || counts_from(1)).then(|| read(rest, separator))?.map(|table| table.grid)
}

/// The rows of a table that has a `separator` after the last cell of each too.
pub fn without_last_separator<'a>(lines: &[Mark<'a>], separator: char) -> Option<Grid<'a>> {
    let lines = written(lines).map(|line| Some(line.part(line.text.strip_suffix(separator)?)));
    read(&lines.collect::<Option<Vec<_>>>()?, Some(separator)).map(|table| table.grid)
}

/// Refuses a matrix of which numpy or pandas printed only the corners, or MATLAB only a few digits.
pub fn refuse_shortened(lines: &[Mark]) -> Result<()> {
    let is_printed = written(lines).any(|line| is_footer(line.text) || line.text.contains("[["));
    let has_digits = |line: Mark| line.text.contains(|c: char| c.is_ascii_digit());
    for line in written(lines).filter(|&line| has_digits(line)) {
        let is_gap = |value: &Mark| is_printed && value.text.trim_end_matches(',') == "...";
        let is_scale = line
            .text
            .strip_suffix(" *")
            .is_some_and(|scale| scale.contains('e') && scale.parse::<f64>().is_ok());
        if let Some(gap) = is_scale
            .then_some(line)
            .or_else(|| is_printed.then(|| line.values(None).find(is_gap))?)
        {
            let remedy = "save it as CSV, by `savetxt`, `to_csv` or `writematrix`";
            return Err(gap.error("this matrix was shortened when it was printed", remedy));
        }
    }
    Ok(())
}
