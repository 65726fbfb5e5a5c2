//! Backtracking for set cover, on bitsets. It branches on the cell with the fewest ways to be
//! covered, and bounds by what the best of the open slots can still cover.

use super::backtracking::optimiser;
use crate::engines::team::{Family, Gives, Listing, Task};
use crate::problem::effort::{Attempt, require};
use crate::problem::instance::{Instance, Relations};
use crate::run::grounds::Ground;
use crate::search::backtracking::enumerator;
use crate::search::count::Counting;

pub const LISTING: Listing = Listing {
    name: "domination",
    title: "domination search",
    suits: "cover by few pieces",
    gives: Gives::BoardsAndBounds,
    start: |task, effort| optimiser(task, covering(task.instance)?, effort),
    weight,
    counting: Some(Counting::ByCases(|instance, target, _, effort| {
        enumerator(covering(instance)?, target, effort)
    })),
    family: Some(Family::Backtracking),
    reductions: &[Ground::SYMMETRY],
    counts_as: Some("cover"),
    ..Listing::PLAIN
};

fn covering(instance: &Instance) -> Attempt<&Relations> {
    let relations = instance.relations_with_orbits()?;
    require(relations.has_cover(), "the model has no `cover`")?;
    Ok(relations)
}

fn weight(task: &Task) -> f64 {
    if task.has_few_pieces() { 4.0 } else { 0.06 }
}
