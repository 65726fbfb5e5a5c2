//! A split at the root, by where a piece stands that the board can hardly do without. One slot of each
//! orbit is enough, and with it placed, each case is a problem of its own that the whole team solves.
//!
//! A last case has none of those slots, so the split is sound whichever they are.

use crate::engines::team::{Division, Gives, Listing, Scale, Task, subproblems};
use crate::kernel::error::Result;
use crate::kernel::model::{PieceId, PieceSet};
use crate::problem::effort::{Effort, Halt, require};
use crate::problem::geometry::{Geometry, Slot};
use crate::run::grounds::{Ground, Grounds};
use crate::run::ledger::Ledger;
use crate::run::ledger::Numbered;
use crate::run::schedule::Started;

pub const LISTING: Listing = Listing {
    name: "cases",
    title: "root cases",
    suits: "several types of which some must be there, and boards whose cells are all alike",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |task| if needed_types(&task.instance.geometry).is_some() { 3.0 } else { 0.25 },
    reductions: &[Ground::SYMMETRY],
    smallest: Scale::Case,
    ..Listing::PLAIN
};

const MAX_SLOTS: usize = 4_096;
/// With no type that must be there, the split pays only if it has so few cases.
const FEW_ORBITS: usize = 2;

/// Types of which every valid board adds a piece, where others could stand in their place.
fn needed_types(geometry: &Geometry) -> Option<PieceSet> {
    let problem = &geometry.problem;
    let types = geometry.addable - geometry.blockers;
    let strength = |&id: &PieceId| (problem.piece(id).rides.len(), problem.piece(id).leaps.len());
    let is_lacking = |&id: &PieceId| {
        problem.count_span(id).min > Some(problem.placed.count_of(PieceSet::of(id)))
    };
    let placed = problem.placed.types() - geometry.blockers;
    let weakest = types.iter().min_by_key(strength).filter(|_| types.len() > 1)?;
    let least_types = problem.types_span().min.unwrap_or(0);
    match types.iter().filter(is_lacking).max_by_key(strength) {
        Some(strongest) => Some(PieceSet::of(strongest)),
        None if least_types <= placed.len().max(1) as i64 => None,
        None => Some(types - if placed.is_empty() { PieceSet::of(weakest) } else { placed }),
    }
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    require(geometry.slot_count() <= MAX_SLOTS, "the model has more than 4,096 slots")?;
    let needed = needed_types(geometry);
    let group = task.symmetries(effort)?;
    let mut types: Vec<PieceId> = needed.unwrap_or(geometry.addable).iter().collect();
    // The weak types make the best boards, by which the cases of the others are then cut short.
    types.sort_by_key(|&id| geometry.problem.piece(id).rides.len());
    let free =
        || geometry.problem.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none());
    let mut case_of = vec![usize::MAX; geometry.slot_count()];
    let mut firsts = Vec::new();
    for slot in types.iter().flat_map(|&id| free().filter_map(move |cell| geometry.slot(id, cell)))
    {
        if case_of[slot as usize] == usize::MAX {
            let orbit = group.iter().map(|map| map.of(slot)).chain([slot]);
            for image in orbit {
                case_of[image as usize] = firsts.len();
            }
            firsts.push(slot);
        }
    }
    let is_worthwhile = needed.is_some() || (firsts.len() <= FEW_ORBITS && group.len() > 8);
    if firsts.is_empty() || !is_worthwhile {
        return Err(Halt::declined("no type must be added, and the cells are not all alike"));
    }
    subproblems(Cases { task, case_of, firsts }, task.options)
}

struct Cases<'a> {
    task: Task<'a>,
    /// For each slot, the case whose first slot is in its orbit. Later cases do without it.
    case_of: Vec<usize>,
    firsts: Vec<Slot>,
}

impl Division for Cases<'_> {
    const SCALE: Scale = Scale::Case;

    fn count(&self) -> usize {
        self.firsts.len() + 1
    }

    fn ledger(&self, index: usize) -> Ledger {
        let geometry = &self.task.instance.geometry;
        let first = geometry.placement(self.firsts.get(index).copied());
        let is_left = |id, cell| {
            geometry.slot(id, cell).is_none_or(|slot| self.case_of[slot as usize] >= index)
        };
        self.task
            .ledger
            .case(geometry.problem.with_choices(first.pieces().iter().copied(), is_left))
    }

    fn conclude(&self, _: Vec<Option<Numbered>>, grounds: &Grounds) -> Result<()> {
        self.task.tighten_with(self.task.to_beat(), grounds)
    }
}
