//! Bounds from tilings: no board is better than the best boards of its parts, added up.

mod bands;
mod join;
mod overlap;
#[cfg(feature = "system")]
mod pricing;
mod relaxed;
mod series;
#[cfg(test)]
mod tests;
mod tile;

use crate::engines::team::{Family, Gives, Listing, Scale, Task};
use crate::kernel::growing::Reach;
use crate::problem::Problem;
use crate::problem::constraint::Kind;
use crate::problem::cut::{Block, Cut};
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::instance::Instance;
use crate::run::grounds::Ground;
use crate::run::schedule::{Started, resuming};
use series::Tilings;
#[cfg(feature = "system")]
pub use {
    overlap::SCALE,
    pricing::{Pricing, pricing},
};

pub const LISTING: Listing = Listing {
    name: "tiling",
    title: "tiling",
    suits: "pieces with short moves, on boards of any size",
    gives: Gives::BoardsAndBounds,
    start,
    // Cutting the board frees its edges from cover, which costs much of the bound.
    weight: |task| match task.instance.problem().cover() {
        Some(_) => 0.1,
        None if task.has_few_pieces() => 1.0,
        None => 4.0,
    },
    family: Some(Family::Frontier),
    reductions: &[Ground::DOMINATED_TYPES, Ground::CLOSED_SLOTS],
    smallest: Scale::Case,
    ..Listing::PLAIN
};

/// The work of making the relaxed problems.
const WORK_PER_CELL: u64 = 500;

/// A bound on the score, and the tiles that give it, such as `3 of 12x4`.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub bound: i64,
    pub description: String,
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let local = local_problem(task.instance, effort)?;
    let mut tilings = Tilings::new(task, local, [false, true], effort.control)?;
    resuming(move |effort| tilings.work(effort))
}

/// The problem without the constraints that do not survive cutting, or that would not repay their cost.
fn local_problem(instance: &Instance, effort: &mut Effort) -> Attempt<Problem> {
    let problem = instance.problem();
    let geometry = &instance.geometry;
    let objective = &problem.objective.tally;
    let is_local = |id| (0..3).all(|axis| Reach::new(problem.piece(id), axis).endless.is_empty());
    require(objective.is_sum_over_slots(), "the objective is no sum over the pieces")?;
    require(geometry.screened.is_empty(), "a lame leap, a hop or a shot depends on other pieces")?;
    // Their lines give a far better bound than any tile.
    let has_local = (geometry.addable - geometry.blockers).iter().any(is_local);
    require(has_local, "every type rides without end")?;
    effort.afford(WORK_PER_CELL * problem.board.positions() as u64)?;

    let mut local = problem.clone();
    local.keep_local_constraints();
    for (id, piece) in problem.piece_ids().zip(&mut local.pieces) {
        piece.addable = geometry.addable.contains(id);
    }
    // Cover bounds the score only where pieces cost points.
    let is_cover_of_use = problem.cover().is_some()
        && problem.piece_ids().all(is_local)
        && objective.slot_factors(geometry).any(|(_, factor)| factor < 0);
    local.constraints.retain(|one| is_cover_of_use || !matches!(one.kind, Kind::Cover(_)));
    // Rows are worth a tiling only if they lie all over the board, as those of a rule for each cell do.
    let has_many_rows = local.rows().count() >= problem.board.positions() / 2;
    require(has_many_rows || local.rows().count() < local.constraints.len(), "no rule is local")?;
    if problem.board.topology.is_twisted() {
        let whole = Block { origin: [0; 3], size: problem.board.sides() };
        return Ok(local.within(&Cut::block(&local, whole, false)));
    }
    Ok(local)
}
