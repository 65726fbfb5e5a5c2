//! The second half of the search, which puts a piece on each row and column that is not empty.

use super::grid::Grid;
use super::matching::{Edges, Matching, members};
use crate::engines::team::Task;
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::search::bits::Bits;

#[derive(Default)]
pub struct Placing<const W: usize> {
    next: Option<Node<W>>,
    /// The nodes above, each with slots of which every further board holds one.
    forks: Vec<(Node<W>, Bits<W>)>,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    filled: Bits<W>,
    open: Bits<W>,
    /// The rows and the columns that still need a piece.
    owed: [u64; 2],
    matching: Matching,
}

impl<const W: usize> Placing<W> {
    /// Starts on the boards whose added pieces are on just the `used` rows and columns.
    #[inline(always)]
    pub fn begin(&mut self, grid: &Grid<W>, used: [u64; 2], matching: Matching) {
        let open = grid.slots_on_any(0, used[0]) & grid.slots_on_any(1, used[1]);
        self.next = Some(Node { filled: Bits::EMPTY, open, owed: used, matching });
        self.forks.clear();
    }

    /// Goes on by one node, among the boards of at most so many `pieces`. Tells whether there are more.
    #[inline(always)]
    pub fn step(
        &mut self,
        grid: &Grid<W>,
        edges: &Edges,
        pieces: usize,
        task: Task,
        effort: &mut Effort,
    ) -> Result<bool> {
        if let Some(mut node) = self.next.take()
            && let Some(room) = pieces.checked_sub(node.filled.len())
            && let Some(choice) = node.examine(grid, edges, room)
        {
            if node.matching.matched[0] | node.owed[0] | node.owed[1] == 0 {
                // The rules may ask for more than this search knows.
                effort.charge(20_000)?;
                task.propose(node.filled.to_list().into_iter().chain(grid.placed.iter().copied()))?;
            }
            self.forks.push((node, choice));
        }
        while let Some((node, choice)) = self.forks.last_mut() {
            let Some(slot) = (*choice & node.open).first() else {
                self.forks.pop();
                continue;
            };
            node.open.remove(slot);
            let mut child = *node;
            let lines = grid.lines_of[slot];
            child.filled.insert(slot);
            child.open -= grid.conflicts[slot];
            for kind in 0..2 {
                child.owed[kind] &= !(1 << lines[kind]);
                child.matching.cover(kind, lines[2 + kind].into());
            }
            self.next = Some(child);
            break;
        }
        Ok(self.next.is_some())
    }
}

impl<const W: usize> Node<W> {
    /// Closes the slots that `room` more pieces cannot use, and gives those to branch on.
    #[inline(always)]
    fn examine(&mut self, grid: &Grid<W>, edges: &Edges, room: usize) -> Option<Bits<W>> {
        self.matching.grow(edges, 2 * room);
        if self.matching.pieces_needed(&grid.colours) > room {
            return None;
        }
        for axis in 0..2 {
            let spare = room.checked_sub(self.owed[axis].count_ones() as usize)?;
            if spare == 0 {
                self.open &= grid.slots_on_any(axis, self.owed[axis]);
            }
        }
        // Each piece is on two diagonals, and so many of those may take no edge off the matching.
        let slack = 2 * room - self.matching.matched[0].count_ones() as usize;
        if slack < 2 {
            let essential = self.matching.essential(edges);
            let [first, second] = [0, 1].map(|kind| grid.slots_on_any(2 + kind, essential[kind]));
            self.open &= if slack == 0 { first & second } else { first | second };
        }

        let mut best = (self.open.len(), self.open);
        let mut consider = |slots: Bits<W>| {
            let size = (slots & self.open).len();
            best = if size < best.0 { (size, slots) } else { best };
            (size > 0).then_some(())
        };
        for axis in 0..2 {
            for line in members(self.owed[axis]) {
                consider(grid.slots_on[axis][line])?;
            }
        }
        // A diagonal with no open slot leaves all its edges to the others.
        let firsts = &grid.slots_on[2];
        let seconds = &grid.slots_on[3];
        for line in members(self.matching.live[0]) {
            let is_matched = self.matching.matched[0] >> line & 1 == 1;
            let others = if (firsts[line] & self.open).is_empty() {
                edges[line] & self.matching.live[1]
            } else {
                u64::from(is_matched) << self.matching.mates[0][line]
            };
            for other in members(others) {
                consider(firsts[line] | seconds[other])?;
            }
        }
        Some(best.1)
    }
}
