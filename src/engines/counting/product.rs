//! Boards that fall into independent parts, such as the two colours of bishops.
//!
//! If no rule joins two parts, each can be filled without regard to the others, and a board is
//! optimal exactly when each part is. So one board settles what all parts but one may hold, and the
//! count is the product of the counts that vary one part alone.

use crate::problem::geometry::Slot;
use crate::problem::instance::Orbits;
use crate::problem::partition::Partition;
use crate::problem::partition::members;
use crate::search::count::Case;

const LONE_SLOTS_PER_PART: usize = 256;

/// The independent parts of the boards made of whole `orbits`, the largest first.
pub fn independent_parts(mut linked: Partition, orbits: Option<&Orbits>) -> Vec<Vec<Slot>> {
    for orbit in orbits.iter().flat_map(|orbits| &orbits.members) {
        linked.join_all(orbit.iter().copied());
    }
    let mut parts = members(&linked.labels());
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    // A puzzle has many slots that are settled by themselves, and one count takes them all.
    let lone = parts.split_off(parts.partition_point(|part| part.len() > 1));
    parts.extend(lone.chunks(LONE_SLOTS_PER_PART).map(<[_]>::concat));
    parts
}

/// The boards of `whole` that differ from `board` only on `part`.
pub fn varying<'a>(whole: &Case<'a>, part: &[Slot], board: &[Slot], slots: usize) -> Case<'a> {
    let mut is_filled = vec![false; slots];
    for &slot in board {
        is_filled[slot as usize] = true;
    }
    let others = (0..slots as Slot).filter(|slot| part.binary_search(slot).is_err());
    let (filled, banned): (Vec<Slot>, Vec<Slot>) = others.partition(|&s| is_filled[s as usize]);
    whole.narrowed(&filled, &banned)
}
