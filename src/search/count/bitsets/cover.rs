//! Domination: branch on the cell with the fewest ways to be covered, and bound the pieces needed.

use super::bounds::Choice;
use super::{Backtracking, Node, Path};
use crate::search::bits::Bits;

/// What one piece is worth in the prices of cells.
const PIECE: u32 = 1 << 20;

impl<const W: usize> Backtracking<W> {
    /// `None` if the uncovered cells of `node` cannot all be covered.
    #[inline(always)]
    pub(super) fn meet_cover(
        &self,
        node: &mut Node<W>,
        path: &mut Path<W>,
        choice: &mut Choice<W>,
    ) -> Option<()> {
        let room = self.room(node.open, node.open, &path.needs);
        if room <= 1 {
            for cell in node.uncovered.iter() {
                node.open &= self.rules.coverers[cell];
                (room == 1 && !node.open.is_empty()).then_some(())?;
            }
            choice.consider(node.open, 0);
            choice.is_last = true;
            return Some(());
        }
        if room < node.uncovered.len() && self.least_pieces(node, &mut path.by_reach) > room {
            return None;
        }
        // Cells that share no coverer need a piece each.
        let (mut apart, mut their_coverers) = (0, Bits::EMPTY);
        for cell in node.uncovered.iter() {
            let coverers = self.rules.coverers[cell] & node.open;
            (!coverers.is_empty()).then_some(())?;
            choice.consider(coverers, 0);
            if (coverers & their_coverers).is_empty() {
                apart += 1;
                their_coverers |= coverers;
            }
        }
        if apart == room {
            node.open &= their_coverers;
        }
        (apart <= room).then_some(())
    }

    /// A bound on the pieces still needed. Price each uncovered cell at one over the most cells
    /// that any of its coverers reaches; then no piece covers more than its worth.
    #[inline(always)]
    fn least_pieces(&self, node: &Node<W>, by_reach: &mut [Bits<W>]) -> usize {
        let mut farthest = 0;
        for slot in node.open.iter() {
            let cells = self.rules.covers[slot] & node.uncovered;
            by_reach[cells.len()] |= cells;
            farthest = farthest.max(cells.len());
        }
        let (mut unpriced, mut total) = (node.uncovered, 0);
        for reach in (1..=farthest).rev() {
            let cells = std::mem::replace(&mut by_reach[reach], Bits::EMPTY) & unpriced;
            if !cells.is_empty() {
                total += cells.len() as u32 * PIECE / reach as u32;
                unpriced -= cells;
            }
        }
        total.div_ceil(PIECE) as usize
    }
}
