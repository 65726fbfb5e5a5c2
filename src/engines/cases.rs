//! A split at the root, by where a piece stands that the board can hardly do without. One slot of each
//! orbit is enough, and with it placed, each case is a model of its own that the whole team solves.
//!
//! A last case has none of those slots, so the split is sound whichever they are.

use std::collections::BTreeSet;

use super::inner;
use crate::effort::{Effort, Halt, require};
use crate::error::Result;
use crate::geometry::restrict::with_choices;
use crate::geometry::{Geometry, Slot, placed_count, placed_types, span_of};
use crate::model::{PieceId, PieceSet, Term};
use crate::portfolio::ledger::Numbered;
use crate::portfolio::{Division, Gives, Ledger, Listing, Task, subproblems};
use crate::schedule::Started;

pub const LISTING: Listing = Listing {
    name: "cases",
    title: "root cases",
    suits: "several types of which some must be there, and boards whose cells are all alike",
    gives: Gives::BoardsAndBounds,
    start,
    share: |task| if needed_types(&task.instance.geometry).is_some() { 3.0 } else { 0.25 },
    ..Listing::PLAIN
};

const MAX_SLOTS: usize = 4_096;
/// With no type that must be there, the split pays only if it has so few cases.
const FEW_ORBITS: usize = 2;

/// Types of which every valid board adds a piece, where others could stand in their place.
fn needed_types(geometry: &Geometry) -> Option<PieceSet> {
    let (model, types) = (&geometry.model, geometry.addable - geometry.blockers);
    let strength = |&id: &PieceId| (model.piece(id).rides.len(), model.piece(id).leaps.len());
    let is_lacking = |&id: &PieceId| {
        span_of(model, Term::Count(id)).min > Some(placed_count(model, PieceSet::of(id)))
    };
    let placed = placed_types(model) - geometry.blockers;
    let weakest = types.iter().min_by_key(strength).filter(|_| types.len() > 1)?;
    let least_types = span_of(model, Term::Types).min.unwrap_or(0);
    match types.iter().filter(is_lacking).max_by_key(strength) {
        Some(strongest) => Some(PieceSet::of(strongest)),
        None if least_types <= placed.len().max(1) as i64 => None,
        None => Some(types - if placed.is_empty() { PieceSet::of(weakest) } else { placed }),
    }
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    require(geometry.slot_count() <= MAX_SLOTS, "the model has more than 4,096 slots")?;
    let (needed, group) = (needed_types(geometry), task.instance.symmetries(effort)?);
    let mut types: Vec<PieceId> = needed.unwrap_or(geometry.addable).iter().collect();
    // The weak types make the best boards, by which the cases of the others are then cut short.
    types.sort_by_key(|&id| geometry.model.piece(id).rides.len());
    let free =
        || geometry.model.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none());
    let (mut case_of, mut firsts) = (vec![usize::MAX; geometry.slot_count()], Vec::new());
    for slot in types.iter().flat_map(|&id| free().filter_map(move |cell| geometry.slot(id, cell)))
    {
        if case_of[slot as usize] == usize::MAX {
            let orbit = group.iter().map(|map| map.of(slot)).chain([slot]);
            orbit.for_each(|image| case_of[image as usize] = firsts.len());
            firsts.push(slot);
        }
    }
    let is_worthwhile = needed.is_some() || (firsts.len() <= FEW_ORBITS && group.len() > 8);
    if firsts.is_empty() || !is_worthwhile {
        return Err(Halt::declined("no type must be added, and the cells are not all alike"));
    }
    let (team, options) = inner::team(task, &["pattern", "window", "greedy"]);
    subproblems(Cases { task, case_of, firsts }, team, options)
}

struct Cases<'a> {
    task: Task<'a>,
    /// For each slot, the case whose first slot is in its orbit. Later cases do without it.
    case_of: Vec<usize>,
    firsts: Vec<Slot>,
}

impl Division for Cases<'_> {
    const IS_BY_CASES: bool = true;

    fn count(&self) -> usize {
        self.firsts.len() + 1
    }

    fn ledger(&self, index: usize) -> Result<Ledger> {
        let geometry = &self.task.instance.geometry;
        let first = geometry.placement(self.firsts.get(index).copied());
        let is_left = |id, cell| {
            geometry.slot(id, cell).is_none_or(|slot| self.case_of[slot as usize] >= index)
        };
        self.task.ledger.case(&with_choices(geometry, first.pieces().iter().copied(), is_left))
    }

    fn conclude(&self, _: Vec<Option<Numbered>>, provers: &BTreeSet<String>) -> Result<()> {
        self.task.tighten_with(self.task.to_beat(), provers)
    }
}
