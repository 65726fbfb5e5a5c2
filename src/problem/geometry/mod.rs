//! The slots of a problem: where pieces can stand, what they reach, and what conflicts.

mod crossing_lines;
mod line_cliques;
mod orbits;
mod rays;
mod riders;
mod symmetry;
mod walk;
mod window_cliques;

use std::sync::Arc;

pub use crossing_lines::{CrossingLines, crossing_lines};
pub use line_cliques::{LineClique, line_cliques};
pub use rays::{Move, Way};
pub use riders::Riders;
pub use symmetry::{MAX_IMAGES, Swap, Symmetry, symmetries, symmetries_with};
pub use walk::{Line, bends, bent_lines, lines, ray, reach, shift, step, wrap};
pub use window_cliques::window_cliques;

use super::Problem;
use super::constraint::{CellOrbits, Kind};
use crate::kernel::model::{PieceId, PieceSet, Placed, Placement, Terrain};

/// One type on one cell where it may stand. Slots are numbered by cell, then by type.
pub type Slot = u32;

/// A problem's slots, and how its types bear on each other. Cells go by `Board::index`.
#[derive(Clone)]
pub struct Geometry {
    pub problem: Arc<Problem>,
    /// The types that an engine may add somewhere.
    pub addable: PieceSet,
    /// Those, and the types that the model places.
    pub in_play: PieceSet,
    pub blockers: PieceSet,
    /// The types in play that have a lame leap, a hop or a shot.
    pub screened: PieceSet,
    orbits: CellOrbits,
    types: Vec<PieceSet>,
    placed: Vec<Option<PieceId>>,
    first_slot: Vec<Slot>,
    slot_cells: Vec<u32>,
    victims: Vec<PieceSet>,
}

impl Geometry {
    pub fn new(problem: impl Into<Arc<Problem>>) -> Geometry {
        let problem: Arc<Problem> = problem.into();
        let board = &problem.board;
        let addable = addable(&problem);
        let mut placed = vec![None; board.positions()];
        for piece in problem.placed.pieces() {
            placed[board.index(piece.cell)] = Some(piece.piece);
        }
        let mut types = vec![PieceSet::EMPTY; board.positions()];
        for cell in board.cell_indices().filter(|&cell| board.terrain[cell] == Terrain::Free) {
            let candidates = placed[cell].map_or(addable, PieceSet::of);
            types[cell] =
                candidates.iter().filter(|&id| problem.area_of(id).contains(cell)).collect();
        }
        let mut orbits = CellOrbits::default();
        let mut victims = vec![PieceSet::EMPTY; problem.pieces.len()];
        for kind in problem.kinds() {
            match kind {
                Kind::Orbits(own) => orbits = own.clone(),
                Kind::Peace(peace) => victims.clone_from(&peace.victims),
                Kind::Cover(_)
                | Kind::AttackCounts(_)
                | Kind::Row(_)
                | Kind::Logic(_)
                | Kind::Connected(_) => {}
            }
        }
        let in_play = addable | problem.placed.types();
        let geometry = Geometry {
            addable,
            in_play,
            screened: in_play & problem.types_where(|piece| !piece.screened.is_empty()),
            blockers: problem.types_where(|piece| piece.blocker),
            orbits,
            types,
            placed,
            first_slot: Vec::new(),
            slot_cells: Vec::new(),
            victims,
            problem,
        };
        geometry.numbered()
    }

    /// The same with all the slots that [`Geometry::without`] has taken away.
    pub fn with_every_slot(&self) -> Geometry {
        Geometry::new(self.problem.clone())
    }

    /// The same with none of `slots`, and the others numbered anew.
    pub fn without(&self, slots: Vec<Slot>) -> Geometry {
        let mut smaller = self.clone();
        for slot in slots {
            let here = &mut smaller.types[self.cell_of(slot)];
            *here = *here - PieceSet::of(self.piece_of(slot));
        }
        smaller.numbered()
    }

    /// A type may stand on a cell only if it may on all of that cell's orbit.
    fn numbered(mut self) -> Geometry {
        for first in self.orbits.firsts() {
            let orbit = || self.orbits.from(first);
            let common = orbit().fold(self.types[first], |common, cell| common & self.types[cell]);
            for cell in orbit() {
                self.types[cell] = common;
            }
        }
        self.first_slot = Vec::with_capacity(self.types.len());
        self.slot_cells = Vec::with_capacity(self.types.iter().map(|here| here.len()).sum());
        for (cell, here) in self.types.iter().enumerate() {
            self.first_slot.push(self.slot_cells.len() as Slot);
            self.slot_cells.extend(here.iter().map(|_| cell as u32));
        }
        self
    }

    pub fn all_types(&self) -> PieceSet {
        self.problem.piece_ids().collect()
    }

    /// The types that may stand on `cell`.
    pub fn types(&self, cell: usize) -> PieceSet {
        self.types[cell]
    }

    /// The type that the model places on `cell`.
    pub fn placed(&self, cell: usize) -> Option<PieceId> {
        self.placed[cell]
    }

    /// Whether the model places one of `types` on `cell`.
    pub fn is_placed(&self, types: PieceSet, cell: usize) -> bool {
        self.placed[cell].is_some_and(|piece| types.contains(piece))
    }

    /// The slots of the placed pieces; `None` if one is outside its area, so that no board is valid.
    pub fn placed_slots(&self) -> Option<Vec<Slot>> {
        self.slots_of(&self.problem.placed)
    }

    /// The slots of `placement`, if every piece of it has one.
    pub fn slots_of(&self, placement: &Placement) -> Option<Vec<Slot>> {
        let slot = |placed: &Placed| self.slot(placed.piece, self.problem.board.index(placed.cell));
        placement.pieces().iter().map(slot).collect()
    }

    pub fn slot_count(&self) -> usize {
        self.slot_cells.len()
    }

    pub fn slot(&self, piece: PieceId, cell: usize) -> Option<Slot> {
        let here = self.types[cell];
        here.contains(piece).then(|| self.first_slot[cell] + here.rank(piece) as Slot)
    }

    /// The slots of `types` on `cell`, in rising order.
    pub fn slots(&self, types: PieceSet, cell: usize) -> impl Iterator<Item = Slot> + use<> {
        let here = self.types[cell];
        let first = self.first_slot[cell];
        (types & here).iter().map(move |piece| first + here.rank(piece) as Slot)
    }

    pub fn cell_of(&self, slot: Slot) -> usize {
        self.slot_cells[slot as usize] as usize
    }

    pub fn piece_of(&self, slot: Slot) -> PieceId {
        let cell = self.cell_of(slot);
        let mut here = self.types[cell].iter();
        here.nth((slot - self.first_slot[cell]) as usize).expect("every slot has a type")
    }

    /// The board that fills exactly `slots`.
    pub fn placement(&self, slots: impl IntoIterator<Item = Slot>) -> Placement {
        let cell = |slot| self.problem.board.cell(self.cell_of(slot));
        slots.into_iter().map(|slot| Placed::new(cell(slot), self.piece_of(slot))).collect()
    }

    /// The types that `piece` must not attack.
    pub fn victims(&self, piece: PieceId) -> PieceSet {
        self.victims[piece.index()]
    }

    /// The types that can stop a ride of `piece` on a valid board. No ride meets a victim there.
    pub fn shields(&self, piece: PieceId) -> PieceSet {
        let stoppers = if self.problem.blocking { self.all_types() } else { self.blockers };
        stoppers - self.victims(piece)
    }
}

/// The listed types whose count the placed pieces do not use up.
fn addable(problem: &Problem) -> PieceSet {
    let has_room = |&piece: &PieceId| {
        let most = problem.count_span(piece).max;
        most.is_none_or(|most| most > problem.placed.count_of(PieceSet::of(piece)))
    };
    problem.types_where(|piece| piece.addable).iter().filter(has_room).collect()
}
