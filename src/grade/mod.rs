//! Sets a user's program against a model, in exact arithmetic.
//!
//! `names` finds the variables that stand for pieces. `system` turns all others into binary ones.
//! Each question in `questions` then asks for the smallest board that breaks some row of one side
//! and obeys all of the other. A search answers that, so "there is none" is a proof.

mod blame;
mod elimination;
mod finder;
mod guess;
mod logic;
mod matched;
mod names;
mod questions;
mod redundant;
mod relaxation;
mod sieve;
mod smallest;
mod strategy;
mod system;
mod template;

pub use blame::Blame;
pub use matched::Matched;
pub use names::Reading;
pub use questions::{Found, Sides};
pub use redundant::Redundant;
pub use relaxation::Boxed;
pub use template::Template;
