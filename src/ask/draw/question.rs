//! A drawing as a question.

use serde::{Deserialize, Serialize};

use super::Drawing;
use crate::ask::question::{Answer, Context, Question, only};
use crate::kernel::error::Result;
use crate::read::Input;
use crate::render::Picture;
use crate::render::format::Format;
use crate::run::record::NamedPiece;

/// A board as it is, unchecked; or with none, the model's own.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draw {
    pub board: Option<Input>,
}

impl Question for Draw {
    type Answer = Drawing;

    fn ask(&self, context: &Context) -> Result<Drawing> {
        let model = context.model()?;
        match &self.board {
            Some(board) => board.read(|name, file| Drawing::read(model, name, file)),
            None => Ok(Drawing::unsolved(model)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawingFacts {
    placement: Vec<NamedPiece>,
    notes: Vec<String>,
}

impl Answer for Drawing {
    type Facts = DrawingFacts;

    fn facts(&self) -> DrawingFacts {
        DrawingFacts {
            placement: NamedPiece::of_placement(&self.model, &self.placement),
            notes: self.notes.clone(),
        }
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
