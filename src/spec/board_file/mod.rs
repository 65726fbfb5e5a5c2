//! Boards as users give them: a picture, FEN, a list, or a result in JSON.

use super::Source;
use crate::error::Result;
use crate::model::{Model, Placement};

/// Reads one board of `model`, in whichever form it is written.
pub fn read_board(_model: &Model, _source: &Source) -> Result<Placement> {
    todo!()
}
