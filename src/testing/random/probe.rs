//! A quick guess at whether a small model leaves a solver anything to do.

use std::collections::BTreeSet;

use super::Dice;
use crate::kernel::check::check;
use crate::kernel::model::{Model, Placed, Placement, Terrain};

const STEPS: usize = 80;

/// Whether a short walk, which never adds a violation, meets valid boards of two values.
pub fn finds_two_values(dice: &mut Dice, model: &Model) -> bool {
    let board = &model.board;
    let mut open: Vec<_> = board.cell_indices().map(|index| board.cell(index)).collect();
    open.retain(|&cell| board.terrain_at(cell) == Terrain::Free && model.placed.at(cell).is_none());
    let types: Vec<_> = model.types_where(|piece| piece.addable).iter().collect();

    let mut values = BTreeSet::new();
    let mut current = model.placed.clone();
    let mut fewest = usize::MAX;
    for _ in 0..STEPS {
        dice.shuffle(&mut open);
        let changed = &open[..open.len().min(dice.within(1..=2) as usize)];
        let kept = current.pieces().iter().copied().filter(|one| !changed.contains(&one.cell));
        let mut next: Vec<Placed> = kept.collect();
        for &cell in changed {
            if dice.chance(60) {
                next.push(Placed::new(cell, dice.pick(&types)));
            }
        }
        let next: Placement = next.into_iter().collect();
        match check(model, &next) {
            Ok(verified) => {
                values.insert(verified.value().clone());
                current = next;
                fewest = 0;
            }
            Err(rejected) if rejected.violations.len() <= fewest => {
                current = next;
                fewest = rejected.violations.len();
            }
            Err(_) => {}
        }
        if values.len() > 1 {
            return true;
        }
    }
    false
}
