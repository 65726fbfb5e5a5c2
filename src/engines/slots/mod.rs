//! The exhaustive searches on sets of slots, which they keep as bitsets.

mod backtracking;
pub mod blockers;
pub mod cliques;
pub mod domination;
pub mod packing;
