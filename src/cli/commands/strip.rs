use clap::Args;

use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::Result;
use crate::render::{self, json};
use crate::study::strip::strip;

/// Prove a formula for the optimum at every length of a narrow board
#[derive(Args)]
#[command(after_help = "\
Formats: text, json

Examples:
  bezzel strip mixed -D n=4 --along m
  bezzel strip mixed-two-pawns -D m=3 --along n --format json")]
pub struct Strip {
    #[command(flatten)]
    model: ModelArgs,
    /// The param that is the board's length
    #[arg(long, value_name = "PARAM")]
    along: String,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Strip {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let (source, params) = (self.model.source()?, self.model.params()?);
        let format = self.output.choose(&[Format::Text, Format::Json])?;
        let (options, meter) = self.settings.start(interrupt);
        let strip = strip(&source, &params, &self.along, &options)?;
        drop(meter);
        self.output.write(match format {
            Format::Json => json::line(&render::strip::json(&strip)),
            _ => render::strip::text(&strip),
        })?;
        Ok(Ending::answered_if(!strip.stopped))
    }
}
