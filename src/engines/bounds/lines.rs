//! Where every type that can be added rides along the same lines, each line holds one piece at most.
//! So in each direction, no board beats the best slot of every line taken together.

use crate::engines::team::{Gives, Listing, Task};
use crate::problem::effort::Effort;
use crate::run::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "lines",
    title: "line bound",
    suits: "riders that all share some lines",
    gives: Gives::Bounds,
    start,
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations_with_orbits()?;
    let partitions = relations.partitions(effort)?;
    restarting(move |_| {
        for partition in &partitions {
            let mut best = vec![0; partition.lines];
            for slot in relations.open() {
                let line = partition.line_of[slot as usize] as usize;
                best[line] = relations.scores[slot as usize].max(best[line]);
            }
            task.tighten(relations.placed_score() + best.iter().sum::<i64>())?;
        }
        Ok(())
    })
}
