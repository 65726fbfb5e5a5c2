//! The sets of cells that `symmetric` makes hold the same.

use super::walk::wrap;
use super::{Geometry, Slot};
use crate::model::{Model, Terrain};

/// The orbits of the positions. The lists are empty if the model has no `symmetric`.
#[derive(Clone, Default)]
pub struct CellOrbits {
    lowest: Vec<u32>,
    /// The next position round the orbit.
    next: Vec<u32>,
}

impl CellOrbits {
    pub fn new(model: &Model) -> CellOrbits {
        let board = &model.board;
        let positions = if model.symmetric.is_empty() { 0 } else { board.positions() };
        let (mut lowest, mut next) = (vec![u32::MAX; positions], vec![0; positions]);
        for first in 0..positions {
            if lowest[first] != u32::MAX {
                continue;
            }
            let (mut orbit, mut done) = (vec![first], 0);
            lowest[first] = first as u32;
            while let Some(&known) =
                orbit.get(done).filter(|_| board.terrain[first] != Terrain::Outside)
            {
                for motion in &model.symmetric {
                    let image = wrap(board, motion.apply(board.cell(known)));
                    let image = image.expect("a motion keeps the board's shape");
                    if std::mem::replace(&mut lowest[image], first as u32) == u32::MAX {
                        orbit.push(image);
                    }
                }
                done += 1;
            }
            let following = orbit.iter().cycle().skip(1);
            orbit.iter().zip(following).for_each(|(&at, &to)| next[at] = to as u32);
        }
        CellOrbits { lowest, next }
    }

    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.lowest.len()).filter(|&position| self.lowest[position] as usize == position)
    }

    pub fn from(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let next = move |&at: &usize| Some(*self.next.get(at)? as usize).filter(|&to| to != cell);
        std::iter::successors(Some(cell), next)
    }
}

impl Geometry {
    pub fn is_symmetric(&self) -> bool {
        !self.model.symmetric.is_empty()
    }

    /// The positions that hold what `cell` does, itself first.
    pub fn orbit(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.orbits.from(cell)
    }

    /// The lowest of those, which stands for them all.
    pub fn orbit_label(&self, cell: usize) -> usize {
        self.orbits.lowest.get(cell).map_or(cell, |&lowest| lowest as usize)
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
