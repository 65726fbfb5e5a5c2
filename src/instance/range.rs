//! What the piece counts alone say of the score.

use crate::geometry::{Geometry, Other, Span, Tally, span_of};
use crate::model::Term;

/// No valid board scores less than the first, or more than the second.
pub fn score_range(geometry: &Geometry, objective: &Tally) -> (i64, i64) {
    let size = |other: &Other| match other.term {
        Term::Types => geometry.in_play.len() as i64,
        _ => other.cells.len() as i64,
    };
    let most = |sign: i64| {
        let from_others: i64 =
            objective.others.iter().map(|other| (sign * other.factor).max(0) * size(other)).sum();
        from_others + by_cells(geometry, objective, sign).min(by_types(geometry, objective, sign))
    };
    (-most(-1), most(1))
}

/// The most of `sign * score` if each cell holds its best type, or nothing.
fn by_cells(geometry: &Geometry, objective: &Tally, sign: i64) -> i64 {
    let best = |(place, &cell): (usize, &usize)| {
        let scores = geometry.types(cell).iter().map(|piece| sign * objective.factor(piece, place));
        scores.chain(geometry.placed(cell).is_none().then_some(0)).max().unwrap_or(0)
    };
    objective.cells.iter().enumerate().map(best).sum()
}

/// The most of `sign * score` if each type has its best count, all on its best cell.
fn by_types(geometry: &Geometry, objective: &Tally, sign: i64) -> i64 {
    let cells = objective.cells.len() as i64;
    let best = |piece| {
        let Span { min, max } = span_of(&geometry.model, Term::Count(piece));
        let score = (0..objective.cells.len())
            .map(|place| sign * objective.factor(piece, place))
            .max()
            .unwrap_or(0);
        let count = if score > 0 { max.unwrap_or(cells) } else { min.unwrap_or(0) };
        i128::from(score) * i128::from(count.clamp(0, cells))
    };
    let total: i128 = geometry.in_play.iter().map(best).sum();
    // Only a total that says less than `by_cells` can be too large.
    total.try_into().unwrap_or(i64::MAX)
}
