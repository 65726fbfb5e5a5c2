//! Sides, cells and steps by axis: 0 for rows, 1 for columns and 2 for layers.

use crate::model::{Area, Board, Cell, Step, Topology};

pub fn sides(board: &Board) -> [i32; 3] {
    [board.rows, board.columns, board.layers]
}

pub fn longest_side(board: &Board) -> usize {
    board.rows.max(board.columns).max(board.layers) as usize
}

/// The positions in a cut across the board's longest side.
pub fn cross_section(board: &Board) -> usize {
    board.positions() / longest_side(board)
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

/// How far along `axis` the position at `index` lies, counted from 0.
pub fn line(board: &Board, axis: usize, index: usize) -> usize {
    coordinates(board, index)[axis] as usize
}

/// The first and last [`line()`] of `area`, unless it is empty.
pub fn extent(board: &Board, axis: usize, area: &Area) -> Option<(usize, usize)> {
    let lines = area.cells(board).into_iter().map(|cell| line(board, axis, cell));
    lines.clone().min().zip(lines.max())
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

/// The inverse of [`offsets`].
pub fn step([rows, columns, layers]: [i32; 3]) -> Step {
    Step { rows, columns, layers }
}

/// The step of `length` along `axis`.
pub fn along(axis: usize, length: i32) -> Step {
    step([0, 1, 2].map(|other| if other == axis { length } else { 0 }))
}
