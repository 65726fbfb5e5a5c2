//! A solve as a question.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{CrossCheck, Solution, solve};
use crate::ask::question::{Answer, BoardFacts, Context, Question, exact, only};
use crate::kernel::Status;
use crate::kernel::error::Result;
use crate::render::Picture;
use crate::render::format::Format;

/// The best board, with its proven bound.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solve {}

impl Question for Solve {
    type Answer = Solution;

    fn ask(&self, context: &Context) -> Result<Solution> {
        #[cfg(feature = "system")]
        if let Some(certifier) = context.certifier {
            let bound = context.bound()?;
            return certifier.solve(&bound.file, &bound.params(), context.options);
        }
        solve(context.model()?, context.options)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolutionFacts {
    status: Status,
    #[serde(flatten)]
    board: BoardFacts,
    bound: Option<String>,
    complete: bool,
    warning: Option<String>,
}

impl Answer for Solution {
    type Facts = SolutionFacts;

    fn facts(&self) -> SolutionFacts {
        SolutionFacts {
            status: self.status,
            board: BoardFacts::of(&self.model, self.board.as_ref()),
            bound: exact(self.bound.as_ref()),
            complete: self.is_complete(),
            warning: CrossCheck::obstacle(&self.cross_check),
        }
    }

    fn fields(&self) -> Value {
        json!(self.record(false))
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        if format == Format::Yaml {
            return Ok(Some(self.pattern()?.text().to_owned()));
        }
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
