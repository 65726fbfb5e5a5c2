//! Boards that fall into independent parts, such as the two colours of bishops.
//!
//! If no rule joins two parts, each can be filled without regard to the others, and a board is
//! optimal exactly when each part is. So one board settles what all parts but one may hold, and the
//! count is the product of the counts that vary one part alone.

use super::case::Case;
use super::group::Orbits;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Slot, Span};
use crate::search::parts::{Parts, members};
use crate::search::problem::Problem;

/// Beyond this, finding the parts takes long, and a case for each takes much room.
const MAX_SLOTS: usize = 4096;

/// The slots, joined where they share a conflict, a row or a cell to cover.
pub fn linked_slots(problem: &Problem, control: &Control) -> Result<Option<Parts>> {
    let geometry = problem.geometry;
    if problem.types != Span::default() || geometry.slot_count() > MAX_SLOTS {
        return Ok(None);
    }
    let mut parts = Parts::singletons(geometry.slot_count());
    for slot in 0..geometry.slot_count() as Slot {
        control.proceed()?;
        geometry.conflicts_of(slot, usize::MAX).into_iter().for_each(|to| parts.join(slot, to));
    }
    for pair in problem.rows.iter().flat_map(|row| row.terms.windows(2)) {
        parts.join(pair[0].0, pair[1].0);
    }
    if problem.has_cover {
        let mut first_coverer = vec![None; geometry.model.board.positions()];
        for slot in 0..geometry.slot_count() as Slot {
            control.proceed()?;
            for cell in problem.covered_cells(slot) {
                parts.join(slot, *first_coverer[cell].get_or_insert(slot));
            }
        }
    }
    Ok(Some(parts))
}

/// The independent parts of the boards made of whole `orbits`, the largest first.
pub fn independent_parts(mut linked: Parts, orbits: Option<&Orbits>) -> Vec<Vec<Slot>> {
    for pair in orbits.iter().flat_map(|orbits| &orbits.members).flat_map(|o| o.windows(2)) {
        linked.join(pair[0], pair[1]);
    }
    let mut parts = members(&linked.labels());
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
}

/// The boards of `whole` that differ from `board` only on `part`.
pub fn varying<'a>(whole: &Case<'a>, part: &[Slot], board: &[Slot], slots: usize) -> Case<'a> {
    let mut is_filled = vec![false; slots];
    board.iter().for_each(|&slot| is_filled[slot as usize] = true);
    let others = (0..slots as Slot).filter(|slot| part.binary_search(slot).is_err());
    let (filled, banned): (Vec<Slot>, Vec<Slot>) = others.partition(|&s| is_filled[s as usize]);
    whole.narrowed(&filled, &banned)
}
