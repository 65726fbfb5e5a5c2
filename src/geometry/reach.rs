//! How far a type attacks along one axis of a board that is endless along it.

use num_integer::Integer;

use super::axes;
use crate::model::{Board, Model, Piece};

#[derive(Clone, Default)]
pub struct Reach {
    /// The most lines, apart from the endless rides.
    pub lines: usize,
    /// For each endless ride, the lines after which it is back at the same place across the board.
    pub endless: Vec<usize>,
}

/// Along its other axes the board is like `across`, or else endless too.
pub fn reach(piece: &Piece, along: usize, across: Option<&Board>) -> Reach {
    let lines = |step| axes::offsets(step)[along].unsigned_abs() as usize;
    let longest_leap = piece.leaps.iter().copied().map(lines).max().unwrap_or(0);
    let mut reach = Reach { lines: longest_leap, endless: Vec::new() };
    for &step in piece.rides.iter().filter(|&&step| lines(step) > 0) {
        let (mut steps, mut cycle) = (piece.range.map(|range| range as usize), 1);
        for (axis, offset) in axes::offsets(step).into_iter().enumerate() {
            let Some(board) = across.filter(|_| axis != along && offset != 0) else { continue };
            let (side, offset) =
                (axes::sides(board)[axis] as usize, offset.unsigned_abs() as usize);
            match axes::wraps(board, axis) {
                true => cycle = cycle.lcm(&side),
                false => steps = steps.into_iter().chain([(side - 1) / offset]).min(),
            }
        }
        match steps {
            Some(steps) => reach.lines = reach.lines.max(steps.saturating_mul(lines(step))),
            None => reach.endless.push(cycle * lines(step)),
        }
    }
    reach
}

/// The longest single step of any type along `axis`.
pub fn longest_step(model: &Model, axis: usize) -> i32 {
    let steps = model.pieces.iter().flat_map(|piece| piece.leaps.iter().chain(&piece.rides));
    steps.map(|&step| axes::offsets(step)[axis].abs()).max().unwrap_or(0)
}
