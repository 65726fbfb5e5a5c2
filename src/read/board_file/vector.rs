//! One column for each row: `[2, 4, 1, 3]`, also as numpy and MiniZinc print it.

use super::reader::{Reader, Reading};
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Placed};
use crate::read::grid::Mark;
use crate::read::words::counted;

/// `None` if `text` is no list of whole numbers.
pub fn read(reader: &Reader, text: &str) -> Option<Result<Reading>> {
    let (list, rest) = split_list(text)?;
    let rows = reader.model.board.rows as usize;
    let words = list.split(|c: char| c.is_whitespace() || ",;".contains(c));
    // MiniZinc may put its index before each value, as in `1: 2`.
    let words = words.filter(|word| !word.is_empty() && !word.ends_with(':')).take(rows + 1);
    let mut entries: Vec<Mark> = words.flat_map(|word| reader.mark(word).values(None)).collect();
    if let [digits] = entries[..]
        && digits.text.len() == rows
        && reader.model.board.columns <= 9
    {
        entries = digits.text.matches(|_| true).map(|digit| digits.part(digit)).collect();
    }
    let column =
        |entry: &Mark| entry.text.trim_end_matches(".0").trim_end_matches('.').parse::<u32>().ok();
    let columns: Vec<u32> = entries.iter().map(column).collect::<Option<_>>()?;
    let is_matrix = list.trim().contains(['\n', ';']) && entries.len() > rows;
    (!columns.is_empty() && !is_matrix).then(|| match rest.find('[') {
        Some(second) => Err(super::several_boards(reader, &rest[second..=second])),
        None => place(reader, &entries, &columns),
    })
}

/// What is between the brackets, or all of `text` if it has none; and what follows.
fn split_list(text: &str) -> Option<(&str, &str)> {
    let Some((before, rest)) = text.split_once('[') else {
        return Some((
            text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text),
            "",
        ));
    };
    // A name, a call such as `array1d(1..8, `, or MiniZinc's comments may come first.
    let before = before.lines().rfind(|line| !line.starts_with('%')).unwrap_or_default().trim();
    let (list, after) = rest.split_once(']')?;
    let is_second_row = after.trim_start_matches([',', ' ', '\n']).starts_with('[');
    ((before.is_empty() || before.contains(['=', '('])) && !is_second_row).then_some((list, after))
}

fn place(reader: &Reader, entries: &[Mark], columns: &[u32]) -> Result<Reading> {
    let board = &reader.model.board;
    let first = entries[0];
    let piece =
        reader.only_type(first, "a list of columns does not say which type stands in each")?;
    if board.layers > 1 {
        return Err(
            first.error("a list of columns cannot describe a board with layers", super::FORMS)
        );
    }
    let rows = board.rows as usize;
    if columns.len() != rows {
        let amount =
            if columns.len() > rows { "more".into() } else { counted(columns.len(), "column") };
        let cause = format!(
            "the board has {}, each of which needs one column, and this lists {amount}",
            counted(rows, "row")
        );
        return Err(entries[columns.len() - 1].error(cause, reader.size_remedy()));
    }
    let start = u32::from(!columns.contains(&0));
    let last = board.columns as u32 - 1 + start;
    if let Some(place) = columns.iter().position(|&column| column > last) {
        let cause = format!("counted from {start}, the last column is {last}");
        return Err(entries[place].error(cause, "count all columns from 0, or all from 1"));
    }
    let placed = |(row, &column): (i32, &u32)| {
        Placed::new(Cell::flat(row, (column + 1 - start) as i32), piece)
    };
    let told = format!("one column for each row, counted from {start}, with the top row first");
    Ok(Reading::new((1..=board.rows).rev().zip(columns).map(placed), Some(&told)))
}
