//! Model files and board files as `model` values, with located errors.

mod board_file;
mod builtin;
mod bundled;
mod model_file;
pub mod params;
mod source;
pub mod words;
pub mod yaml;

pub use board_file::read_board;
pub use builtin::blocker_piece;
pub use bundled::{bundled_models, bundled_patterns};
pub use model_file::{ModelFile, shared};
pub use source::Source;
pub use words::nearest;
