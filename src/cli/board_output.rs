//! The output of a command that yields a board: text, JSON or a picture.

use clap::Args;
use serde_json::Value;

use super::output::{Format, OutputArgs};
use crate::check::Verified;
use crate::error::Result;
use crate::model::Model;
use crate::render::json;

#[derive(Args)]
pub struct BoardOutput {
    #[command(flatten)]
    pub output: OutputArgs,
}

impl BoardOutput {
    /// The chosen format, if it suits `model`'s board.
    pub fn choose(&self, _model: &Model) -> Result<Format> {
        self.output.choose(&[Format::Text, Format::Json])
    }

    /// Writes a result in `format`. A picture shows `boards`, each with its caption.
    pub fn write(
        &self,
        format: Format,
        _model: &Model,
        _boards: &[(String, &Verified)],
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> Value,
    ) -> Result<()> {
        self.output.write(if format == Format::Json { json::line(&json()) } else { text() })
    }
}
