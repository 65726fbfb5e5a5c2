//! Bounds from tilings: no board is better than the best boards of its parts, added up.

mod bands;
mod overlap;
mod series;
#[cfg(test)]
mod tests;
mod tile;

use crate::effort::{Attempt, Effort, require};
use crate::geometry::{counts_attacks, placed_types, reach, relax};
use crate::instance::Instance;
use crate::model::{Area, Model, NonAttacking, Term};
use crate::portfolio::{Gives, Listing, SharedSearch, Task};
use crate::schedule::{Started, resuming};
use series::Tilings;
use tile::LOW_CAP;

pub const LISTING: Listing = Listing {
    name: "tiling",
    title: "tiling",
    suits: "pieces with short moves, on boards of any size",
    gives: Gives::Bounds,
    start,
    // Cutting the board frees its edges from cover, which costs much of the bound.
    share: |task| if task.instance.model().cover.is_some() { 0.1 } else { 1.0 },
    shared_search: Some(SharedSearch::Frontier),
    ..Listing::PLAIN
};

/// The work of making the relaxed models.
const WORK_PER_CELL: u64 = 500;

/// A bound on the score, and the tiles that give it, such as `3 of 12x4`.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub bound: i64,
    pub description: String,
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let local = local_model(task.instance, effort)?;
    let mut tilings = Tilings::new(task, local, [false, true], effort.control)?;
    resuming(move |effort| tilings.work(effort))
}

/// The greatest reach of a type in play, with `i64::MAX` for no limit.
fn longest_reach(model: &Model, axis: usize) -> i64 {
    let in_play = (model.types_where(|piece| piece.addable) | placed_types(model)).iter();
    let reaches = in_play.map(|id| reach(model.piece(id), axis, None));
    let lines = reaches.map(|reach| reach.endless.is_empty().then_some(reach.lines as i64));
    lines.map(|lines| lines.unwrap_or(i64::MAX)).max().unwrap_or(0)
}

/// The model without the rules that do not survive cutting.
fn local_model(instance: &Instance, effort: &mut Effort) -> Attempt<Model> {
    let (model, geometry) = (instance.model(), &instance.geometry);
    let is_local = |id| (0..3).all(|axis| reach(model.piece(id), axis, None).endless.is_empty());
    require(instance.objective.is_sum_over_slots(), "the objective is no sum over the pieces")?;
    require(
        model.objective.sum.scoped.is_empty(),
        "a term of the objective has an area of its own",
    )?;
    require(geometry.screened.is_empty(), "a lame leap, a hop or a shot depends on other pieces")?;
    // Their lines give a far better bound than any tile.
    let has_local = (geometry.addable - geometry.blockers).iter().any(is_local);
    require(has_local, "every type rides without end")?;
    effort.afford(WORK_PER_CELL * model.board.positions() as u64)?;
    let mut local = Model { symmetric: Vec::new(), later_objectives: Vec::new(), ..model.clone() };
    relax::drop_attack_counts(&mut local);
    relax::keep_attack_caps(&mut local, model);
    let costs_points = || instance.objective.slot_scores(geometry).iter().any(|&score| score < 0);
    local.cover = local.cover.filter(|_| model.piece_ids().all(is_local) && costs_points());
    local.constraints.retain(|constraint| match constraint.area {
        Area::Everywhere => relax::cap(constraint, LOW_CAP).is_some(),
        Area::Part { .. } => relax::is_sum_over_cells(&constraint.sum),
    });
    for id in model.piece_ids() {
        local.pieces[id.index()].addable = geometry.addable.contains(id);
    }
    if !local.expressions().any(|sum| sum.mentions(Term::Weight)) {
        local.board.weights = None;
    }
    let has_rules = local.cover.is_some()
        || local.non_attacking != NonAttacking::None
        || counts_attacks(&local);
    require(has_rules, "no rule is local").map(|()| local)
}
