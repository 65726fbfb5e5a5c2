//! Dynamic programming over the frontier of a sweep, which settles narrow boards of any length.

use crate::effort::Effort;
use crate::instance::NOTHING;
use crate::portfolio::{Gives, Listing, Started, Task, restarting};
use crate::search::count::Counting;
use crate::search::frontier;

pub const LISTING: Listing = Listing {
    name: "frontier",
    title: "frontier program",
    suits: "narrow boards, or short moves on small ones",
    gives: Gives::BoardsAndBounds,
    start,
    share: |_| 0.5,
    counting: Some(Counting::AtOnce(frontier::count)),
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, _: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
    frontier::require_narrow(relations)?;
    restarting(move |effort| {
        let Some(best) = frontier::optimum(relations, effort)? else {
            return Ok(task.tighten(NOTHING)?);
        };
        task.offer(best.slots)?;
        Ok(task.tighten(best.score)?)
    })
}
