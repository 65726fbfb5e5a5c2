//! Whether a map of the board keeps what attacks what.

use std::collections::{BTreeMap, BTreeSet};

use super::{MAX_TERMS, Symmetry};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::geometry::rays::Reach;
use crate::model::{PieceId, Step};

/// Whether each piece attacks the images of the cells that it attacked, past the images of the same
/// cells. Steps that are spelled differently can do that, where they wrap or never land.
pub fn keeps_attacks(geometry: &Geometry, symmetry: &Symmetry, control: &Control) -> Result<bool> {
    let (model, board) = (&geometry.model, &geometry.model.board);
    let keeps =
        |steps: &[Step]| steps.iter().all(|&by| steps.contains(&symmetry.isometry.apply(by)));
    let in_doubt = model.types_where(|piece| !(keeps(&piece.leaps) && keeps(&piece.rides)));
    let image = |cell| symmetry.cell(board, cell);
    for from in board.cell_indices().filter(|&cell| geometry.types(cell).meets(in_doubt)) {
        control.proceed()?;
        for piece in (geometry.types(from) & in_doubt).iter() {
            let moved = attacks(geometry, piece, from, image);
            if moved.is_none() || moved != attacks(geometry, piece, image(from), |cell| cell) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Each cell that `piece` attacks from `from`, with the least sets of cells that must hold no
/// shield for that, all of them `moved`. `None` if those sets are too large to compare.
fn attacks(
    geometry: &Geometry,
    piece: PieceId,
    from: usize,
    moved: impl Fn(usize) -> usize,
) -> Option<BTreeMap<usize, BTreeSet<BTreeSet<usize>>>> {
    let mut room = MAX_TERMS;
    let least_ways = |reach: Reach| {
        room = room.checked_sub(reach.ways.iter().map(Vec::len).sum())?;
        let ways = reach.ways.iter().map(|way| way.iter().map(|&cell| moved(cell)).collect());
        let ways: BTreeSet<BTreeSet<usize>> = ways.collect();
        let is_least = |way: &&BTreeSet<usize>| {
            ways.iter().all(|other| other == *way || !other.is_subset(way))
        };
        Some((moved(reach.target), ways.iter().filter(is_least).cloned().collect()))
    };
    geometry.reaches(piece, from).map(least_ways).collect()
}
