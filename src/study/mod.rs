//! The questions that users ask. Each runs engines, joins their bounds, and has every board checked.

mod by_highs;
mod by_linear_search;
mod by_safe_search;
pub mod compare;
pub mod count;
pub mod explain;
mod ledger;
pub mod lp;
mod options;
pub mod pattern;
mod punctual;
pub mod separate;
pub mod solve;
pub mod strip;
pub mod tiling;

pub use options::{Engine, Options};
