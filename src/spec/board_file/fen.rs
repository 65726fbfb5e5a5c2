//! FEN for a board of any size: its first field, with or without the rest.

use std::iter::{from_fn, repeat_n};

use super::reader::Reader;
use super::rows;
use crate::error::Result;
use crate::model::Placement;
use crate::spec::line::{Line, is_variation_selector};
use crate::spec::words::split_while;

pub fn resembles(text: &str) -> bool {
    text.split_whitespace()
        .next()
        .is_some_and(|field| field.contains('/') && !field.starts_with('/'))
}

pub fn read(reader: &Reader, text: &str) -> Result<Placement> {
    let board = &reader.model.board;
    let (field, rest) = split_while(text, |c| !c.is_whitespace());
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
    let rows: Vec<Line> = field.split('/').map(Line::row).collect();
    rows.iter().try_for_each(|row| check_gaps(reader, row.text))?;
    let symbols = |row| runs(row).flat_map(|(_, symbol, cells)| repeat_n(symbol, cells));
    Ok(rows::pieces(reader, 1, &rows, false, |row| symbols(row.text))?.into_iter().collect())
}

/// Each letter or gap of a row: as it is written, its symbol, and the number of its cells.
fn runs(mut rest: &str) -> impl Iterator<Item = (&str, &str, usize)> {
    from_fn(move || {
        let first = rest.chars().next()?;
        let (digits, _) = split_while(rest, |c| c.is_ascii_digit());
        let written;
        (written, rest) = rest.split_at(digits.len().max(first.len_utf8()));
        Some(match digits {
            "" => (written, written, usize::from(!is_variation_selector(first))),
            _ => (written, &written[..0], digits.parse().unwrap_or(usize::MAX)),
        })
    })
}

fn check_gaps(reader: &Reader, row: &str) -> Result<()> {
    let columns = reader.model.board.columns as usize;
    let mut room = columns;
    for (written, symbol, cells) in runs(row) {
        if symbol.is_empty() && cells > room {
            let cause = format!("this gap runs past the model's last column, number {columns}");
            let remedy = "mend the row or the model's size; digits side by side make one number";
            return Err(reader.error(written, cause, remedy));
        }
        room = room.saturating_sub(cells);
    }
    Ok(())
}
