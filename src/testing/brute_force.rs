//! Answers found by handing every placement to the checker.

use crate::kernel::check::{Verified, check};
use crate::kernel::model::{Cell, Model, Number, Placed, Sense, Terrain};

/// Every valid placement, in rising order.
pub fn valid_placements(model: &Model) -> Vec<Verified> {
    let cells = model.board.cell_indices().map(|index| model.board.cell(index));
    let open: Vec<Cell> = cells
        .filter(|&cell| model.board.terrain_at(cell) == Terrain::Free)
        .filter(|&cell| model.placed.at(cell).is_none())
        .collect();
    let mut valid = Vec::new();
    fill(model, &open, &mut model.placed.pieces().to_vec(), &mut valid);
    valid.sort_by(|one, other| one.placement().cmp(other.placement()));
    valid
}

/// The best value of any valid placement, or `None` if the model is infeasible.
pub fn optimum(model: &Model) -> Option<Number> {
    optima(model).into_iter().next()
}

/// The best values by all objectives in order; none if the model is infeasible.
pub fn optima(model: &Model) -> Vec<Number> {
    let rank = |board: &Verified| -> Vec<Number> {
        let pairs = model.all_objectives().zip(board.values());
        pairs
            .map(|(one, value)| if one.sense == Sense::Maximize { value.clone() } else { -value })
            .collect()
    };
    let best = valid_placements(model).into_iter().max_by_key(rank);
    best.map(|board| board.values().to_vec()).unwrap_or_default()
}

/// Tries nothing, then each listed type, on each of the `open` cells.
fn fill(model: &Model, open: &[Cell], standing: &mut Vec<Placed>, valid: &mut Vec<Verified>) {
    let Some((&cell, rest)) = open.split_first() else {
        valid.extend(check(model, &standing.iter().copied().collect()));
        return;
    };
    fill(model, rest, standing, valid);
    for piece in model.types_where(|piece| piece.addable).iter() {
        standing.push(Placed::new(cell, piece));
        fill(model, rest, standing, valid);
        standing.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::model::whole;
    use crate::testing::model;

    #[test]
    fn every_placement_is_tried_once() {
        let model = model("board: [2, 3]\npieces: [rook, king]\nnon_attacking: none");
        let mut valid = valid_placements(&model);
        valid.dedup();
        assert_eq!(valid.len(), 3_usize.pow(6));
    }

    #[test]
    fn rooks_match_their_polynomial() {
        // k rooks stand on 3x3 in C(3, k)^2 k! ways.
        let model = model("board: 3\npieces: [rook]");
        assert_eq!(valid_placements(&model).len(), 1 + 9 + 18 + 6);
        assert_eq!(optimum(&model), Some(whole(3)));
    }

    #[test]
    fn the_optimum_follows_the_sense_and_may_not_exist() {
        let queens = "board: 3\npieces: [queen]\n";
        let covering = model(&format!("{queens}cover: empty\nminimize: pieces"));
        assert_eq!(optimum(&covering), Some(whole(1)));
        assert_eq!(optimum(&model(&format!("{queens}require: [queen = 3]"))), None);
    }
}
