//! Whether a cell is attacked, by how many, and how many a piece attacks, as linear expressions.
//! They are right on every board that obeys `non_attacking`.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Builder, Formulation, RowKind, bent, flow};
use crate::kernel::model::{PieceId, PieceSet};
use crate::problem::effort::Attempt;
use crate::problem::geometry::{Riders, Slot, Way, lines};
use crate::problem::ilp::Sum;

/// Among so many ways to one cell, those that another one makes needless are left out.
const MAX_COMPARED: usize = 32;

/// Builds those expressions when first asked, and keeps them. Tables go by `Board::index`.
#[derive(Default)]
pub struct Attacks {
    are_counted: Option<bool>,
    counts_by_flows: Option<bool>,
    ways: Option<Vec<Vec<Sum>>>,
    attackers: FxHashMap<PieceSet, Vec<Vec<Sum>>>,
    targets: FxHashMap<(PieceId, PieceSet), Vec<Vec<Sum>>>,
}

impl Attacks {
    /// Signals of which some are 1 exactly when `cell` is attacked. A piece may set several.
    pub fn ways(&mut self, builder: &mut Builder, cell: usize) -> Attempt<Vec<Sum>> {
        // Where attacks are counted one by one, those signals serve here too.
        let problem = &builder.geometry.problem;
        if *self.are_counted.get_or_insert_with(|| problem.counts_attacks())
            && !self.counts_by_flows(builder)
        {
            return self.attackers(builder, builder.geometry.all_types(), cell);
        }
        let ways = match &mut self.ways {
            Some(ways) => ways,
            unknown => unknown.insert(all_ways(builder)?),
        };
        Ok(ways[cell].clone())
    }

    /// Signals that add up to the number of pieces of `types` that attack `cell`.
    pub fn attackers(
        &mut self,
        builder: &mut Builder,
        types: PieceSet,
        cell: usize,
    ) -> Attempt<Vec<Sum>> {
        if !self.attackers.contains_key(&types) {
            let table = if self.counts_by_flows(builder) {
                attackers_by_flows(builder, types)?
            } else {
                attackers_by_pairs(builder, types)?
            };
            self.attackers.insert(types, table);
        }
        Ok(self.attackers[&types][cell].clone())
    }

    /// Signals that add up to the number of pieces of `types` that `piece` attacks, if it is on `cell`.
    pub fn targets(
        &mut self,
        builder: &mut Builder,
        piece: PieceId,
        types: PieceSet,
        cell: usize,
    ) -> Attempt<Vec<Sum>> {
        if !self.counts_by_flows(builder) {
            let reaches = builder.geometry.reaches(piece, cell);
            let hits = reaches.map(|reach| {
                let there = builder.holds(types, reach.target);
                builder.proceed().map(|()| hit(builder, there, reach.target, &reach.ways))
            });
            return hits.collect();
        }
        let table = match self.targets.entry((piece, types)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(targets_by_flows(builder, piece, types)?),
        };
        Ok(table[cell].clone())
    }

    pub fn has_strong_flows(&mut self, builder: &Builder) -> bool {
        builder.formulation == Formulation::Strong && self.counts_by_flows(builder)
    }

    /// Flows count rightly if each brings at most one attacker, and no two bring the same one.
    /// They pay only if rides can be cut.
    fn counts_by_flows(&mut self, builder: &Builder) -> bool {
        let geometry = builder.geometry;
        *self.counts_by_flows.get_or_insert_with(|| {
            builder.formulation != Formulation::Pairwise
                && geometry.problem.blocking
                && geometry.screened.is_empty()
                && !geometry.has_bent_rides()
                && geometry
                    .in_play
                    .iter()
                    .any(|piece| geometry.shields(piece).meets(geometry.addable))
                && geometry.has_single_ways(builder.control)
        })
    }
}

fn empty_table<T: Clone>(builder: &Builder) -> Vec<Vec<T>> {
    vec![Vec::new(); builder.geometry.problem.board.positions()]
}

/// The signal that `slot` is filled.
pub fn filled(builder: &Builder, slot: Slot) -> Sum {
    builder.holds(PieceSet::of(builder.geometry.piece_of(slot)), builder.geometry.cell_of(slot))
}

/// For each cell, the slots of `types` that leap to it.
fn leapers(builder: &Builder, types: PieceSet) -> Attempt<Vec<Vec<Slot>>> {
    let geometry = builder.geometry;
    let mut table = empty_table(builder);
    for from in geometry.problem.board.cell_indices() {
        builder.proceed()?;
        for slot in geometry.slots(types, from) {
            for (to, _) in geometry.leaps(geometry.piece_of(slot), from) {
                table[to].push(slot);
            }
        }
    }
    Ok(table)
}

/// One signal for each cell that holds some of `slots`, each slot taken once.
fn signals_by_cell(builder: &Builder, mut slots: Vec<Slot>) -> Vec<Sum> {
    slots.sort_unstable();
    slots.dedup();
    let same_cell =
        |&a: &Slot, &b: &Slot| builder.geometry.cell_of(a) == builder.geometry.cell_of(b);
    slots
        .chunk_by(same_cell)
        .map(|slots| slots.iter().map(|&slot| filled(builder, slot)).sum())
        .collect()
}

fn add_flows(builder: &mut Builder, riders: &Riders, table: &mut [Vec<Sum>]) -> Attempt<()> {
    if builder.geometry.bends(riders.step) {
        return bent::add_arrivals(builder, riders, table);
    }
    for line in lines(&builder.geometry.problem.board, riders.step, |_| false) {
        for (&cell, arriving) in line.cells.iter().zip(flow::arrivals(builder, riders, &line)?) {
            table[cell].push(arriving);
        }
    }
    Ok(())
}

/// Rides that nothing added can cut need no variables: the riders' own slots serve.
fn all_ways(builder: &mut Builder) -> Attempt<Vec<Vec<Sum>>> {
    let geometry = builder.geometry;
    let mut slots = leapers(builder, geometry.all_types())?;
    let mut table = empty_table(builder);
    let mut nonzeros = 0;
    for riders in geometry.coverers() {
        if riders.cuts.meets(geometry.addable) {
            add_flows(builder, &riders, &mut table)?;
            continue;
        }
        for from in geometry.problem.board.cell_indices() {
            builder.make_room(nonzeros)?;
            for slot in geometry.slots(riders.types, from) {
                for cell in geometry.ride_until_placed(&riders, geometry.piece_of(slot), from) {
                    slots[cell].push(slot);
                    nonzeros += 1;
                }
            }
        }
    }
    for from in geometry.problem.board.cell_indices() {
        for slot in geometry.slots(geometry.screened, from) {
            for mut reach in geometry.reaches(geometry.piece_of(slot), from) {
                builder.proceed()?;
                reach.ways.retain(|way| way.is_screened);
                let hit = hit(builder, filled(builder, slot), reach.target, &reach.ways);
                if !hit.is(0) {
                    table[reach.target].push(hit);
                }
            }
        }
    }
    for (signals, slots) in table.iter_mut().zip(slots) {
        builder.proceed()?;
        signals.extend(signals_by_cell(builder, slots));
    }
    Ok(table)
}

fn attackers_by_flows(builder: &mut Builder, types: PieceSet) -> Attempt<Vec<Vec<Sum>>> {
    let geometry = builder.geometry;
    let leapers = leapers(builder, types)?.into_iter();
    let mut table: Vec<Vec<Sum>> = leapers.map(|slots| signals_by_cell(builder, slots)).collect();
    for group in geometry.group_rides(|_, _| (PieceSet::EMPTY, PieceSet::EMPTY)) {
        let types = group.types & types;
        add_flows(builder, &Riders { types, cuts: geometry.in_play - types, ..group }, &mut table)?;
    }
    Ok(table)
}

/// A piece attacks the first one along its ride, which is the one whose flow arrives from there.
fn targets_by_flows(
    builder: &mut Builder,
    piece: PieceId,
    types: PieceSet,
) -> Attempt<Vec<Vec<Sum>>> {
    let geometry = builder.geometry;
    let mut table = empty_table(builder);
    for from in geometry.problem.board.cell_indices() {
        table[from].extend(geometry.leaps(piece, from).map(|(to, _)| builder.holds(types, to)));
    }
    let range = geometry.problem.piece(piece).range;
    let cuts = geometry.in_play - types;
    for &step in &geometry.problem.piece(piece).rides {
        let looking_back = Riders { types, step: -step, range, victims: PieceSet::EMPTY, cuts };
        add_flows(builder, &looking_back, &mut table)?;
    }
    Ok(table)
}

fn attackers_by_pairs(builder: &mut Builder, types: PieceSet) -> Attempt<Vec<Vec<Sum>>> {
    let geometry = builder.geometry;
    let mut table = empty_table(builder);
    let mut nonzeros = 0;
    for from in geometry.problem.board.cell_indices() {
        builder.make_room(nonzeros)?;
        for slot in geometry.slots(types, from) {
            let piece = geometry.piece_of(slot);
            for reach in geometry.reaches(piece, from) {
                builder.make_room(nonzeros)?;
                let there = filled(builder, slot);
                table[reach.target].push(hit(builder, there, reach.target, &reach.ways));
                nonzeros += 1;
            }
        }
    }
    Ok(table)
}

/// The signals that are all 1 exactly when `way` is open.
pub fn openings(builder: &Builder, way: &Way) -> Vec<Sum> {
    let screen = way.screen.map(|cell| builder.holds(builder.geometry.all_types(), cell));
    way.clear.iter().map(|&cell| !builder.holds(way.stoppers, cell)).chain(screen).collect()
}

/// The signal that `given` is 1, and one of `ways` is open.
pub fn hit(builder: &mut Builder, given: Sum, target: usize, ways: &[Way]) -> Sum {
    let is_needless = |place: usize| {
        let mut others = ways.iter().enumerate().filter(|&(other, _)| other != place);
        others.any(|(other, way)| {
            way.asks_no_more(&ways[place]) && (other < place || !ways[place].asks_no_more(way))
        })
    };
    let needed = (0..ways.len()).filter(|&place| ways.len() > MAX_COMPARED || !is_needless(place));
    let by_each_way = needed.map(|place| {
        let way = &ways[place];
        let signals = openings(builder, way).into_iter().chain([given.clone()]).collect();
        builder.all(RowKind::Hit, Some(target), signals)
    });
    let by_each_way = by_each_way.collect();
    builder.any(RowKind::Hit, Some(target), by_each_way)
}
