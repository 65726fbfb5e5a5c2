//! The bounds that take no search and no tables. Each cell holds its best type at most; and a small LP,
//! with one variable for the number of each type, knows the constraints, the lines and the cover.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::effort::{Attempt, Effort};
use crate::geometry::{Geometry, Tally, lines};
use crate::instance::NOTHING;
use crate::model::{Area, CoverCells, Number, PieceId, Screened, Step};
use crate::portfolio::{Gives, Listing, Task};
use crate::schedule::{Started, restarting};
use crate::search::linear::SmallLp;

pub const LISTING: Listing = Listing {
    name: "counts",
    title: "piece counts",
    suits: "every model",
    gives: Gives::Bounds,
    start,
    share: |_| 4.0,
    ..Listing::PLAIN
};

const WORK_PER_STEP: u64 = 20;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    restarting(move |effort| {
        task.tighten(task.instance.range.1)?;
        let geometry = &task.instance.geometry;
        let rides: usize = geometry
            .model
            .pieces
            .iter()
            .map(|piece| 1 + piece.rides.len() + piece.screened.len())
            .sum();
        effort.afford(WORK_PER_STEP * (rides * geometry.model.board.positions()) as u64)?;
        let Some(lp) = by_types(geometry, &task.instance.objective, effort)? else {
            return Ok(());
        };
        let whole = |bound: Number| bound.floor().to_i64().unwrap_or(i64::MAX);
        Ok(task.tighten(lp.bound(effort)?.map_or(NOTHING, whole))?)
    })
}

/// An LP that every valid board obeys. Its variables are the numbers of the types in play.
fn by_types(
    geometry: &Geometry,
    objective: &Tally,
    effort: &mut Effort,
) -> Attempt<Option<SmallLp>> {
    let model = &geometry.model;
    let cells = model.board.cell_indices().count() as i64;
    let sum = |factor: &dyn Fn(PieceId) -> i64| Some(geometry.in_play.iter().map(factor).collect());
    // The most that one piece can add to `sign * tally`.
    let most = |tally: &Tally, sign: i64| {
        let best =
            |id| (0..tally.cells.len()).map(|at| sign * tally.factor(id, at)).max().unwrap_or(0);
        sum(&best).filter(|_| tally.is_sum_over_slots())
    };
    let mut rows = BTreeSet::new();
    let mut at_least = |sum: Option<Vec<i64>>, limit| rows.extend(sum.map(|sum| (sum, limit)));

    for constraint in model.constraints.iter().filter(|one| one.area == Area::Everywhere) {
        let (tally, span) = Tally::constraint(model, constraint)?;
        for (sign, limit) in [(1, span.min), (-1, span.max)] {
            limit.into_iter().for_each(|limit| at_least(most(&tally, sign), sign * limit));
        }
    }
    // Along a line, riders that must not meet need a cut between each two. On a closed line that is more.
    for riders in geometry.threats().iter().filter(|r| r.exclude_each_other() && r.range.is_none())
    {
        effort.control.proceed()?;
        let factor =
            |id| i64::from(riders.cuts.contains(id)) - i64::from(riders.types.contains(id));
        at_least(sum(&factor), -(lines(&model.board, riders.step, |_| false).len() as i64));
    }
    if let Some(cover) = model.cover {
        let exempting =
            if cover.cells == CoverCells::Empty { geometry.in_play } else { geometry.blockers };
        let least = i64::from(cover.limits.min);
        at_least(
            sum(&|id| most_attacked(geometry, id) + least * i64::from(exempting.contains(id))),
            least * cells,
        );
    }
    Ok(most(objective, 1).map(|scores| SmallLp { scores, most_in_all: cells, rows }))
}

/// No piece of the type attacks more cells.
fn most_attacked(geometry: &Geometry, id: PieceId) -> i64 {
    let piece = geometry.model.piece(id);
    let range = piece.range.map_or(i64::MAX / 2, i64::from);
    let along = |step: Step, ways: i64| {
        let longest =
            lines(&geometry.model.board, step, |_| false).iter().map(|line| line.cells.len()).max();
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
