//! Model files and board files as `model` values, with located errors.

mod board_file;
mod source;

pub use board_file::read_board;
pub use source::Source;
