//! A first board with no tables and no search, for boards of any size. It goes over the cells once for
//! each type, and adds a piece wherever that breaks no rule that it knows. The checker has the last word.

use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::kernel::error::Result;
use crate::kernel::model::{PieceId, PieceSet};
use crate::problem::effort::Effort;
use crate::problem::geometry::{Geometry, Slot};
use crate::run::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "greedy",
    title: "greedy board",
    suits: "conflicts, cover and counts of types, on boards of any size",
    gives: Gives::Boards,
    start,
    weight: |_| 4.0,
    smallest: Scale::Part,
    ..Listing::PLAIN
};

pub const WORK_PER_SLOT: u64 = 300;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    restarting(move |effort| {
        effort.afford(WORK_PER_SLOT * geometry.slot_count() as u64)?;
        let scores = task.instance.objective.tally.slot_scores(geometry);
        let filled = fill(geometry, &scores, geometry.problem.board.cell_indices(), effort)?;
        Ok(task.propose(filled)?)
    })
}

struct Board<'a> {
    geometry: &'a Geometry,
    filled: Vec<Slot>,
    is_closed: Vec<bool>,
    /// For each cell, the types that a piece would attack there if nothing were in the way.
    threatened: Vec<PieceSet>,
    is_covered: Vec<bool>,
    holds: Vec<PieceSet>,
}

impl Board<'_> {
    /// Whether the whole orbit of `slot` may be added.
    fn admits(&self, slot: Slot) -> bool {
        let geometry = self.geometry;
        let piece = self.geometry.piece_of(slot);
        let victims = geometry.victims(piece);
        let label = geometry.orbit_label(geometry.cell_of(slot));
        let is_victim = |to: usize| {
            self.holds[to].meets(victims)
                || victims.contains(piece) && geometry.orbit_label(to) == label
        };
        geometry.slot_orbit(slot).all(|slot| {
            let cell = geometry.cell_of(slot);
            !self.is_closed[slot as usize]
                && !self.threatened[cell].contains(piece)
                && (victims.is_empty() || !geometry.targets(piece, cell).any(is_victim))
        })
    }

    /// Adds the orbit of `slot`, and tells how many pieces that makes more.
    fn add(&mut self, slot: Slot, effort: &mut Effort) -> Result<i64> {
        let geometry = self.geometry;
        let before = self.filled.len();
        if self.holds[geometry.cell_of(slot)].is_empty() {
            for slot in geometry.slot_orbit(slot) {
                self.add_one(slot, effort)?;
            }
        }
        Ok((self.filled.len() - before) as i64)
    }

    fn add_one(&mut self, slot: Slot, effort: &mut Effort) -> Result<()> {
        let geometry = self.geometry;
        let piece = geometry.piece_of(slot);
        let cell = geometry.cell_of(slot);
        for other in geometry.conflicts_of(slot, usize::MAX).into_iter().chain([slot]) {
            self.is_closed[other as usize] = true;
        }
        for to in geometry.targets(piece, cell) {
            self.threatened[to] = self.threatened[to] | geometry.victims(piece);
            self.is_covered[to] = true;
            effort.charge(60)?;
        }
        self.is_covered[cell] |= covers_own_cell(geometry, piece);
        self.holds[cell] = PieceSet::of(piece);
        self.filled.push(slot);
        Ok(())
    }
}

fn covers_own_cell(geometry: &Geometry, piece: PieceId) -> bool {
    geometry.problem.cover().is_some_and(|cover| cover.exempting.contains(piece))
}

/// It goes over the `cells` in their order.
pub fn fill(
    geometry: &Geometry,
    scores: &[i64],
    cells: impl Iterator<Item = usize> + Clone,
    effort: &mut Effort,
) -> Result<Vec<Slot>> {
    let problem = &geometry.problem;
    let positions = geometry.problem.board.positions();
    let mut board = Board {
        geometry,
        filled: Vec::new(),
        is_closed: vec![false; geometry.slot_count()],
        threatened: vec![PieceSet::EMPTY; positions],
        is_covered: vec![problem.cover().is_none(); positions],
        holds: vec![PieceSet::EMPTY; positions],
    };
    for slot in geometry.placed_slots().into_iter().flatten() {
        board.add(slot, effort).map(drop)?;
    }

    // The strong types get the pieces that they must have, and the weak ones then get all that fit.
    let mut types: Vec<PieceId> = geometry.addable.iter().collect();
    types.sort_by_key(|&id| (problem.piece(id).rides.len(), problem.piece(id).leaps.len()));
    let spare = problem.types_span().min.unwrap_or(0).clamp(0, types.len() as i64) as usize;
    let mut counts: Vec<i64> =
        problem.piece_ids().map(|id| problem.placed.count_of(PieceSet::of(id))).collect();
    let needed = types.iter().enumerate().rev().map(|(place, &id)| {
        (id, problem.count_span(id).min.unwrap_or(0).max(i64::from(place < spare)), true)
    });
    let wanted =
        types.iter().map(|&id| (id, problem.count_span(id).max.unwrap_or(i64::MAX), false));
    for (piece, most, is_needed) in needed.chain(wanted) {
        for cell in cells.clone() {
            effort.charge(20)?;
            let count = &mut counts[piece.index()];
            if *count >= most {
                break;
            }
            let gains =
                |&slot: &Slot| is_needed || scores[slot as usize] > 0 && !problem.has_logic();
            let own = geometry.slot(piece, cell).filter(gains).filter(|&slot| board.admits(slot));
            // Most moves are mutual, so a cell is covered from those that it would attack.
            let covering = || {
                let is_spared = covers_own_cell(geometry, piece);
                let sources =
                    is_spared.then_some(cell).into_iter().chain(geometry.targets(piece, cell));
                sources
                    .filter_map(|from| geometry.slot(piece, from))
                    .find(|&slot| board.admits(slot))
            };
            if let Some(slot) = own.or_else(|| (!board.is_covered[cell]).then(covering).flatten()) {
                *count += board.add(slot, effort)?;
            }
        }
    }
    Ok(board.filled)
}
