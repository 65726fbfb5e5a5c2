//! A check as a question.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Judgement;
use crate::ask::question::{Answer, Context, Question, all_exact, exact, only};
use crate::ask::solve::solve;
use crate::kernel::check::{Rejected, Verified};
use crate::kernel::error::Result;
use crate::read::Input;
use crate::render::Picture;
use crate::render::format::Format;

/// The most violations whose messages are among the facts.
const MOST_MESSAGES: usize = 40;

/// Whether a board is valid, and with `optimum` how far a valid one is from the best.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub board: Input,
    pub optimum: bool,
}

impl Question for Check {
    type Answer = Judgement;

    fn ask(&self, context: &Context) -> Result<Judgement> {
        let model = context.model()?;
        let judgement = self.board.read(|name, file| Judgement::read(model, name, file))?;
        if !self.optimum {
            return Ok(judgement);
        }
        judgement.with_optimum(&solve(model, context.options)?)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JudgementFacts {
    values: Vec<String>,
    /// Those of the first violations.
    messages: Vec<String>,
    #[cfg_attr(test, ts(type = "number"))]
    violation_count: u64,
    optimum: Option<String>,
    gap: Option<String>,
    optimal: Option<bool>,
}

impl Answer for Judgement {
    type Facts = JudgementFacts;

    fn facts(&self) -> JudgementFacts {
        let rejected = self.verdict.as_ref().err();
        let first = rejected.into_iter().flat_map(Rejected::violations).take(MOST_MESSAGES);
        JudgementFacts {
            values: all_exact(
                self.verdict.as_ref().map_or_else(Rejected::values, Verified::values),
            ),
            messages: first.map(|violation| violation.message(&self.model)).collect(),
            violation_count: rejected.map_or(0, Rejected::violation_count),
            optimum: exact(self.optimum()),
            gap: exact(self.gap().as_ref()),
            optimal: self.is_optimal(),
        }
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
