//! Results as text, JSON, pictures and documents.

pub mod compare;
pub mod count;
pub mod diagram;
mod escape;
pub mod explain;
pub mod json;
pub mod pattern;
pub mod picture;
pub mod strip;
pub mod sweep;
pub mod table;
pub mod text;
