//! The bound that takes no search: each cell holds its best type, or each type has its best count.

use crate::portfolio::{Gives, Listing, restarting};

pub const LISTING: Listing = Listing {
    name: "counts",
    title: "piece counts",
    suits: "every model",
    gives: Gives::Bounds,
    start: |task, _| restarting(move |_| Ok(task.tighten(task.instance.range.1)?)),
    ..Listing::PLAIN
};
