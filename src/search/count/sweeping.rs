//! Whether a count should first try a sweep of the frontier, which may spend long on a wide board.
//! The choice is made by rules and counted work, since all shards of a count must make the same.

use super::Counter;
use super::case::{Case, ends_within};
use crate::effort::MILLISECOND;
use crate::error::Result;
use crate::geometry::{Slot, axes};
use crate::instance::Relations;
use crate::search::frontier::WORK_PER_STATE;

/// On boards no wider than this, the frontier is small whatever the pieces are.
const NARROW: usize = 5;
/// On boards at least so wide, a search gets so much work to show that it is quick.
const WIDE: usize = 13;
const TRIAL: u64 = 13 * MILLISECOND;
/// Where riders cross the board, backtracking is mostly quicker than a sweep with more states.
const STATES_WITH_LONG_RIDERS: u64 = 1 << 15;

impl Counter<'_> {
    /// The work that a sweep of `case` should get, if any. `parts` are the independent ones.
    pub(super) fn work_at_once(&self, case: &Case, parts: &[Vec<Slot>]) -> Result<Option<u64>> {
        let (Ok(relations), Ok(enumerator)) = (self.instance.relations(), self.enumerator()) else {
            return Ok(Some(u64::MAX));
        };
        let board = &relations.geometry.model.board;
        Ok(match axes::cross_section(board) {
            ..=NARROW => Some(u64::MAX),
            _ if is_for_lines(relations, parts, self.optimum.is_some()) => None,
            WIDE.. if ends_within(TRIAL, enumerator, case, self.control)? => None,
            _ if has_long_riders(relations) => {
                Some(STATES_WITH_LONG_RIDERS * WORK_PER_STATE * board.positions() as u64)
            }
            _ => Some(u64::MAX),
        })
    }
}

/// Whether all pieces keep to lines of their own. With three axes, as for queens, two boards under
/// way hardly ever leave the same cells open. With fewer they do, but the best boards of two like
/// `parts`, as for bishops, are still found sooner one part at a time.
fn is_for_lines(relations: &Relations, parts: &[Vec<Slot>], wants_best: bool) -> bool {
    let is_halved = matches!(parts, [largest, second, ..] if 2 * second.len() > largest.len());
    let least_axes = if is_halved && wants_best { 1 } else { 3 };
    let geometry = &relations.geometry;
    let has_lines = |id| {
        let piece = geometry.model.piece(id);
        piece.rides.len() >= 2 * least_axes
            && piece.range.is_none()
            && geometry.victims(id).contains(id)
    };
    (geometry.addable - geometry.blockers).iter().all(has_lines)
}

fn has_long_riders(relations: &Relations) -> bool {
    let is_long = |range: Option<u32>| range.is_none_or(|range| range as usize >= NARROW);
    let mut addable =
        relations.geometry.addable.iter().map(|id| relations.geometry.model.piece(id));
    // A packing of riders on two lines each has few states and very many boards, as rooks do.
    let most_rides = if relations.has_cover { 0 } else { 4 };
    addable.any(|piece| piece.rides.len() > most_rides && is_long(piece.range))
}
