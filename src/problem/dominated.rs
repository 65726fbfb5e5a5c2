//! Types that an optimal board can do without. This loses placements, so it serves the optimum only.

use super::constraint::{Kind, LinearRow};
use super::{Problem, Span};
use crate::kernel::model::{Area, Piece, PieceId, PieceSet, Screened, Step};

/// Smaller problems that stand in for one with dominated types.
pub struct Reduction {
    /// With no dominated type and no least number of types. Its optimum is at least as good.
    pub relaxed: Problem,
    /// With the same optimum, and unless it has orbits at most one more of each dominated type.
    /// `None` if `relaxed` has the same optimum already.
    pub exact: Option<Problem>,
    /// Each dominated type, with one that can take its place and is not dominated.
    pub replacements: Vec<(PieceId, PieceId)>,
}

/// `None` unless some type is dominated.
pub fn reduce(problem: &Problem) -> Option<Reduction> {
    let replacements = replacements(problem);
    if replacements.is_empty() {
        return None;
    }
    let mut relaxed = problem.clone();
    relaxed.constraints.retain(|constraint| !asks_for_types(problem, &constraint.kind));
    for &(old, _) in &replacements {
        relaxed.pieces[old.index()].addable = false;
    }
    if relaxed.constraints.len() == problem.constraints.len() {
        return Some(Reduction { relaxed, exact: None, replacements });
    }

    // One piece of a dominated type is enough to make it present, unless its orbit needs more.
    let mut exact = problem.clone();
    if !problem.kinds().any(|kind| matches!(kind, Kind::Orbits(_))) {
        for &(old, _) in &replacements {
            let types = PieceSet::of(old);
            let span = Span::at_most(1 + problem.placed.count_of(types));
            exact.require(Kind::Row(LinearRow::counting(problem, types, Area::Everywhere, span)));
        }
    }
    Some(Reduction { relaxed, exact: Some(exact), replacements })
}

pub fn without_dominated_types(problem: Problem) -> Problem {
    reduce(&problem).map_or(problem, |reduction| reduction.relaxed)
}

/// Whether `kind` only sets a least number of types on the whole board, as `mixed` does.
fn asks_for_types(problem: &Problem, kind: &Kind) -> bool {
    matches!(kind, Kind::Row(row) if row.limits_types(problem) && row.span.max.is_none())
}

/// The types for which some other can always be swapped in, leaving a board valid and no worse.
/// A swap leaves every cell as full as it was, so no other piece attacks more for it.
fn replacements(problem: &Problem) -> Vec<(PieceId, PieceId)> {
    // Where no attack is forbidden, the weaker type saves no work.
    if problem.peace().is_none() {
        return Vec::new();
    }
    let candidates = problem.types_where(|piece| piece.addable && !piece.blocker);
    let mut dominated = PieceSet::EMPTY;
    for old in candidates.iter() {
        // Of two types that can replace each other, the first stays.
        let dominates =
            |new| replaces(problem, new, old) && (new < old || !replaces(problem, old, new));
        if (candidates - PieceSet::of(old)).iter().any(dominates) {
            dominated = dominated | PieceSet::of(old);
        }
    }
    let mut replacements = Vec::new();
    for old in dominated.iter() {
        if let Some(new) = (candidates - dominated).iter().find(|&new| replaces(problem, new, old))
        {
            replacements.push((old, new));
        }
    }
    replacements
}

/// Whether `new` attacks no more than `old`, may stand wherever that may, and breaks and loses nothing.
fn replaces(problem: &Problem, new: PieceId, old: PieceId) -> bool {
    let board = &problem.board;
    let new_area = problem.area_of(new);
    let allows_swap = |kind: &Kind| {
        asks_for_types(problem, kind) || kind.behaviour().allows_swap(problem, new, old)
    };
    attacks_within(problem.piece(new), problem.piece(old))
        && (*new_area == Area::Everywhere
            || problem.area_of(old).iter(board).all(|cell| new_area.contains(cell)))
        && problem
            .objectives()
            .all(|tally| tally.is_sum_over_slots() && tally.is_no_worse(board, new, old))
        && problem.kinds().all(allows_swap)
}

/// Whether `strong` attacks all that `weak` does from the same cell, whatever stands in the way.
pub fn attacks_within(weak: &Piece, strong: &Piece) -> bool {
    let range = |piece: &Piece| piece.range.unwrap_or(u32::MAX);
    let first_step = |step: &Step| strong.leaps.contains(step) || strong.rides.contains(step);
    let whole_ride = |step| strong.rides.contains(step) && range(weak) <= range(strong);
    let has_screened = |&one: &Screened| match one {
        Screened::Lame { leap, .. } => strong.screened.contains(&one) || first_step(&leap),
        _ => strong.screened.contains(&one) && range(weak) <= range(strong),
    };
    weak.leaps.iter().all(first_step)
        && weak.screened.iter().all(has_screened)
        && weak.rides.iter().all(|step| whole_ride(step) || (range(weak) == 1 && first_step(step)))
}
