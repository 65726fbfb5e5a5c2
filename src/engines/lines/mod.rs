//! The searches that decide whole lines of the board at a time.

pub mod armies;
pub mod crossings;
pub mod halves;
