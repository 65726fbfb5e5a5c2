//! A cover that fails without any one of its added pieces.

use std::collections::BTreeSet;

use super::attacks::{filled, hit};
use super::cover::exempting;
use super::{Attacks, Builder, Kind};
use crate::effort::Attempt;
use crate::geometry::{Slot, Way};
use crate::ilp::Sum;
use crate::model::{Cover, CoverCells};

pub fn rows(builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
    let geometry = builder.geometry;
    let Some(cover) = geometry.model.cover.filter(|cover| cover.minimal) else { return Ok(()) };
    let is_plain = cover.limits.min == 1 && cover.limits.max.is_none();
    match is_plain && geometry.screened.is_empty() && geometry.are_uncut(&geometry.coverers()) {
        true => by_private_cells(builder, attacks, cover),
        false => by_removal(builder, cover),
    }
}

/// Where each piece covers fixed cells, it is needed exactly if it alone covers one of them:
/// `x[piece] <= sum of (1 - [two cover c]) over its cells c`.
fn by_private_cells(builder: &mut Builder, attacks: &mut Attacks, cover: Cover) -> Attempt<()> {
    let (geometry, coverers) = (builder.geometry, builder.geometry.coverers());
    let mut is_private = vec![Sum::default(); geometry.model.board.positions()];
    for cell in geometry.model.board.cell_indices() {
        builder.proceed()?;
        let mut signals = attacks.ways(builder, cell)?;
        signals.push(builder.holds(exempting(geometry, cover), cell));
        is_private[cell] = !builder.several(cell, 2, signals);
    }
    for from in geometry.model.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none())
    {
        for slot in geometry.slots(geometry.addable - geometry.blockers, from) {
            builder.proceed()?;
            let own = (cover.cells == CoverCells::Empty).then_some(from);
            let cells: BTreeSet<usize> = geometry.attacked_by(slot, &coverers).chain(own).collect();
            let private: Sum = cells.into_iter().map(|cell| is_private[cell].clone()).sum();
            builder.subject = from;
            builder.at_least(Kind::Minimal, private - Sum::of([slot]), 0);
        }
    }
    Ok(())
}

/// In general the attacks are worked out again, for each cell in turn as if it were empty:
/// `pieces on the cell <= sum of [the cover of c then fails] over the cells c`.
fn by_removal(builder: &mut Builder, cover: Cover) -> Attempt<()> {
    let (geometry, model) = (builder.geometry, &builder.geometry.model);
    let stoppers = if model.blocking { geometry.all_types() } else { geometry.blockers };
    let mut arriving: Vec<Vec<(Slot, Vec<Way>)>> = vec![Vec::new(); model.board.positions()];
    // For each cell, those whose attackers may change once it is emptied.
    let mut affected = vec![BTreeSet::new(); model.board.positions()];
    let mut size = 0;
    for slot in 0..geometry.slot_count() as Slot {
        let from = geometry.cell_of(slot);
        for reach in geometry.reaches_past(geometry.piece_of(slot), from, stoppers) {
            let passed = reach.ways.iter().flat_map(|way| way.clear.iter().chain(&way.screen));
            for &cell in passed.chain([&from]) {
                affected[cell].insert(reach.target);
                size += 3;
            }
            builder.make_room(size)?;
            arriving[reach.target].push((slot, reach.ways));
        }
    }
    for emptied in model.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none()) {
        let there = builder.holds(geometry.addable - geometry.blockers, emptied);
        let mut failing = Sum::default();
        affected[emptied].insert(emptied);
        for &cell in affected[emptied].iter().filter(|_| !there.is(0)) {
            let mut attackers = Vec::new();
            for (slot, ways) in
                arriving[cell].iter().filter(|one| geometry.cell_of(one.0) != emptied)
            {
                builder.proceed()?;
                let mut ways = ways.clone();
                ways.retain(|way| way.screen != Some(emptied));
                ways.iter_mut().for_each(|way| way.clear.retain(|&passed| passed != emptied));
                attackers.push(hit(builder, filled(builder, *slot), cell, &ways));
            }
            let too_few = !builder.several(cell, cover.limits.min as usize, attackers.clone());
            let too_many =
                cover.limits.max.map(|max| builder.several(cell, max as usize + 1, attackers));
            let mut signals = vec![too_few + too_many.unwrap_or_default()];
            signals.extend(
                (cell != emptied).then(|| !builder.holds(exempting(geometry, cover), cell)),
            );
            failing = failing + builder.all(Kind::Failing, Some(cell), signals);
        }
        builder.subject = emptied;
        builder.at_least(Kind::Minimal, failing - there, 0);
    }
    Ok(())
}
