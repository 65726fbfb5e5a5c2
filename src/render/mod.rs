//! Boards, pictures, tables and documents in every format. Nothing here knows a question.

pub mod batch;
pub mod diagram;
pub mod document;
pub mod escape;
pub mod format;
pub mod fractional;
pub mod json;
pub mod picture;
pub mod table;
pub mod text;

pub use batch::Batch;
pub use picture::Picture;
pub use table::Table;
