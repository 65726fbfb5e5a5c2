//! Every engine. A new one is a file here, and a line in [`ENGINES`].

mod boards;
mod bounds;
pub mod counting;
mod dividing;
pub mod ilp;
mod lines;
pub mod narrow;
pub mod options;
#[cfg(test)]
mod planted_tests;
#[cfg(test)]
mod reach_tests;
mod slots;
pub mod team;
#[cfg(test)]
mod tests;

#[cfg(feature = "system")]
pub use ilp::lp::leads;

use crate::engines::team::Listing;

/// Of two engines that are due at once, the earlier works first.
pub const ENGINES: &[Listing] = &[
    bounds::counts::LISTING,
    bounds::lines::LISTING,
    bounds::remainders::LISTING,
    boards::repair::LISTING,
    boards::tabu::LISTING,
    boards::weighting::LISTING,
    boards::violations::LISTING,
    lines::armies::annealing::LISTING,
    boards::greedy::LISTING,
    boards::pattern::LISTING,
    boards::lattice::LISTING,
    boards::stretching::LISTING,
    boards::symmetric::LISTING,
    boards::window::LISTING,
    dividing::parts::LISTING,
    lines::armies::LISTING,
    lines::crossings::LISTING,
    slots::packing::LISTING,
    slots::domination::LISTING,
    slots::cliques::LISTING,
    lines::halves::LISTING,
    slots::blockers::LISTING,
    narrow::frontier::LISTING,
    narrow::tiling::LISTING,
    narrow::border::LISTING,
    dividing::cases::LISTING,
    ilp::lp::LISTING,
    #[cfg(feature = "sat")]
    ilp::sat::LISTING,
    ilp::highs::LISTING,
    #[cfg(feature = "highs")]
    ilp::safe::LISTING,
    ilp::propagation::LISTING,
];
