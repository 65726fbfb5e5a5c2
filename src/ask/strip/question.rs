//! A strip as a question.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Strip, strip};
use crate::ask::question::{Answer, Context, Question, exact};
use crate::ask::solve::CrossCheck;
use crate::kernel::error::Result;
use crate::render::format::Format;

/// The optimum for every value of the param `along`.
#[derive(Deserialize)]
pub struct SolveStrip {
    pub along: String,
}

impl Question for SolveStrip {
    type Answer = Strip;

    fn ask(&self, context: &Context) -> Result<Strip> {
        let bound = context.bound()?;
        #[cfg(feature = "system")]
        if let Some(certifier) = context.certifier {
            return certifier.strip(&bound.file, &bound.params(), &self.along, context.options);
        }
        strip(&bound.file, &bound.params(), &self.along, context.options)
    }
}

#[derive(Serialize)]
pub struct StripFacts {
    /// From length 1 on. Those of a proven strip go on for two periods after the formula has begun.
    values: Vec<Option<String>>,
    proven: bool,
    complete: bool,
    warning: Option<String>,
}

impl Answer for Strip {
    type Facts = StripFacts;

    fn facts(&self) -> StripFacts {
        let listed = self.optimum().map_or(0, |optimum| optimum.values.len() + 2 * optimum.period);
        StripFacts {
            values: (1..=listed).map(|length| exact(self.value_at(length).as_ref())).collect(),
            proven: self.is_proven(),
            complete: self.is_complete(),
            warning: CrossCheck::obstacle(&self.cross_check),
        }
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        if format == Format::Yaml {
            return Ok(Some(self.pattern()?.text().to_owned()));
        }
        Ok(format.printed(self))
    }
}
