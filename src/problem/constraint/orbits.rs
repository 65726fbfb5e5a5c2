//! Sets of cells that must all hold the same.

use std::sync::Arc;

use super::{Behaviour, Demand, Kind, Mark, Signatures};
use crate::kernel::check::Position;
use crate::kernel::model::{Board, Motion, PieceId, Terrain};
use crate::problem::Problem;
use crate::problem::compile::{Attacks, Builder, RowKind};
use crate::problem::cut::Cut;
use crate::problem::effort::Attempt;
use crate::problem::geometry::{Slot, wrap};
use crate::problem::ilp::Sum;
use crate::problem::partition::Partition;

/// The orbits of a board's positions. With empty lists, each position is alone in its orbit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellOrbits {
    lowest: Arc<[u32]>,
    /// The next position round the orbit.
    next: Arc<[u32]>,
}

impl CellOrbits {
    pub fn new(board: &Board, motions: &[&Motion]) -> CellOrbits {
        let image = |motion: &Motion, cell| {
            wrap(board, motion.apply(board.cell(cell))).expect("a motion keeps the board's shape")
        };
        CellOrbits::of_maps(
            board,
            &Vec::from_iter(motions.iter().map(|motion| move |cell| image(motion, cell))),
        )
    }

    /// Under the `maps` of the cells.
    pub fn of_maps(board: &Board, maps: &[impl Fn(usize) -> usize]) -> CellOrbits {
        const UNSEEN: u32 = u32::MAX;
        let mut lowest = vec![UNSEEN; board.positions()];
        let mut next = vec![0; board.positions()];
        for first in 0..board.positions() {
            if lowest[first] != UNSEEN {
                continue;
            }
            lowest[first] = first as u32;
            let mut orbit = vec![first];
            let mut done = 0;
            while done < orbit.len() && board.terrain[first] != Terrain::Outside {
                for map in maps {
                    let image = map(orbit[done]);
                    if lowest[image] == UNSEEN {
                        lowest[image] = first as u32;
                        orbit.push(image);
                    }
                }
                done += 1;
            }
            for (place, &position) in orbit.iter().enumerate() {
                next[position] = orbit[(place + 1) % orbit.len()] as u32;
            }
        }
        CellOrbits { lowest: lowest.into(), next: next.into() }
    }

    pub fn is_trivial(&self) -> bool {
        self.lowest.is_empty()
    }

    /// The lowest position of each orbit; none if it is trivial.
    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.lowest.len()).filter(|&position| self.label(position) == position)
    }

    /// The lowest position of the orbit of `cell`.
    pub fn label(&self, cell: usize) -> usize {
        self.lowest.get(cell).map_or(cell, |&lowest| lowest as usize)
    }

    /// The orbit of `cell`, itself first.
    pub fn from(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let next = move |&at: &usize| Some(*self.next.get(at)? as usize).filter(|&to| to != cell);
        std::iter::successors(Some(cell), next)
    }
}

impl Behaviour for CellOrbits {
    fn holds(&self, problem: &Problem, position: &Position) -> bool {
        position.pieces.iter().all(|one| {
            let next = self.next[problem.board.index(one.cell)];
            position.occupant(next as usize) == Some(one.piece)
        })
    }

    /// `x[p, c] = x[p, d]` for each cell `d` of an orbit, and its lowest cell `c`.
    fn write(&self, builder: &mut Builder, _: &mut Attacks) -> Attempt<()> {
        let geometry = builder.geometry;
        for slot in 0..geometry.slot_count() as Slot {
            builder.proceed()?;
            let difference = Sum::of([geometry.slot_label(slot)]) - Sum::of([slot]);
            builder.exactly(RowKind::Symmetric, difference, 0);
        }
        Ok(())
    }

    fn join_cells(&self, problem: &Problem, cells: &mut Partition) {
        for cell in problem.board.cell_indices() {
            cells.join(cell as u32, self.lowest[cell]);
        }
    }

    fn sign(&self, problem: &Problem, signatures: &mut Signatures) {
        for first in self.firsts().filter(|&first| problem.board.terrain[first] != Terrain::Outside)
        {
            signatures.add(Demand::SameType, self.from(first).map(Mark::of_cell));
        }
    }

    fn is_uniform(&self) -> bool {
        false
    }

    fn needs_attacks(&self) -> bool {
        false
    }

    /// Whole orbits are swapped, but the images of a placed piece have to stay of its type.
    fn allows_swap(&self, problem: &Problem, new: PieceId, old: PieceId) -> bool {
        let placed = problem.placed.types();
        !placed.contains(old) && !placed.contains(new)
    }

    fn local(&self, _: &Problem) -> Option<Kind> {
        None
    }

    /// A closed cut keeps the numbers of the cells, and goes through no orbit.
    fn within(&self, _: &Problem, _: &Cut) -> Option<Kind> {
        Some(Kind::Orbits(self.clone()))
    }
}
