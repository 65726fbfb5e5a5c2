//! Coordinates, and the steps between them.

use std::fmt;
use std::ops::Neg;

/// A cell, counted from 1, with row 1 at the bottom. Flat boards have only layer 1.
///
/// Cells sort by layer, then row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The layer.
    pub layer: i32,
    /// The row, or rank.
    pub row: i32,
    /// The column, or file.
    pub column: i32,
}

impl Cell {
    /// A cell of a flat board.
    pub const fn flat(row: i32, column: i32) -> Cell {
        Cell { layer: 1, row, column }
    }

    /// The cell that a name such as `c2` means.
    pub(crate) fn named(name: &str) -> Option<Cell> {
        let (file, rank) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        let row = rank.parse().ok().filter(|_| rank.starts_with(|c: char| c.is_ascii_digit()))?;
        let column = file.bytes().try_fold(0i32, |column, letter| {
            column.checked_mul(26)?.checked_add(i32::from(letter.to_ascii_lowercase() - b'a') + 1)
        })?;
        (column > 0).then_some(Cell::flat(row, column))
    }
}

/// A column's letters: `a` to `z`, then `aa`, `ab` and so on.
pub struct FileName(pub i32);

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from_zero = self.0 - 1;
        if from_zero >= 26 {
            FileName(from_zero / 26).fmt(f)?;
        }
        write!(f, "{}", char::from(b'a' + from_zero.rem_euclid(26) as u8))
    }
}

/// A move by so many rows, columns and layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub layers: i32,
    pub rows: i32,
    pub columns: i32,
}

impl Step {
    pub const fn flat(rows: i32, columns: i32) -> Step {
        Step { layers: 0, rows, columns }
    }
}

impl Neg for Step {
    type Output = Step;

    fn neg(self) -> Step {
        Step { layers: -self.layers, rows: -self.rows, columns: -self.columns }
    }
}
