//! A comparison as a question.
#![allow(missing_docs, reason = "only the front ends see these names")]

use serde::Deserialize;

use super::Comparison;
use crate::ask::question::{Answer, Context, Question, only};
use crate::ask::sweep::question::TableFacts;
use crate::ask::sweep::{Entries, Sweep};
use crate::kernel::error::Error;
use crate::kernel::error::Result;
use crate::read::Input;
use crate::render::Picture;
use crate::render::format::Format;

/// The construction of each size against its bounds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compare {
    pub pattern: Option<Input>,
}

pub struct Compared {
    /// Its ranges give the plot its axis and its panels.
    pub sweep: Sweep,
    pub entries: Entries<Comparison>,
}

impl Question for Compare {
    type Answer = Compared;

    fn ask(&self, context: &Context) -> Result<Compared> {
        let pattern = self.pattern.as_ref().map(Input::pattern_file).transpose()?;
        let sweep = context.sweep()?.clone();
        Ok(Compared { entries: sweep.compare(pattern.as_ref(), context.options)?, sweep })
    }
}

impl Answer for Compared {
    type Facts = TableFacts;

    fn facts(&self) -> TableFacts {
        self.entries.facts()
    }

    fn refusal(&self) -> Option<&Error> {
        self.entries.refusal()
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        self.entries.text(format)
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.sweep.plot(&self.entries)?)
    }
}
