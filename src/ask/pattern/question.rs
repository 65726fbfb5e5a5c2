//! A construction as a question.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Construction, construct};
use crate::ask::question::{Answer, BoardFacts, Context, Question, exact, only};
use crate::kernel::error::Result;
use crate::read::Input;
use crate::render::Picture;
use crate::render::format::Format;

/// The board that a `pattern` gives, or the best that a bundled one does.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Construct {
    pub pattern: Option<Input>,
}

impl Question for Construct {
    type Answer = Construction;

    fn ask(&self, context: &Context) -> Result<Construction> {
        let pattern = self.pattern.as_ref().map(Input::pattern_file).transpose()?;
        construct(context.model()?, pattern.as_ref(), context.options)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ConstructionFacts {
    #[serde(flatten)]
    board: BoardFacts,
    value: Option<String>,
}

impl Answer for Construction {
    type Facts = ConstructionFacts;

    fn facts(&self) -> ConstructionFacts {
        let value = exact(self.summary().value().as_ref());
        ConstructionFacts { board: BoardFacts::of(&self.model, self.board()), value }
    }

    fn fields(&self) -> Value {
        json!(self.summary())
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
