//! Smaller models that have some of a model's boards, or some of its cells.

use super::Geometry;
use crate::model::{
    Area, Constraint, Linear, Model, Origin, PieceId, Placed, Placement, Relation, Term, Terrain,
    whole,
};

/// The model whose boards also hold `more`, and add a piece only where `may_add` says.
pub fn with_choices(
    geometry: &Geometry,
    more: impl IntoIterator<Item = Placed>,
    may_add: impl Fn(PieceId, usize) -> bool,
) -> Model {
    let mut model = geometry.model.clone();
    let (more, board): (Placement, _) = (more.into_iter().collect(), &geometry.model.board);
    let all: Placement = model.placed.pieces().iter().chain(more.pieces()).copied().collect();
    let mut placed = vec![None; board.positions()];
    all.pieces().iter().for_each(|one| placed[board.index(one.cell)] = Some(one.piece));
    if model.has_minimal_cover() {
        // As placed pieces they would be excused from being needed.
        model.constraints.extend(more.pieces().iter().map(|one| Constraint {
            sum: Linear::term_minus(Term::Count(one.piece), whole(1)),
            relation: Relation::Equal,
            area: Area::Part { name: board.name(one.cell), cells: [board.index(one.cell)].into() },
            origin: Origin::Require,
            text: format!("{} = 1", geometry.model.piece(one.piece).name),
        }));
    } else {
        model.placed = all;
    }
    for id in model.piece_ids() {
        let only = &model.piece(id).only;
        let may_stand =
            |&cell: &usize| placed[cell].map_or_else(|| may_add(id, cell), |own| own == id);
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
pub fn walled_in(entire: &Model, inside: impl Fn(usize) -> bool) -> Model {
    let mut model = entire.clone();
    entire
        .board
        .cell_indices()
        .filter(|&cell| !inside(cell))
        .for_each(|cell| model.board.terrain[cell] = Terrain::Wall);
    model.placed = entire
        .placed
        .pieces()
        .iter()
        .copied()
        .filter(|one| inside(entire.board.index(one.cell)))
        .collect();
    model.constraints.retain(|one| one.area.cells(&entire.board).into_iter().any(&inside));
    let scopes = model.objective.sum.scoped.iter_mut().map(|one| &mut one.area);
    for area in model.pieces.iter_mut().map(|piece| &mut piece.only).chain(scopes) {
        if let Area::Part { cells, .. } = area {
            *cells = cells.iter().copied().filter(|&cell| inside(cell)).collect();
        }
    }
    model
}
