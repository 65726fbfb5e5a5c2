//! Boards that take no search: the placed pieces alone, and the best bundled pattern.

use crate::check::check;
use crate::construct;
use crate::effort::{Effort, MILLISECOND};
use crate::portfolio::{Gives, Listing, Task};
use crate::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "pattern",
    title: "pattern",
    suits: "the models that a bundled construction fits",
    gives: Gives::Boards,
    start,
    ..Listing::PLAIN
};

/// The work of reading and fitting the patterns, and of checking one cell of a board.
const WORK_TO_FIT: u64 = 2 * MILLISECOND;
const WORK_PER_CELL: u64 = 50;

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    restarting(move |effort| {
        // A pattern may use a type that the task's model has dropped.
        let original = task.ledger.original();
        let model = &original.model;
        effort.afford(WORK_TO_FIT + WORK_PER_CELL * model.board.positions() as u64)?;
        let bare = check(model, &model.placed).ok();
        let constructed = construct::best(model, effort.control)?.map(|found| found.board);
        bare.into_iter().chain(constructed).try_for_each(|board| original.record(board))?;
        Ok(task.ledger.adopt_best()?)
    })
}
