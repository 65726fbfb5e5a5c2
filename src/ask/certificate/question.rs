//! A verification as a question.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Verification, verify};
use crate::ask::question::{Answer, Context, NoFacts, Question};
use crate::kernel::error::Result;
use crate::render::format::Format;

/// What the certificates in some `folders` prove of each size.
#[derive(Deserialize)]
pub struct Verify {
    pub folders: Vec<PathBuf>,
}

impl Question for Verify {
    type Answer = Verification;

    fn ask(&self, context: &Context) -> Result<Verification> {
        verify(context.sweep()?, &self.folders, context.options)
    }
}

impl Answer for Verification {
    type Facts = NoFacts;

    fn facts(&self) -> NoFacts {
        NoFacts {}
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }
}
