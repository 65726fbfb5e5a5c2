//! Results as text, JSON, pictures and documents.

pub mod diagram;
pub mod picture;
