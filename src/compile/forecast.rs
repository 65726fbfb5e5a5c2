//! The size of a large board's ILP, foreseen from the ILP of its centre, so that one that would
//! pass the limit is refused before it is built.

use super::builder::MAX_NONZEROS;
use super::{Formulation, build};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::model::{Area, Board, Cell, Model, Piece, Placed, Shape};

const FIRST_SIDE: i32 = 6;
/// A sample is at most this small a part of the board, so that it adds little to the work.
const SAMPLE_SHARE: usize = 16;
/// A sample with this many nonzeros is the last.
const ENOUGH_NONZEROS: usize = 200_000;
/// A small sample may be this much denser than the whole.
const LEEWAY: usize = 4;

/// The nonzeros if the whole were as dense as its centre, or 0 for a small board. A larger board
/// has longer lines and fewer cells on its edge, so this errs low.
pub fn nonzeros(geometry: &Geometry, formulation: Formulation, control: &Control) -> Result<usize> {
    let board = &geometry.model.board;
    let mut forecast = 0;
    for side in std::iter::successors(Some(FIRST_SIDE), |side| Some(side * 3 / 2)) {
        let size = [board.layers, board.rows, board.columns].map(|length| length.min(side));
        let share = board.positions() / size.iter().product::<i32>() as usize;
        if share < SAMPLE_SHARE {
            break;
        }
        let model = centre(geometry, size);
        let sample = build(Geometry::new(&model), formulation, control)?;
        let (nonzeros, slots) = (sample.ilp.nonzeros(), sample.geometry.slot_count());
        forecast = nonzeros * geometry.slot_count() / slots.max(1);
        let is_far_below = nonzeros > 0 && forecast.saturating_mul(share) < MAX_NONZEROS;
        if is_far_below || forecast > LEEWAY * MAX_NONZEROS || nonzeros >= ENOUGH_NONZEROS {
            break;
        }
    }
    Ok(forecast)
}

/// The model on the middle `[layers, rows, columns]` of its board, less its rules about areas.
fn centre(geometry: &Geometry, [layers, rows, columns]: [i32; 3]) -> Model {
    let (model, whole) = (geometry.model, &geometry.model.board);
    let mut board = Board {
        layers,
        rows,
        columns,
        shape: Shape::Full,
        terrain: Vec::new(),
        regions: None,
        weights: None,
        ..*whole
    };
    let in_whole = |index| {
        let Cell { layer, row, column } = board.cell(index);
        whole.index(Cell {
            layer: layer + (whole.layers - layers) / 2,
            row: row + (whole.rows - rows) / 2,
            column: column + (whole.columns - columns) / 2,
        })
    };
    let origins: Vec<usize> = (0..(layers * rows * columns) as usize).map(in_whole).collect();
    board.terrain = origins.iter().map(|&origin| whole.terrain[origin]).collect();

    let piece = |id| {
        let piece = model.piece(id);
        let cells = board.cell_indices().filter(|&cell| piece.only.contains(origins[cell]));
        let only = Area::Part { name: String::new(), cells: cells.collect() };
        Piece { only, addable: geometry.addable.contains(id), ..piece.clone() }
    };
    let placed =
        |cell| Some(Placed { cell: board.cell(cell), piece: geometry.placed(origins[cell])? });
    let constraints = model.constraints.iter().filter(|rule| rule.area == Area::Everywhere);
    Model {
        title: None,
        description: None,
        params: Vec::new(),
        pieces: model.piece_ids().map(piece).collect(),
        placed: board.cell_indices().filter_map(placed).collect(),
        constraints: constraints.cloned().collect(),
        objective: model.objective.clone(),
        board,
        ..*model
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::model;

    #[test]
    fn the_forecast_is_below_the_true_size_and_near_it_where_moves_are_short() {
        let cases = [
            ("board: 40\npieces: [king]", 0.6),
            ("board: 40\npieces: {king: {}, knight: {only: light}}\nmixed: true", 0.4),
            ("board: [3, 400]\npieces: [knight]\nnon_attacking: none\ncover: empty", 0.6),
            ("board: {size: 40, topology: torus}\npieces: [knight]", 0.9),
            ("board: 30\npieces: {queen: 31, blocker: 1}", 0.1),
            ("board: 30\npieces: [rook]\nnon_attacking: none\ncover: all", 0.1),
        ];
        for (yaml, least_share) in cases {
            let model = model(yaml);
            for formulation in [Formulation::Lecture, Formulation::Strong] {
                let (geometry, control) = (Geometry::new(&model), Control::new());
                let forecast = nonzeros(&geometry, formulation, &control).unwrap();
                let actual = build(geometry, formulation, &control).unwrap().ilp.nonzeros();
                let share = forecast as f64 / actual as f64;
                assert!((least_share..=1.0).contains(&share), "{share} in {formulation:?}: {yaml}");
            }
        }
    }
}
