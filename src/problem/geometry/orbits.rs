//! The slots that must be filled together, where a problem has orbits.

use super::{Geometry, Slot};

impl Geometry {
    pub fn is_symmetric(&self) -> bool {
        !self.orbits.is_trivial()
    }

    /// The positions that hold what `cell` does, itself first.
    pub fn orbit(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.orbits.from(cell)
    }

    /// The lowest of those, which stands for them all.
    pub fn orbit_label(&self, cell: usize) -> usize {
        self.orbits.label(cell)
    }

    /// The slots that are filled along with `slot`, itself first.
    pub fn slot_orbit(&self, slot: Slot) -> impl Iterator<Item = Slot> + Clone {
        let piece = self.piece_of(slot);
        self.orbit(self.cell_of(slot)).filter_map(move |cell| self.slot(piece, cell))
    }

    /// The lowest of those.
    pub fn slot_label(&self, slot: Slot) -> Slot {
        let lowest = self.slot(self.piece_of(slot), self.orbit_label(self.cell_of(slot)));
        lowest.expect("the cells of an orbit have the same types")
    }
}
