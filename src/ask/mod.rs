//! The questions that users ask. Each runs engines, joins their bounds, and has every board checked.

#[cfg(feature = "system")]
pub mod certificate;
pub mod check;
pub mod compare;
pub mod count;
pub mod draw;
pub mod explain;
pub mod grade;
pub mod pattern;
mod punctual;
pub mod relaxation;
pub mod separate;
pub mod shards;
pub mod solve;
pub mod strip;
pub mod sweep;
