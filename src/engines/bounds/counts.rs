//! The bounds that take no search and no tables. Each cell holds its best type at most; and a small LP,
//! with one variable for the number of each type, knows the constraints, the lines and the cover.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::engines::team::{Gives, Listing, Task};
use crate::kernel::model::{Area, Number, PieceId, Screened, Step};
use crate::problem::constraint::{Kind, LinearRow};
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::{CrossingLines, Geometry, crossing_lines, lines};
use crate::problem::instance::NOTHING;
use crate::run::schedule::{Started, restarting};
use crate::search::linear::SmallLp;

pub const LISTING: Listing = Listing {
    name: "counts",
    title: "piece counts",
    suits: "every model",
    gives: Gives::Bounds,
    start,
    weight: |_| 4.0,
    ..Listing::PLAIN
};

const WORK_PER_STEP: u64 = 20;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    restarting(move |effort| {
        task.tighten(task.instance.range.1)?;
        let geometry = &task.instance.geometry;
        let rides: usize = geometry
            .problem
            .pieces
            .iter()
            .map(|piece| 1 + piece.rides.len() + piece.screened.len())
            .sum();
        effort.afford(WORK_PER_STEP * (rides * geometry.problem.board.positions()) as u64)?;
        let Some(lp) = by_types(geometry, effort)? else {
            return Ok(());
        };
        let whole = |bound: Number| bound.floor().to_i64().unwrap_or(i64::MAX);
        Ok(task.tighten(lp.bound(effort)?.map_or(NOTHING, whole))?)
    })
}

/// An LP that every valid board obeys. Its variables are the numbers of the types in play.
fn by_types(geometry: &Geometry, effort: &mut Effort) -> Attempt<Option<SmallLp>> {
    let problem = &*geometry.problem;
    let board = &problem.board;
    if !problem.objective.tally.is_sum_over_slots() {
        return Ok(None);
    }
    let sum = |factor: &dyn Fn(PieceId) -> i64| Vec::from_iter(geometry.in_play.iter().map(factor));
    // Each row is a sum, and the least that it must come to.
    let mut rows = BTreeSet::new();
    for LinearRow { tally, span, .. } in problem.rows() {
        if tally.area == Area::Everywhere && tally.is_sum_over_slots() {
            for (sign, limit) in span.upper_limits() {
                rows.insert((sum(&|id| tally.best_factor(board, id, -sign)), -limit));
            }
        }
    }
    // Along a line, riders that must not meet need a cut between each two. On a closed line that is more.
    for riders in geometry.threats() {
        effort.control.proceed()?;
        if riders.exclude_each_other() && riders.range.is_none() && !geometry.bends(riders.step) {
            let factor =
                |id| i64::from(riders.cuts.contains(id)) - i64::from(riders.types.contains(id));
            rows.insert((sum(&factor), -(lines(board, riders.step, |_| false).len() as i64)));
        }
    }
    for kind in problem.kinds() {
        if let Kind::AttackCounts(counts) = kind {
            rows.extend(counts.limits_on_numbers(geometry));
        }
    }
    if let Some(cover) = problem.cover() {
        let least = i64::from(cover.limits.min);
        let factor =
            |id| most_attacked(geometry, id) + least * i64::from(cover.exempting.contains(id));
        rows.insert((sum(&factor), least * cover.cells.size(board) as i64));
        let fewest: usize = crossing_lines(problem).iter().map(CrossingLines::fewest_pieces).sum();
        rows.insert((sum(&|_| 1), fewest as i64));
    }
    let scores = sum(&|id| problem.objective.tally.best_factor(board, id, 1));
    Ok(Some(SmallLp { scores, most_in_all: board.cell_indices().count() as i64, rows }))
}

/// No piece of the type attacks more cells.
fn most_attacked(geometry: &Geometry, id: PieceId) -> i64 {
    let piece = geometry.problem.piece(id);
    let range = piece.range.map_or(i64::MAX / 2, i64::from);
    let along = |step: Step, ways: i64| {
        if geometry.bends(step) {
            return (geometry.problem.board.positions() as i64).min(ways * range);
        }
        let longest = lines(&geometry.problem.board, step, |_| false)
            .iter()
            .map(|line| line.cells.len())
            .max();
        (longest.unwrap_or(1) as i64 - 1).min(ways * range)
    };
    let axes = piece.rides.iter().filter(|&&step| step > -step || !piece.rides.contains(&-step));
    let rides = axes.map(|&step| along(step, 1 + i64::from(piece.rides.contains(&-step))));
    let screened = piece.screened.iter().map(|one| match *one {
        Screened::Shoot(step) => along(step, 1),
        Screened::Lame { .. } | Screened::Hop(_) => 1,
    });
    piece.leaps.len() as i64 + rides.chain(screened).sum::<i64>()
}
