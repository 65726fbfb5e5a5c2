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
                if room != 1 || node.open.is_empty() {
                    return None;
                }
            }
            choice.consider(node.open, 0);
            choice.is_last = true;
            return Some(());
        }
        if room < node.uncovered.len() {
            node.open = self.promising(node, room, &mut path.by_gain)?;
        }
        // Cells that share no coverer need a piece each.
        let mut apart = 0;
        let mut their_coverers = Bits::EMPTY;
        for cell in node.uncovered.iter() {
            let coverers = self.rules.coverers[cell] & node.open;
            if coverers.is_empty() {
                return None;
            }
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

    /// The open slots that can be among at most `room` that cover the rest; `None` if there are none.
    ///
    /// A slot must gain what the best others leave. And if each cell is priced at one over the most
    /// that any of its coverers gains, no piece covers more than its worth, so the prices must fit.
    #[inline(always)]
    fn promising(&self, node: &Node<W>, room: usize, by_gain: &mut [Bits<W>]) -> Option<Bits<W>> {
        let mut highest = 0;
        for slot in node.open.iter() {
            let gain = (self.rules.covers[slot] & node.uncovered).len();
            by_gain[gain].insert(slot);
            highest = highest.max(gain);
        }
        let mut missing = node.uncovered.len();
        let mut others = room - 1;
        let mut kept = Bits::EMPTY;
        let mut unpriced = node.uncovered;
        let mut total = 0;
        for (gain, level) in by_gain[..=highest].iter().enumerate().rev() {
            let taken = level.len().min(others);
            missing = missing.saturating_sub(taken * gain);
            others -= taken;
            if (others + 1) * gain < missing {
                break;
            }
            kept |= *level;
            if gain > 0 && !unpriced.is_empty() && !level.is_empty() {
                let before = unpriced.len();
                for slot in level.iter() {
                    unpriced -= self.rules.covers[slot];
                }
                total += (before - unpriced.len()) as u32 * PIECE / gain as u32;
            }
        }
        by_gain[..=highest].fill(Bits::EMPTY);
        (unpriced.is_empty() && total.div_ceil(PIECE) as usize <= room).then_some(kept)
    }

    /// The one of `slots` that covers most of the rest, or else the first.
    #[inline(always)]
    pub fn most_covering(&self, slots: Bits<W>, node: &Node<W>) -> Option<usize> {
        let gain = |&slot: &usize| (self.rules.covers[slot] & node.uncovered).len();
        if node.uncovered.is_empty() { slots.first() } else { slots.iter().max_by_key(gain) }
    }
}
