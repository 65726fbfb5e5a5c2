//! Boards that take no search: the placed pieces alone, and the best bundled pattern.

use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::problem::effort::{Effort, MILLISECOND};
use crate::run::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "pattern",
    title: "pattern",
    suits: "the models that a bundled construction fits",
    gives: Gives::Boards,
    start,
    smallest: Scale::Whole,
    ..Listing::PLAIN
};

/// The work of reading and fitting the patterns, and of checking one cell of a board.
const WORK_TO_FIT: u64 = 2 * MILLISECOND;
const WORK_PER_CELL: u64 = 50;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    restarting(move |effort| {
        let original = task.ledger.original();
        effort.afford(WORK_TO_FIT + WORK_PER_CELL * original.problem.board.positions() as u64)?;
        original.consider(&original.problem.placed)?;
        Ok(task.ledger.consider_patterns(effort.control)?)
    })
}
