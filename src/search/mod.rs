//! What an ILP solver does badly: counting, listing, strips, quick first boards, and searches
//! that know the geometry.

pub mod bits;
pub mod count;
pub mod cpu;
pub mod frontier;
pub mod linear;
pub mod optimise;
pub mod problem;
