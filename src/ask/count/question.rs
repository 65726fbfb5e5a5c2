//! A count and a list as questions.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Count, Selection, count, list};
use crate::ask::question::{Answer, BoardFacts, Context, Question, all_exact, exact};
use crate::ask::solve::CrossCheck;
use crate::kernel::error::Result;
use crate::render::format::Format;

/// How many boards there are.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CountBoards {
    pub selection: Selection,
}

impl Question for CountBoards {
    type Answer = Count;

    fn ask(&self, context: &Context) -> Result<Count> {
        count(context.model()?, self.selection, context.options)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CountFacts {
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    classes: Option<String>,
    value: Option<String>,
    values: Vec<String>,
    warning: Option<String>,
}

impl Answer for Count {
    type Facts = CountFacts;

    fn facts(&self) -> CountFacts {
        CountFacts {
            count: self.placements.to_string(),
            classes: self.classes.as_ref().map(|classes| classes.count.to_string()),
            value: exact(self.value.as_ref()),
            values: all_exact(&self.values),
            warning: CrossCheck::obstacle(&self.cross_check),
        }
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }
}

/// The boards themselves: up to `take` of them, after the first `skip`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListBoards {
    pub selection: Selection,
    #[serde(default)]
    pub skip: usize,
    pub take: Option<usize>,
}

impl ListBoards {
    /// Gives `visit` each board as soon as it is found, until it breaks.
    pub fn each(
        &self,
        context: &Context,
        mut visit: impl FnMut(BoardFacts) -> ControlFlow<()>,
    ) -> Result<()> {
        let model = context.model()?;
        let mut seen = 0;
        list(model, self.selection, context.options, |board| {
            seen += 1;
            if seen > self.skip {
                visit(BoardFacts::of(model, Some(&board)))?;
            }
            let has_all = self.take.is_some_and(|take| seen >= self.skip + take);
            if has_all { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    pub boards: Vec<BoardFacts>,
}

impl Question for ListBoards {
    type Answer = Listed;

    fn ask(&self, context: &Context) -> Result<Listed> {
        let mut boards = Vec::new();
        self.each(context, |board| {
            boards.push(board);
            ControlFlow::Continue(())
        })?;
        Ok(Listed { boards })
    }
}

impl Answer for Listed {
    type Facts = Listed;

    fn facts(&self) -> Listed {
        self.clone()
    }
}
