//! The algorithms that several engines or questions share.

pub mod backtracking;
pub mod bits;
pub mod count;
pub mod cpu;
pub mod frontier;
pub mod linear;
