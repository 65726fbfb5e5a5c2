//! What an ILP solver does badly: counting, listing, strips, quick first boards, and searches
//! that know the geometry.

mod bits;
pub mod contest;
pub mod count;
mod cpu;
pub mod effort;
pub mod frontier;
pub mod linear;
pub mod optimise;
mod parts;
pub mod problem;
mod score_range;
