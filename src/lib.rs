//! Integer programming for chess-piece placement, with every board checked.

mod check;
mod control;
mod error;
mod expr;
mod model;
mod render;
mod spec;
#[cfg(test)]
mod testing;

pub use check::{Rejected, Verified, check};
pub use control::{Control, Progress};
pub use error::{Diagnostic, Error, Result};
pub use model::{Cell, Model, Number, Placed, Placement};
