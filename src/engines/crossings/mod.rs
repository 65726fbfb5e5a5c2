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

use crate::effort::Effort;
use crate::portfolio::{Gives, Listing, Task, tree};
use crate::schedule::Started;
use crate::search::bits::{require_room, with_words};
use crate::search::cube::Cube;
use grid::Grid;
use lines::Search;

pub const LISTING: Listing = Listing {
    name: "crossings",
    title: "crossing search",
    suits: "plain cover by the fewest riders on four axes, with up to 64 lines on each",
    gives: Gives::BoardsAndBounds,
    start,
    share: |_| 6.0,
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
    require_room(relations.scores.len())?;
    with_words!(relations.scores.len(), W => {
        let grid = Arc::new(Grid::<W>::new(task.instance, relations, effort)?);
        tree(task, Cube::root(&[]), move |_| Ok(Search::new(task, grid.clone())), effort)
    })
}
