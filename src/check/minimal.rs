//! The pieces that a cover can do without.

use std::collections::BTreeMap;

use super::position::{Position, reached_cells};
use super::rules::{cover, needs_cover};
use super::violation::Violation;
use crate::model::{Cell, Model, Placed};

/// Each added piece, blockers aside, that can be taken away with the cover still holding.
/// A cover that fails as it is has its own violations.
pub fn spare_pieces(model: &Model, position: &Position) -> Vec<Violation> {
    let rule = model.cover.filter(|&rule| rule.minimal);
    let Some(rule) = rule.filter(|&rule| cover(model, position, rule).next().is_none()) else {
        return Vec::new();
    };
    // Taking a piece away changes its own attacks, and those of the pieces whose moves meet it.
    let mut watchers: BTreeMap<usize, Vec<Placed>> = BTreeMap::new();
    for &attacker in &position.pieces {
        let watched = |index| {
            position.occupant(index).inspect(|_| watchers.entry(index).or_default().push(attacker))
        };
        reached_cells(model, watched, attacker);
    }

    let is_spare = |&&placed: &&Placed| {
        let gone = model.board.index(placed.cell);
        let occupant_after = |index| position.occupant(index).filter(|_| index != gone);
        let mut changes = BTreeMap::from([(gone, 0)]);
        let mut count = |mut cells: Vec<Cell>, by: isize| {
            cells.sort_unstable();
            cells.dedup();
            cells.iter().for_each(|&to| *changes.entry(model.board.index(to)).or_default() += by);
        };
        count(reached_cells(model, |index| position.occupant(index), placed), -1);
        let mut others = watchers.get(&gone).cloned().unwrap_or_default();
        others.dedup();
        for other in others.into_iter().filter(|&other| other != placed) {
            count(reached_cells(model, |index| position.occupant(index), other), -1);
            count(reached_cells(model, occupant_after, other), 1);
        }
        changes.into_iter().all(|(index, by)| {
            !needs_cover(model, rule, occupant_after(index))
                || rule.limits.allows(position.attackers(index).saturating_add_signed(by))
        })
    };
    let is_added = |placed: &&Placed| {
        !model.piece(placed.piece).blocker && model.placed.at(placed.cell) != Some(placed.piece)
    };
    let spare = position.pieces.iter().filter(is_added).filter(is_spare);
    spare.map(|&placed| Violation::Spare { placed }).collect()
}
