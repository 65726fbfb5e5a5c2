//! Results as text, JSON, pictures and documents. Each question's result has a file here.

mod batch;
mod bfile;
mod compare;
mod count;
pub mod diagram;
mod document;
mod drawing;
mod escape;
mod explain;
mod fractional;
mod grade;
mod json;
mod judgement;
mod list;
mod pattern;
mod pattern_file;
mod picture;
mod separate;
mod solution;
mod strip;
mod sweep;
mod table;
pub mod text;
#[cfg(feature = "system")]
mod verification;

pub use batch::Batch;
pub use list::ListFormat;
pub use picture::Picture;
pub use sweep::Entry;
pub use table::Table;
