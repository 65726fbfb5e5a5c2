//! A first board with no tables and no search, for boards of any size. It goes over the cells once for
//! each type, and adds a piece wherever that breaks no rule that it knows. The checker has the last word.

use crate::check::check;
use crate::effort::Effort;
use crate::error::Result;
use crate::geometry::{Geometry, Slot, placed_count, span_of};
use crate::model::{CoverCells, PieceId, PieceSet, Term};
use crate::portfolio::{Gives, Listing, Task};
use crate::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "greedy",
    title: "greedy board",
    suits: "conflicts, cover and counts of types, on boards of any size",
    gives: Gives::Boards,
    start,
    share: |_| 4.0,
    ..Listing::PLAIN
};

const WORK_PER_SLOT: u64 = 300;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    restarting(move |effort| {
        effort.afford(WORK_PER_SLOT * geometry.slot_count() as u64)?;
        let filled = fill(geometry, &task.instance.objective.slot_scores(geometry), effort)?;
        let board = check(&geometry.model, &geometry.placement(filled)).ok();
        Ok(board.into_iter().try_for_each(|board| task.ledger.record(board))?)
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
        let (geometry, piece) = (self.geometry, self.geometry.piece_of(slot));
        let (victims, label) =
            (geometry.victims(piece), geometry.orbit_label(geometry.cell_of(slot)));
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
        let (geometry, before) = (self.geometry, self.filled.len());
        if self.holds[geometry.cell_of(slot)].is_empty() {
            geometry.slot_orbit(slot).try_for_each(|slot| self.add_one(slot, effort))?;
        }
        Ok((self.filled.len() - before) as i64)
    }

    fn add_one(&mut self, slot: Slot, effort: &mut Effort) -> Result<()> {
        let geometry = self.geometry;
        let (piece, cell) = (geometry.piece_of(slot), geometry.cell_of(slot));
        geometry
            .conflicts_of(slot, usize::MAX)
            .into_iter()
            .chain([slot])
            .for_each(|other| self.is_closed[other as usize] = true);
        for to in geometry.targets(piece, cell) {
            self.threatened[to] = self.threatened[to] | geometry.victims(piece);
            self.is_covered[to] = true;
            effort.charge(60)?;
        }
        self.is_covered[cell] |=
            geometry.model.cover.is_some_and(|cover| cover.cells == CoverCells::Empty);
        self.holds[cell] = PieceSet::of(piece);
        self.filled.push(slot);
        Ok(())
    }
}

fn fill(geometry: &Geometry, scores: &[i64], effort: &mut Effort) -> Result<Vec<Slot>> {
    let (model, positions) = (&geometry.model, geometry.model.board.positions());
    let mut board = Board {
        geometry,
        filled: Vec::new(),
        is_closed: vec![false; geometry.slot_count()],
        threatened: vec![PieceSet::EMPTY; positions],
        is_covered: vec![model.cover.is_none(); positions],
        holds: vec![PieceSet::EMPTY; positions],
    };
    geometry
        .placed_slots()
        .into_iter()
        .flatten()
        .try_for_each(|slot| board.add(slot, effort).map(drop))?;

    // The strong types get the pieces that they must have, and the weak ones then get all that fit.
    let mut types: Vec<PieceId> = geometry.addable.iter().collect();
    types.sort_by_key(|&id| (model.piece(id).rides.len(), model.piece(id).leaps.len()));
    let spare = span_of(model, Term::Types).min.unwrap_or(0).clamp(0, types.len() as i64) as usize;
    let mut counts: Vec<i64> =
        model.piece_ids().map(|id| placed_count(model, PieceSet::of(id))).collect();
    let needed = types.iter().enumerate().rev().map(|(place, &id)| {
        (id, span_of(model, Term::Count(id)).min.unwrap_or(0).max(i64::from(place < spare)), true)
    });
    let wanted = types
        .iter()
        .map(|&id| (id, span_of(model, Term::Count(id)).max.unwrap_or(i64::MAX), false));
    for (piece, most, is_needed) in needed.chain(wanted) {
        for cell in model.board.cell_indices() {
            effort.charge(20)?;
            let count = &mut counts[piece.index()];
            if *count >= most {
                break;
            }
            let gains =
                |&slot: &Slot| is_needed || scores[slot as usize] > 0 && !model.has_minimal_cover();
            let own = geometry.slot(piece, cell).filter(gains).filter(|&slot| board.admits(slot));
            // Most moves are mutual, so a cell is covered from those that it would attack.
            let covering = || {
                let is_spared = model.cover.is_some_and(|cover| cover.cells == CoverCells::Empty);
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
