//! Sides, cells and steps by axis: 0 for rows, 1 for columns and 2 for layers.

use crate::model::{Board, Cell, Step, Topology};

pub fn sides(board: &Board) -> [i32; 3] {
    [board.rows, board.columns, board.layers]
}

/// Whether the two ends of `axis` are joined.
pub fn wraps(board: &Board, axis: usize) -> bool {
    match board.topology {
        Topology::Plane => false,
        Topology::Cylinder => axis == 1,
        Topology::Torus => true,
    }
}

/// The coordinates of the position at `index`, counted from 0.
pub fn coordinates(board: &Board, index: usize) -> [i32; 3] {
    of_cell(board.cell(index))
}

pub fn of_cell(Cell { row, column, layer }: Cell) -> [i32; 3] {
    [row - 1, column - 1, layer - 1]
}

/// The inverse of [`of_cell`].
pub fn cell([row, column, layer]: [i32; 3]) -> Cell {
    Cell { row: row + 1, column: column + 1, layer: layer + 1 }
}

pub fn offsets(step: Step) -> [i32; 3] {
    [step.rows, step.columns, step.layers]
}
