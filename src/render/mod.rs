//! Results as text, JSON, pictures and documents. Each question's result has a file here.

pub mod batch;
pub mod diagram;
pub mod document;
pub mod escape;
pub mod fractional;
pub mod json;
pub mod picture;
pub mod table;
pub mod text;

pub use batch::Batch;
pub use picture::Picture;
pub use table::Table;
