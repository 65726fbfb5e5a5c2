//! Smaller models that have some of a model's boards, or some of its cells.

use super::Geometry;
use crate::model::{Area, Model, PieceId, Placed, Terrain};

/// The model whose boards also hold `more`, and add a piece only where `may_add` says.
pub fn with_choices(
    geometry: &Geometry,
    more: impl IntoIterator<Item = Placed>,
    may_add: impl Fn(PieceId, usize) -> bool,
) -> Model {
    let mut model = geometry.model.clone();
    model.placed = model.placed.pieces().iter().copied().chain(more).collect();
    let mut placed = vec![None; model.board.positions()];
    model
        .placed
        .pieces()
        .iter()
        .for_each(|one| placed[model.board.index(one.cell)] = Some(one.piece));
    for id in model.piece_ids() {
        let only = &model.piece(id).only;
        let may_stand = |&cell: &usize| placed[cell] == Some(id) || may_add(id, cell);
        let cells = only.cells(&model.board);
        if !cells.iter().all(may_stand) {
            let cells = cells.into_iter().filter(may_stand).collect();
            model.pieces[id.index()].only = Area::Part { name: String::new(), cells };
        }
    }
    model
}

/// The model with walls on all cells but those that are `inside`. It keeps the constraints whose
/// area has a cell inside, so none may have cells on both sides.
pub fn walled_in(whole: &Model, inside: impl Fn(usize) -> bool) -> Model {
    let mut model = whole.clone();
    whole
        .board
        .cell_indices()
        .filter(|&cell| !inside(cell))
        .for_each(|cell| model.board.terrain[cell] = Terrain::Wall);
    model.placed = whole
        .placed
        .pieces()
        .iter()
        .copied()
        .filter(|one| inside(whole.board.index(one.cell)))
        .collect();
    model.constraints.retain(|one| one.area.cells(&whole.board).into_iter().any(&inside));
    for piece in &mut model.pieces {
        if let Area::Part { cells, .. } = &mut piece.only {
            *cells = cells.iter().copied().filter(|&cell| inside(cell)).collect();
        }
    }
    model
}
