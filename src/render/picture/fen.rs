//! A flat board of squares as FEN, at any size.

use crate::kernel::model::{Cell, Model, Placement, Terrain};

/// One line. Each piece has its letter, and walls count as empty cells.
pub fn line(model: &Model, placement: &Placement) -> String {
    let board = &model.board;
    let cells = |row: i32| (1..=board.columns).map(move |column| Cell::flat(row, column));
    let is_drawn = |&row: &i32| cells(row).any(|cell| board.terrain_at(cell) != Terrain::Outside);
    let rank = |row: i32| {
        let pieces: Vec<_> = cells(row).map(|cell| placement.at(cell)).collect();
        let runs = pieces.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| {
            run[0].map_or(run.len().to_string(), |piece| model.piece(piece).letter.to_string())
        })
        .collect::<String>()
    };
    let ranks: Vec<String> = (1..=board.rows).rev().filter(is_drawn).map(rank).collect();
    format!("{} w - - 0 1\n", ranks.join("/"))
}
