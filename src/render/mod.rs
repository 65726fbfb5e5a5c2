//! Results as text, JSON, pictures and documents. Each question's result has a file here.

mod bfile;
mod compare;
mod count;
pub mod diagram;
mod drawing;
mod escape;
mod explain;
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

pub use list::ListFormat;
pub use picture::Picture;
pub use sweep::Entry;
pub use table::Table;
