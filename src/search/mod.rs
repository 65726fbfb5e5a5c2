//! The algorithms that several engines or questions share.

pub mod backtracking;
pub mod bits;
#[cfg(feature = "sat")]
pub mod clauses;
pub mod conflict;
pub mod count;
pub mod cpu;
pub mod cube;
pub mod frontier;
pub mod growing;
#[cfg(feature = "highs")]
pub mod highs;
pub mod linear;
pub mod solver;
