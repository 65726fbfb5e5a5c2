//! Domination by riders on four axes, such as queens, lines first.
//!
//! Call the axes rows, columns and the two kinds of diagonal. Few pieces leave many rows and columns
//! empty, and the cells where those cross must be covered along diagonals. Each such cell joins two
//! diagonals, and a matching of them needs a piece for every two of its edges. So the search chooses
//! the empty rows and columns first, and places pieces only where that bound allows.

mod grid;
mod lines;
mod matching;
mod pieces;

use std::sync::Arc;

use crate::engines::team::{Gives, Listing, Task, tree};
use crate::problem::effort::Effort;
use crate::run::grounds::Ground;
use crate::run::schedule::Started;
use crate::search::bits::{require_room, with_many_words};
use crate::search::cube::Cube;
use grid::Grid;
use lines::LineSearch;

pub const LISTING: Listing = Listing {
    name: "crossings",
    title: "crossing search",
    suits: "plain cover by the fewest riders on four axes, with up to 64 lines on each",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |_| 6.0,
    reductions: &[Ground::SYMMETRY],
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
    require_room(relations.scores.len())?;
    with_many_words!(relations.scores.len(), W => {
        let grid = Arc::new(Grid::<W>::new(task, relations, effort)?);
        tree(task, Cube::root(&[]), move |_| Ok(LineSearch::new(task, grid.clone())), effort)
    })
}
