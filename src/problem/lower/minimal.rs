//! `minimal` as logic: each added piece implies that the cover fails somewhere without it.

use std::collections::BTreeSet;

use crate::kernel::check::Position;
use crate::kernel::rules::minimal::Minimal;
use crate::problem::Problem;
use crate::problem::compile::{Attacks, Builder, RowKind, filled, hit};
use crate::problem::constraint::{Cover, Gates};
use crate::problem::effort::Attempt;
use crate::problem::geometry::{Geometry, Slot, Way};
use crate::problem::ilp::Sum;

#[derive(Debug)]
pub struct NeededPieces {
    pub rule: Minimal,
    pub cover: Cover,
}

impl Gates for NeededPieces {
    fn demand(&self) -> &'static str {
        "the cover must be minimal"
    }

    fn holds(&self, problem: &Problem, position: &Position) -> bool {
        self.rule.spare_pieces(position, &problem.placed).is_empty()
    }

    fn write(&self, builder: &mut Builder, attacks: &mut Attacks) -> Attempt<()> {
        let geometry = builder.geometry;
        let covers_fixed_cells =
            geometry.screened.is_empty() && geometry.are_uncut(&geometry.coverers());
        if self.cover.is_plain() && covers_fixed_cells {
            by_private_cells(builder, attacks, &self.cover)
        } else {
            by_removal(builder, &self.cover)
        }
    }
}

/// The cells to which a piece may be added.
fn open_cells(geometry: &Geometry) -> impl Iterator<Item = usize> {
    geometry.problem.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none())
}

/// Where each piece covers fixed cells, it is needed exactly if it alone covers one of them:
/// `x[piece] <= sum of (1 - [two cover c]) over its cells c`.
fn by_private_cells(builder: &mut Builder, attacks: &mut Attacks, cover: &Cover) -> Attempt<()> {
    let geometry = builder.geometry;
    let board = &geometry.problem.board;
    let mut is_private = vec![Sum::default(); board.positions()];
    for cell in board.cell_indices() {
        builder.proceed()?;
        let mut signals = attacks.ways(builder, cell)?;
        signals.push(builder.holds(cover.exempting, cell));
        is_private[cell] = !builder.several(cell, 2, signals);
    }
    let coverers = geometry.coverers();
    for from in open_cells(geometry) {
        for slot in geometry.slots(geometry.addable - geometry.blockers, from) {
            builder.proceed()?;
            let mut cells: BTreeSet<usize> = geometry.attacked_by(slot, &coverers).collect();
            if cover.exempting.contains(geometry.piece_of(slot)) {
                cells.insert(from);
            }
            let private: Sum = cells.into_iter().map(|cell| is_private[cell].clone()).sum();
            builder.subject = from;
            builder.at_least(RowKind::Minimal, private - Sum::of([slot]), 0);
        }
    }
    Ok(())
}

/// The slots that may attack one cell, each with its ways there.
type Arrivals = Vec<(Slot, Vec<Way>)>;

/// In general the attacks are worked out again, for each cell in turn as if it were empty:
/// `pieces on the cell <= sum of [the cover of c then fails] over the cells c`.
fn by_removal(builder: &mut Builder, cover: &Cover) -> Attempt<()> {
    let geometry = builder.geometry;
    let problem = &geometry.problem;
    let stoppers = if problem.blocking { geometry.all_types() } else { geometry.blockers };
    let mut arrivals: Vec<Arrivals> = vec![Vec::new(); problem.board.positions()];
    // For each cell, those whose attackers may change once it is emptied.
    let mut affected = vec![BTreeSet::new(); problem.board.positions()];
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
            arrivals[reach.target].push((slot, reach.ways));
        }
    }
    for emptied in open_cells(geometry) {
        let is_there = builder.holds(geometry.addable - geometry.blockers, emptied);
        if is_there.is(0) {
            continue;
        }
        affected[emptied].insert(emptied);
        let mut failures = Sum::default();
        for &cell in &affected[emptied] {
            failures = failures + failure(builder, cover, cell, &arrivals[cell], emptied)?;
        }
        builder.subject = emptied;
        builder.at_least(RowKind::Minimal, failures - is_there, 0);
    }
    Ok(())
}

/// The signal that the cover of `cell` fails once another is `emptied`.
fn failure(
    builder: &mut Builder,
    cover: &Cover,
    cell: usize,
    arrivals: &Arrivals,
    emptied: usize,
) -> Attempt<Sum> {
    let mut attackers = Vec::new();
    for (slot, ways) in arrivals {
        if builder.geometry.cell_of(*slot) == emptied {
            continue;
        }
        builder.proceed()?;
        let mut ways = ways.clone();
        ways.retain(|way| way.screen != Some(emptied));
        for way in &mut ways {
            way.clear.retain(|&passed| passed != emptied);
        }
        attackers.push(hit(builder, filled(builder, *slot), cell, &ways));
    }
    let mut is_beyond_limits = !builder.several(cell, cover.limits.min as usize, attackers.clone());
    if let Some(max) = cover.limits.max {
        is_beyond_limits = is_beyond_limits + builder.several(cell, max as usize + 1, attackers);
    }
    let mut signals = vec![is_beyond_limits];
    if cell != emptied {
        signals.push(!builder.holds(cover.exempting, cell));
    }
    Ok(builder.all(RowKind::Failing, Some(cell), signals))
}
