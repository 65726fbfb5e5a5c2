//! The engines that give a bound at once, with no search.

pub mod counts;
pub mod lines;
pub mod remainders;
