//! FEN for a board of any size: its first field, with or without the rest.

use std::iter::repeat_n;

use super::reader::{Reader, split_while};
use super::rows::{self, Row};
use crate::error::Result;
use crate::model::Placement;

pub fn resembles(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|field| field.contains('/'))
}

pub fn read(reader: &Reader) -> Result<Placement> {
    let board = &reader.model.board;
    let (field, rest) = split_while(reader.text().trim(), |c| !c.is_whitespace());
    if board.layers > 1 {
        let remedy = "give a picture of each layer, or a list such as `Q[1, 2, 3]`";
        return Err(reader.error(field, "FEN cannot describe a board with layers", remedy));
    }
    if let Some((_, later_lines)) = rest.split_once('\n') {
        let surplus = super::first_line(later_lines.trim_start());
        return Err(reader.error(
            surplus,
            "there is more after the FEN",
            "give one board, on one line",
        ));
    }
    if let Some(side) = rest.split_whitespace().next().filter(|side| !["w", "b"].contains(side)) {
        let remedy = "write the rows without spaces; the other fields may be left out";
        return Err(reader.error(side, "the second field of FEN must be `w` or `b`", remedy));
    }
    // Counted before any gap is spelled out.
    let (found, wanted) = (field.split('/').count(), rows::ranks(board).len());
    if found != wanted {
        return Err(rows::wrong_size(reader, field, "rows", found, wanted));
    }
    let rows: Vec<Row> = field.split('/').map(|text| row(reader, text)).collect::<Result<_>>()?;
    Ok(rows::pieces(reader, 1, &rows)?.into_iter().collect())
}

fn row<'a>(reader: &Reader, text: &'a str) -> Result<Row<'a>> {
    let columns = reader.model.board.columns as usize;
    let mut symbols = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (digits, after) = split_while(rest, |c| c.is_ascii_digit());
        if digits.is_empty() {
            let (symbol, after) = rest.split_at(first.len_utf8());
            symbols.push(symbol);
            rest = after;
            continue;
        }
        let gap = digits.parse().unwrap_or(usize::MAX);
        if gap > columns.saturating_sub(symbols.len()) {
            let cause = format!("this gap runs past the model's last column, number {columns}");
            let remedy = "mend the row or the model's size; digits side by side make one number";
            return Err(reader.error(digits, cause, remedy));
        }
        symbols.extend(repeat_n(&digits[..0], gap));
        rest = after;
    }
    Ok(Row { text, rank: None, symbols })
}
