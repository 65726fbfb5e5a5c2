//! Large neighbourhood search. It keeps the best board but for a small part, and solves that exactly.
//! So it improves a board under any rules.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::engines::team::choice::inner_team;
use crate::engines::team::{Gives, Listing, Scale, Solving, Task};
use crate::kernel::model::{Placed, Placement};
use crate::problem::Problem;
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND, require};
use crate::problem::geometry::Geometry;
use crate::run::schedule::{Engine, Started, resuming};

pub const LISTING: Listing = Listing {
    name: "window",
    title: "window search",
    suits: "every model of some size, once it has a board",
    gives: Gives::Boards,
    start,
    weight: |task| if task.instance.geometry.slot_count() > LARGE { 1.0 } else { 0.125 },
    smallest: Scale::Whole,
    ..Listing::PLAIN
};

/// Smaller models are solved whole as soon as in windows, and on larger ones few searches end.
const SMALL: usize = 64;
const LARGE: usize = 1_000;
/// The work that a window gets, and more for each position of the board.
const WORK_PER_WINDOW: u64 = 15 * MILLISECOND;
const WORK_PER_CELL: u64 = 10_000;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    require(geometry.slot_count() > SMALL, "the model is small")?;
    let (team, options) = inner_team(task.options, Scale::Window);
    let work = WORK_PER_WINDOW + WORK_PER_CELL * geometry.problem.board.positions() as u64;
    // Taking pieces off anywhere frees few slots only where the others' conflicts close the rest.
    let may_scatter =
        task.instance.relations_with_orbits().is_ok_and(|relations| !relations.has_cover());
    let mut random = Rng::with_seed(task.options.seed);
    let mut sizes = [24.0, 6.0];
    let mut current: Option<(Solving, usize, u64)> = None;
    resuming(move |effort| {
        loop {
            let Some((solving, kind, left)) = &mut current else {
                effort.admit(work / 4)?;
                let best = task.ledger.entries().best.clone();
                let kind = usize::from(may_scatter && random.bool());
                let problem = match (best, kind) {
                    (Some(best), 0) => boxed(geometry, best.placement(), sizes[0], &mut random),
                    (Some(best), _) => scattered(geometry, best.placement(), sizes[1], &mut random),
                    (None, _) => boxed(geometry, &geometry.problem.placed, sizes[0], &mut random),
                };
                let ledger = Arc::new(task.ledger.case(problem));
                current = Some((Solving::as_written(ledger, team.clone(), &options), kind, work));
                continue;
            };
            if let Some(is_solved) = go_on(solving, left, effort)? {
                let most = geometry.problem.board.positions() as f64;
                sizes[*kind] =
                    (sizes[*kind] * if is_solved { 1.1 } else { 0.8 }).clamp(3.0, most.max(3.0));
                current = None;
            }
            effort.spend(0)?;
        }
    })
}

/// Once the window is done with, tells whether it was solved within the work that was `left`.
fn go_on(solving: &Solving, left: &mut u64, effort: &mut Effort) -> Attempt<Option<bool>> {
    let before = effort.spent();
    let ending = solving.work(effort);
    *left = left.saturating_sub(effort.spent() - before);
    match ending {
        Ok(()) => Ok(Some(true)),
        Err(Halt::OutOfWork { needs }) if needs >= *left => Ok(Some(false)),
        Err(Halt::OutOfWork { needs: 0 }) => Ok(None),
        Err(halt) => Err(halt),
    }
}

fn added<'a>(geometry: &'a Geometry, board: &'a Placement) -> impl Iterator<Item = Placed> + 'a {
    board
        .pieces()
        .iter()
        .copied()
        .filter(|one| geometry.placed(geometry.problem.board.index(one.cell)).is_none())
}

/// The problem of the boards that differ from `best` only in a box of about so many `cells`,
/// and in its images.
fn boxed(geometry: &Geometry, best: &Placement, cells: f64, random: &mut Rng) -> Problem {
    let board = &geometry.problem.board;
    let mut left = cells;
    let sides = board.sides();
    let mut order = [0, 1, 2];
    random.shuffle(&mut order);
    order.sort_by_key(|&axis| sides[axis] > 1 && f64::from(sides[axis]) > cells.sqrt());
    let mut ranges = [(0, 0); 3];
    for (place, axis) in order.into_iter().enumerate() {
        let later = order[place + 1..].iter().filter(|&&axis| sides[axis] > 1).count();
        let stretch = if later > 0 { 0.6 + random.f64() } else { 1.0 };
        let length =
            ((left.powf(1.0 / (1 + later) as f64) * stretch).round() as i32).clamp(1, sides[axis]);
        left /= f64::from(length);
        let start = random.i32(1 - length..sides[axis]);
        ranges[axis] =
            (if board.wraps(axis) { start } else { start.clamp(0, sides[axis] - length) }, length);
    }
    let is_inside = |cell| {
        let at = board.cell(cell).by_axis();
        (0..3).all(|axis| (at[axis] - ranges[axis].0).rem_euclid(sides[axis]) < ranges[axis].1)
    };
    let mut is_open = vec![false; board.positions()];
    for cell in board.cell_indices().filter(|&cell| is_inside(cell)) {
        is_open[geometry.orbit_label(cell)] = true;
    }
    let is_open = |cell| is_open[geometry.orbit_label(cell)];
    let kept = added(geometry, best).filter(|one| !is_open(board.index(one.cell)));
    geometry.problem.with_choices(kept, |_, cell| is_open(cell))
}

/// The problem of the boards that keep all of `best` but about so many `pieces`, and their images.
fn scattered(geometry: &Geometry, best: &Placement, pieces: f64, random: &mut Rng) -> Problem {
    let mut kept: Vec<Placed> = added(geometry, best).collect();
    random.shuffle(&mut kept);
    let label = |one: &Placed| geometry.orbit_label(geometry.problem.board.index(one.cell));
    let freed: FxHashSet<usize> = kept.iter().take(pieces as usize).map(label).collect();
    geometry
        .problem
        .with_choices(kept.into_iter().filter(|one| !freed.contains(&label(one))), |_, _| true)
}
