//! Results as text, JSON, pictures and documents.

pub mod count;
pub mod explain;
pub mod pattern;
pub mod compare;
pub mod strip;
pub mod diagram;
pub mod escape;
pub mod json;
pub mod picture;
pub mod sweep;
pub mod table;
pub mod text;
