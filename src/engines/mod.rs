//! Every engine. A new one is a file here, and a line in [`ENGINES`].

mod armies;
mod backtracking;
mod blockers;
mod cases;
mod cliques;
mod counts;
mod crossings;
mod domination;
mod frontier;
mod greedy;
mod halves;
mod highs;
mod inner;
mod lines;
mod lp;
mod packing;
mod parts;
mod pattern;
#[cfg(test)]
mod planted_tests;
mod propagation;
mod remainders;
mod repair;
#[cfg(feature = "highs")]
mod safe;
#[cfg(feature = "sat")]
mod sat;
mod tabu;
#[cfg(test)]
mod tests;
mod tiling;
mod weighting;
mod window;

#[cfg(feature = "system")]
pub use lp::leads;
#[cfg(not(feature = "highs"))]
pub use lp::relax;
#[cfg(feature = "highs")]
pub use safe::relax;

use crate::portfolio::Listing;

/// Of two engines that are due at once, the earlier works first.
pub const ENGINES: &[Listing] = &[
    counts::LISTING,
    lines::LISTING,
    remainders::LISTING,
    repair::LISTING,
    tabu::LISTING,
    weighting::LISTING,
    armies::annealing::LISTING,
    greedy::LISTING,
    pattern::LISTING,
    window::LISTING,
    parts::LISTING,
    armies::LISTING,
    crossings::LISTING,
    packing::LISTING,
    domination::LISTING,
    cliques::LISTING,
    halves::LISTING,
    blockers::LISTING,
    frontier::LISTING,
    tiling::LISTING,
    cases::LISTING,
    lp::LISTING,
    #[cfg(feature = "sat")]
    sat::LISTING,
    highs::LISTING,
    #[cfg(feature = "highs")]
    safe::LISTING,
    propagation::LISTING,
];
