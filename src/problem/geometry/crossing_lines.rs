//! The fewest pieces that cover a board, if they ride along just two axes, as rooks and bishops do.
//!
//! Call the lines of those axes rows and columns. Take k rows and k columns that all cross on cells that need cover.
//! An empty row and an empty column would leave their crossing bare. So all those rows or all those columns hold a
//! piece, which makes k pieces.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Line, bends, lines};
use crate::kernel::model::Step;
use crate::problem::Problem;
use crate::problem::partition::{Partition, members};

/// Equally many rows and columns, each of which crosses all of the other kind on a cell that needs cover.
pub struct CrossingLines {
    pub rows: Vec<Line>,
    pub columns: Vec<Line>,
}

impl CrossingLines {
    /// Every valid board has at least so many pieces on these lines.
    pub fn fewest_pieces(&self) -> usize {
        self.rows.len().min(self.columns.len())
    }
}

/// Some for each part of the board that rides join, such as each colour for bishops. No cell is on the lines of two.
pub fn crossing_lines(problem: &Problem) -> Vec<CrossingLines> {
    let Some(cover) = problem.cover().filter(|cover| cover.limits.min > 0) else {
        return Vec::new();
    };
    let Some(axes) = two_axes(problem) else { return Vec::new() };
    let [rows, columns] = axes.map(|axis| lines(&problem.board, axis, |_| false));

    let mut column_of = vec![0; problem.board.positions()];
    for (number, column) in (0..).zip(&columns) {
        for &cell in &column.cells {
            column_of[cell] = number;
        }
    }
    // The columns are numbered after the rows.
    let mut parts = Partition::singletons(rows.len() + columns.len());
    let mut crossed = Vec::new();
    for (number, row) in (0..).zip(&rows) {
        for &cell in &row.cells {
            parts.join(number, rows.len() as u32 + column_of[cell]);
        }
        let to_cover = row.cells.iter().filter(|&&cell| cover.cells.contains(cell));
        crossed.push(BTreeSet::from_iter(to_cover.map(|&cell| column_of[cell])));
    }

    let mut found = Vec::new();
    for mut part in members(&parts.labels()) {
        part.retain(|&line| (line as usize) < rows.len());
        part.sort_by_key(|&row| Reverse(crossed[row as usize].len()));
        let common = common_columns(part.iter().map(|&row| &crossed[row as usize]));
        found.push(CrossingLines {
            rows: part[..common.len()].iter().map(|&row| rows[row as usize].clone()).collect(),
            columns: common.iter().map(|&column| columns[column as usize].clone()).collect(),
        });
    }
    found.retain(|lines| lines.fewest_pieces() > 0);
    found
}

/// Given the columns that each of some rows crosses, k columns that all of the first k rows cross, for the highest k.
fn common_columns<'a>(crossed: impl Iterator<Item = &'a BTreeSet<u32>>) -> Vec<u32> {
    let mut common = Vec::new();
    let mut rows = 0;
    for own in crossed {
        let mut narrower =
            if rows == 0 { Vec::from_iter(own.iter().copied()) } else { common.clone() };
        narrower.retain(|column| own.contains(column));
        if narrower.len() <= rows {
            break;
        }
        common = narrower;
        rows += 1;
    }
    common.truncate(rows);
    common
}

/// `None` unless every move of every type is a straight ride along one of two axes.
fn two_axes(problem: &Problem) -> Option<[Step; 2]> {
    let mut axes = BTreeSet::new();
    for piece in &problem.pieces {
        if !piece.leaps.is_empty() || !piece.screened.is_empty() {
            return None;
        }
        axes.extend(piece.rides.iter().map(|&step| step.max(-step)));
    }
    if axes.iter().any(|&axis| bends(&problem.board, axis)) {
        return None;
    }
    Vec::from_iter(axes).try_into().ok()
}
