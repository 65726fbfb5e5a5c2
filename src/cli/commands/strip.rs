use clap::Args;

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::output::OutputArgs;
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
    pub model: ModelArgs,
    /// The param that is the board's length
    #[arg(long, value_name = "PARAM")]
    along: String,
    #[command(flatten)]
    pub output: OutputArgs,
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
        // The model at one length does not show all that the file says.
        let job =
            Job::new(&strip.model, format!("strip {} {params:?} {}", self.along, source.text));
        let text = match format {
            Format::Json => json::line(&job.stamped(render::strip::json(&strip))),
            _ => render::strip::text(&strip),
        };
        self.output.answer(&job, Ending::answered_if(!strip.stopped), text)
    }
}
