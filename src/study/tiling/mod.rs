//! Bounds from tilings: no board is better than the best boards of its parts, added up.

mod bands;
mod overlap;
pub mod relax;
mod search;
#[cfg(test)]
mod tests;
mod tile;

use super::Options;
use super::ledger::Ledger;
use super::solve::unless_stopped;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::model::{Area, Model, NonAttacking, Term};
use search::Search;
use tile::LOW_CAP;

/// A bound on the score, and the tiles that give it, such as `3 of 12x4`.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub bound: i64,
    pub description: String,
}

/// Tightens the ledger's bound with ever dearer tilings, until it stops or the work is spent.
/// It visits about `most_visits` states at most, and gives the best tiling, if there was any.
pub fn tighten(ledger: &Ledger, options: &Options, most_visits: usize) -> Result<Option<Tiling>> {
    let Some(local) = local_model(ledger) else { return Ok(None) };
    let mut search =
        Search::new(ledger, allowances(&local, options).map(|visits| visits.min(most_visits)));
    unless_stopped(search.run(&local))?;
    Ok(search.best)
}

/// The states that may be visited for bands side by side, and for overlapping ones. Other engines
/// settle a small board soon, so it gets few; a large one gets enough for a few bands along it.
fn allowances(model: &Model, options: &Options) -> [usize; 2] {
    let cells = model.board.positions();
    // With one thread the other engines have to wait for this one.
    let share = if options.thread_count() == 1 { 2 } else { 1 };
    [(300, 30_000_000 + 200 * cells), (1000, 200_000_000)]
        .map(|(factor, most)| (factor * cells).saturating_mul(cells).min(most) / share)
}

/// The model without the rules that do not survive cutting; `None` if tilings are of no use to it.
fn local_model(ledger: &Ledger) -> Option<Model> {
    let (model, geometry) = (ledger.model, Geometry::new(ledger.model));
    let is_local = |id| (0..3).all(|axis| relax::reach(model.piece(id), axis).is_some());
    // Where every type rides without end, its lines give a far better bound than any tile.
    if !ledger.objective.is_sum_over_slots()
        || !(geometry.addable - geometry.blockers).iter().any(is_local)
    {
        return None;
    }
    let mut local = model.clone();
    relax::drop_attack_counts(&mut local);
    let costs_points = || ledger.objective.slot_scores(&geometry).iter().any(|&score| score < 0);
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
    (local.cover.is_some() || local.non_attacking != NonAttacking::None).then_some(local)
}
