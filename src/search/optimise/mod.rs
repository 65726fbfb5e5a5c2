//! Searches for the best board that race HiGHS. Each is a function of a [`Task`] and an [`Effort`],
//! and returns at once if the model's structure does not suit it.

mod armies;
mod cover_walk;
mod covers;
mod domination;
mod line_walk;
mod lines;
mod narrow;
mod packing;
mod packing_walk;
mod remainders;
mod task;

pub use task::Task;

use super::effort::Effort;
use crate::error::Result;

/// A search, by the name that results give it.
#[derive(Clone, Copy)]
pub struct Search {
    pub name: &'static str,
    pub run: fn(&Task, &mut Effort) -> Result<()>,
}

/// Bounds that take no search.
pub const BOUNDS: &[Search] = &[Search { name: "line bound", run: lines::run }];

/// Local searches, which find boards and prove nothing.
pub const WALKS: &[Search] = &[
    Search { name: "line walk", run: line_walk::run },
    Search { name: "packing walk", run: packing_walk::run },
    Search { name: "cover walk", run: cover_walk::run },
];

/// Searches that close the gap whatever the number of pieces, if the board is narrow enough.
pub const SWEEPS: &[Search] = &[Search { name: "frontier program", run: narrow::run }];

/// The one proof whose work does not grow with the number of pieces.
pub const REMAINDERS: &[Search] = &[Search { name: "remainders", run: remainders::run }];

/// Searches that close the gap if they end, or else tighten it.
pub const PROOFS: &[Search] = &[
    REMAINDERS[0],
    Search { name: "army search", run: armies::run },
    Search { name: "domination search", run: domination::run },
    Search { name: "packing search", run: packing::run },
];
