//! A grade as a question.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::report::reason;
use super::{Grade, Grader};
use crate::ask::question::{Answer, Context, Question, only};
use crate::kernel::error::Result;
use crate::kernel::model::Model;
use crate::read::Input;
use crate::read::ilp_file::LinearProgram;
use crate::render::Picture;
use crate::render::format::Format;

/// Whether someone's own ILP says what the model does.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeProgram {
    pub program: Input,
    #[serde(flatten)]
    pub names: Names,
}

/// What the author of an ILP has said of its variables.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Names {
    pub templates: Vec<String>,
    /// What the names of the pieces' variables start with.
    #[cfg_attr(test, ts(optional))]
    pub prefix: Option<String>,
}

impl Names {
    /// One grader can serve many programs, and then proves the optimum once.
    pub fn grader(&self, model: &Model) -> Result<Grader> {
        let mut grader =
            Grader::new(model)?.with_prefix(self.prefix.as_deref().unwrap_or_default());
        for template in &self.templates {
            grader = grader.with_variables(template)?;
        }
        Ok(grader)
    }
}

impl Question for GradeProgram {
    type Answer = Grade;

    fn ask(&self, context: &Context) -> Result<Grade> {
        let grader = self.names.grader(context.model()?)?;
        grader.grade(&self.program.read(LinearProgram::from_file)?, context.options)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeFacts {
    verdict: String,
    reason: String,
}

impl Answer for Grade {
    type Facts = GradeFacts;

    fn facts(&self) -> GradeFacts {
        GradeFacts { verdict: self.verdict.name().to_owned(), reason: reason(self) }
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(match format {
            Format::Markdown => Some(self.markdown()),
            Format::Latex => Some(self.latex()),
            Format::Html => Some(self.html()?),
            _ => format.printed(self),
        })
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
