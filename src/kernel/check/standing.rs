//! What every model asks of a board, whatever its rules.

use super::{Position, Violation, Violations};
use crate::kernel::model::{Model, Placement, Terrain};

/// Each piece is alone on a free cell, the placed ones are there, and only listed types are added.
pub fn judge(
    model: &Model,
    placement: &Placement,
    position: &Position,
    violations: &mut Violations,
) {
    for &placed in placement.pieces() {
        let terrain = model.board.terrain_at(placed.cell);
        if terrain != Terrain::Free {
            violations.add(Violation::NotFree { placed, terrain });
        }
        if !model.piece(placed.piece).addable && model.placed.at(placed.cell) != Some(placed.piece)
        {
            violations.add(Violation::Added { placed });
        }
    }
    for pair in placement.pieces().windows(2) {
        if pair[0].cell == pair[1].cell {
            violations.add(Violation::SharedCell { first: pair[0], second: pair[1] });
        }
    }
    for &placed in model.placed.pieces() {
        if position.occupant(model.board.index(placed.cell)) != Some(placed.piece) {
            violations.add(Violation::Missing { placed });
        }
    }
}
