//! Backtracking on bitsets, which bounds every constraint by partitions of the slots into cliques.

use super::backtracking::optimiser;
use crate::engines::team::{Family, Gives, Listing, Task};
use crate::problem::effort::{Attempt, require};
use crate::problem::instance::{Instance, Relations};
use crate::run::grounds::Ground;
use crate::search::backtracking::enumerator;
use crate::search::count::Counting;

pub const LISTING: Listing = Listing {
    name: "cliques",
    title: "clique search",
    suits: "fixed conflicts and linear constraints",
    gives: Gives::BoardsAndBounds,
    start: |task, effort| optimiser(task, uncovered(task.instance)?, effort),
    weight,
    count_weight: |_| 2.0,
    counting: Some(Counting::ByCases(|instance, target, _, effort| {
        enumerator(uncovered(instance)?, target, effort)
    })),
    family: Some(Family::Backtracking),
    reductions: &[Ground::SYMMETRY],
    ..Listing::PLAIN
};

fn uncovered(instance: &Instance) -> Attempt<&Relations> {
    let relations = instance.relations_with_orbits()?;
    require(!relations.has_cover(), "the model has `cover`")?;
    Ok(relations)
}

/// With no constraints the packing search has the better bound.
fn weight(task: &Task) -> f64 {
    if task.instance.relations().is_ok_and(Relations::is_unconstrained) { 0.02 } else { 0.75 }
}
