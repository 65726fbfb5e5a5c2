//! Branch and bound for two armies, where only their sizes matter. It hands each contested line to one
//! army or the other; once nothing is contested, each takes what it needs. The second army may also
//! be the safe cells, which no piece of the first must attack or stand on.

pub mod annealing;
mod fronts;
mod search;
mod sides;

use std::sync::Arc;

use crate::engines::team::{Gives, Listing, Task, tree};
use crate::problem::effort::Effort;
use crate::run::grounds::Ground;
use crate::run::schedule::Started;
use crate::search::bits::{require_room, with_many_words};
use crate::search::cube::Cube;
use fronts::Field;
use search::ArmySearch;
use sides::Sides;

pub const LISTING: Listing = Listing {
    name: "armies",
    title: "army search",
    suits: "two armies of one type each, or one type and its safe cells, where only their numbers count",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |_| 24.0,
    reductions: &[Ground::SYMMETRY],
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let sides = Sides::new(task.instance, effort)?;
    require_room(task.instance.problem().board.cell_indices().count())?;
    with_many_words!(sides.cells[0].len().max(sides.cells[1].len()), W => {
        let field = Arc::new(Field::<W>::new(task, sides, effort)?);
        tree(task, Cube::root(&[]), move |_| Ok(ArmySearch::new(task, field.clone())), effort)
    })
}
