//! Steps, rays and lines on the empty board.

use crate::kernel::model::{Board, Cell, Step, Topology};

/// The position at `cell`'s coordinates once the board's joined edges are applied.
pub fn wrap(board: &Board, cell: Cell) -> Option<usize> {
    let axis = |coordinate: i32, length: i32, joined: bool| match coordinate - 1 {
        inside if (0..length).contains(&inside) => Some(inside as usize),
        outside => joined.then(|| outside.rem_euclid(length) as usize),
    };
    let torus = board.topology == Topology::Torus;
    let layer = axis(cell.layer, board.layers, torus)?;
    let row = axis(cell.row, board.rows, torus)?;
    let column = axis(cell.column, board.columns, board.topology != Topology::Plane)?;
    Some((layer * board.rows as usize + row) * board.columns as usize + column)
}

/// The position one `step` from `from`, be it a cell or not.
pub fn shift(board: &Board, from: usize, step: Step) -> Option<usize> {
    let Cell { layer, row, column } = board.cell(from);
    let to =
        Cell { layer: layer + step.layers, row: row + step.rows, column: column + step.columns };
    wrap(board, to)
}

/// The cell one `step` from `from`.
pub fn step(board: &Board, from: usize, step: Step) -> Option<usize> {
    shift(board, from, step).filter(|&to| board.terrain[to].is_cell())
}

/// The cells that repeating `by` visits, until a wall, an edge or `from` itself.
pub fn ray(board: &Board, from: usize, by: Step) -> impl Iterator<Item = usize> {
    std::iter::successors(step(board, from, by), move |&cell| step(board, cell, by))
        .take_while(move |&cell| cell != from)
}

/// A longest run of cells, each one step from the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub cells: Vec<usize>,
    /// Whether one more step leads back to the first cell.
    pub closed: bool,
}

impl Line {
    /// The most steps that a ride of `range` takes along this line.
    pub fn reach(&self, range: Option<u32>) -> usize {
        range.map_or(usize::MAX, |range| range as usize).min(self.cells.len() - 1)
    }

    /// Whether a ride of `range` can go from the first cell to the last.
    pub fn spanned_by(&self, range: Option<u32>) -> bool {
        self.reach(range) == self.cells.len() - 1
    }

    /// The place in `cells` that lies `steps` before `place`, which is less than a lap.
    pub fn before(&self, place: usize, steps: usize) -> Option<usize> {
        place.checked_sub(steps).or(self.closed.then(|| place + self.cells.len() - steps))
    }
}

/// Splits the cells into lines along `by`. Cells where `breaks` holds act as walls.
pub fn lines(board: &Board, by: Step, breaks: impl Fn(usize) -> bool) -> Vec<Line> {
    let mut seen = vec![false; board.positions()];
    let mut lines = Vec::new();
    // Once every line with a first cell is taken, only closed ones are left.
    for closed in [false, true] {
        for first in board.cell_indices().filter(|&cell| !breaks(cell)) {
            if !seen[first] && (closed || step(board, first, -by).is_none_or(&breaks)) {
                let rest = ray(board, first, by).take_while(|&cell| !breaks(cell));
                let cells: Vec<usize> = std::iter::once(first).chain(rest).collect();
                for &cell in &cells {
                    seen[cell] = true;
                }
                lines.push(Line { cells, closed });
            }
        }
    }
    lines
}
