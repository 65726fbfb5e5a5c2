//! The engines that find boards, and prove nothing.

pub mod greedy;
pub mod pattern;
pub mod repair;
pub mod tabu;
pub mod weighting;
pub mod window;
