//! What the engines know of a model: where pieces can stand, what they reach, and what conflicts.

mod cliques;
mod dominated;
mod rays;
mod riders;
mod symmetry;
mod tally;
mod walk;

pub use cliques::{LineClique, line_cliques, window_cliques};
pub use dominated::reduce;
pub use rays::Move;
pub use riders::Riders;
#[cfg(test)]
pub use symmetry::Symmetry;
pub use symmetry::symmetries;
pub use tally::{Span, Tally, span_of};
pub use walk::{Line, lines, ray, shift, step};

use crate::model::{
    Area, Model, NonAttacking, PieceId, PieceSet, Placed, Placement, Term, Terrain,
};

/// One type on one cell where it may stand. Slots are numbered by cell, then by type.
pub type Slot = u32;

/// A model's slots, and how its types bear on each other. Cells go by `Board::index`.
pub struct Geometry<'m> {
    pub model: &'m Model,
    /// The types that an engine may add somewhere.
    pub addable: PieceSet,
    /// Those, and the types that the model places.
    pub in_play: PieceSet,
    pub blockers: PieceSet,
    types: Vec<PieceSet>,
    placed: Vec<Option<PieceId>>,
    first_slot: Vec<Slot>,
    slot_cells: Vec<u32>,
    victims: Vec<PieceSet>,
}

impl<'m> Geometry<'m> {
    pub fn new(model: &'m Model) -> Geometry<'m> {
        let board = &model.board;
        let addable: PieceSet = model.piece_ids().filter(|&id| has_room(model, id)).collect();
        let mut placed = vec![None; board.positions()];
        for piece in model.placed.pieces() {
            placed[board.index(piece.cell)] = Some(piece.piece);
        }
        let may_stand = |cell: usize| -> PieceSet {
            let candidates = match board.terrain[cell] {
                Terrain::Free => placed[cell].map_or(addable, PieceSet::of),
                _ => PieceSet::EMPTY,
            };
            candidates.iter().filter(|&id| model.piece(id).only.contains(cell)).collect()
        };
        let types: Vec<PieceSet> = (0..board.positions()).map(may_stand).collect();
        let (mut first_slot, mut slot_cells) = (Vec::with_capacity(types.len()), Vec::new());
        for (cell, here) in types.iter().enumerate() {
            first_slot.push(slot_cells.len() as Slot);
            slot_cells.extend(here.iter().map(|_| cell as u32));
        }
        let victims = model.piece_ids().map(|id| victims(model, id)).collect();
        let blockers = model.types_where(|piece| piece.blocker);
        let in_play = addable | model.placed.pieces().iter().map(|placed| placed.piece).collect();
        Geometry {
            model,
            addable,
            in_play,
            blockers,
            types,
            placed,
            first_slot,
            slot_cells,
            victims,
        }
    }

    pub fn all_types(&self) -> PieceSet {
        self.model.piece_ids().collect()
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
        self.slots_of(&self.model.placed)
    }

    /// The slots of `placement`, if every piece of it has one.
    pub fn slots_of(&self, placement: &Placement) -> Option<Vec<Slot>> {
        let slot = |placed: &Placed| self.slot(placed.piece, self.model.board.index(placed.cell));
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
        let (here, first) = (self.types[cell], self.first_slot[cell]);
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
        let cell = |slot| self.model.board.cell(self.cell_of(slot));
        slots
            .into_iter()
            .map(|slot| Placed { cell: cell(slot), piece: self.piece_of(slot) })
            .collect()
    }

    /// The types that `piece` must not attack.
    pub fn victims(&self, piece: PieceId) -> PieceSet {
        self.victims[piece.index()]
    }

    /// The types that can stop a ride of `piece` on a valid board. No ride meets a victim there.
    pub fn shields(&self, piece: PieceId) -> PieceSet {
        let stoppers = if self.model.blocking { self.all_types() } else { self.blockers };
        stoppers - self.victims(piece)
    }
}

fn victims(model: &Model, attacker: PieceId) -> PieceSet {
    let army = &model.piece(attacker).army;
    let forbidden = match model.non_attacking {
        NonAttacking::All => model.piece_ids().collect(),
        NonAttacking::None => PieceSet::EMPTY,
        NonAttacking::Enemies => model.types_where(|piece| piece.army != *army),
        NonAttacking::SameType => PieceSet::of(attacker),
    };
    forbidden - model.types_where(|piece| piece.blocker)
}

/// Whether `piece` may be added: it is listed, and the placed ones do not use up its count.
fn has_room(model: &Model, piece: PieceId) -> bool {
    let placed = model.placed.pieces().iter().filter(|placed| placed.piece == piece).count();
    let span = span_of(model, Term::Count(piece), &Area::Everywhere);
    model.piece(piece).addable && span.max.is_none_or(|max| max > placed as i64)
}
