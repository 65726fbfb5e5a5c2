//! Model files and board files as `model` values, with located errors.

mod board_file;
mod builtin;
mod bundled;
mod model_file;
mod params;
mod source;
mod words;
mod yaml;

pub use board_file::read_board;
pub use builtin::blocker_piece;
pub use bundled::bundled_models;
pub use model_file::ModelFile;
pub use source::Source;
pub use words::nearest;
