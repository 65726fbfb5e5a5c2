//! The engines that find boards, and prove nothing.

pub mod greedy;
pub mod lattice;
pub mod pattern;
pub mod repair;
pub mod stretching;
pub mod symmetric;
pub mod tabu;
pub mod violations;
pub mod weighting;
pub mod window;
