//! Every engine. A new one is a file here, and a line in [`ENGINES`].

mod armies;
mod backtracking;
mod blockers;
mod cliques;
mod counts;
mod domination;
mod frontier;
mod highs;
mod lines;
mod lp;
mod packing;
mod pattern;
mod propagation;
mod remainders;
mod repair;
#[cfg(feature = "highs")]
mod safe;
mod tabu;
#[cfg(test)]
mod tests;
mod tiling;
mod weighting;

#[cfg(not(feature = "highs"))]
pub use lp::relax;
#[cfg(feature = "highs")]
pub use safe::relax;

use crate::portfolio::Listing;

/// Of two engines that are due at once, the earlier works first. A count takes the first that suits.
pub const ENGINES: &[Listing] = &[
    counts::LISTING,
    lines::LISTING,
    remainders::LISTING,
    repair::LISTING,
    tabu::LISTING,
    weighting::LISTING,
    pattern::LISTING,
    armies::LISTING,
    packing::LISTING,
    domination::LISTING,
    cliques::LISTING,
    blockers::LISTING,
    frontier::LISTING,
    tiling::LISTING,
    lp::LISTING,
    highs::LISTING,
    #[cfg(feature = "highs")]
    safe::LISTING,
    propagation::LISTING,
];
