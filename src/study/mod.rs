//! The questions that users ask. Each runs engines, joins their bounds, and has every board checked.

#[cfg(feature = "system")]
pub mod certificate;
pub mod cliques;
pub mod compare;
pub mod construction;
pub mod count;
pub mod drawing;
pub mod explain;
pub mod grade;
pub mod judgement;
pub mod lp;
mod punctual;
mod puzzle;
pub mod separate;
pub mod shards;
pub mod solve;
pub mod strip;
pub mod sweep;
mod team;
