//! The checker's verdict on a user's board, with all that it takes to report it.

use std::io::Read;

use crate::check::{Rejected, Verified, check};
use crate::error::Result;
use crate::model::{Model, Placement};
use crate::record::Stamp;
use crate::spec::{Source, board_file_limit, read_board_with_blockers};

/// What [`check()`] says of a board. It displays as the text of the program's `check`, and serialises
/// to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The board with its value, or its violations.
    pub verdict: std::result::Result<Verified, Rejected>,
    /// Which reading of a board file was taken, where there was a choice.
    pub notes: Vec<String>,
    pub(crate) model: Model,
    pub(crate) placement: Placement,
    pub(crate) stamp: Stamp,
}

impl Judgement {
    /// Judges `placement` by every rule of `model`.
    pub fn new(model: &Model, placement: &Placement) -> Judgement {
        let (verdict, placement) = (check(model, placement), model.adopt(placement).0);
        Judgement {
            verdict,
            notes: Vec::new(),
            model: model.clone(),
            placement,
            stamp: Stamp::of(model),
        }
    }

    /// Judges the board file in `reader`, which errors call `name`. It may hold blockers that the
    /// model lacks, as the boards of [`separate`](crate::separate) do, and they are then violations.
    pub fn read(model: &Model, name: &str, reader: impl Read) -> Result<Judgement> {
        let source = Source::read_within(name, reader, board_file_limit(model))?;
        let (stamp, mut model) = (Stamp::of(model), model.clone());
        let reading = read_board_with_blockers(&mut model, &source)?;
        let verdict = check(&model, &reading.placement);
        Ok(Judgement { verdict, notes: reading.notes, model, placement: reading.placement, stamp })
    }
}
