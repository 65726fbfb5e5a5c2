use crate::ask::certificate::question;
use crate::ask::question::{Answer, Context, Question};
use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::render::format::Format;
use crate::{Control, Result};
use clap::Args;
use std::path::PathBuf;

/// Check a certificate against a model, and say what it proves
#[derive(Args)]
#[command(after_help = "\
Formats: text, json. The proof of a solve needs the program `veripb`, version 3.0.

Examples:
  bezzel verify mixed mixed-12 -D n=12
  bezzel verify mixed table -D m=1..8 -D n=1..8
  bezzel verify peaceable-queens part-1 part-2 -D n=8")]
pub struct Verify {
    #[command(flatten)]
    pub model: ModelArgs,
    /// The folder that `--proof` has written, or that of each shard
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Verify {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let sweep = self.model.sweep()?;
        let format = self.output.choose(&[Format::Text, Format::Json])?;
        let (options, meter) = self.settings.start(interrupt);
        let question = question::Verify { folders: self.folders.clone() };
        let verification = question.ask(&Context::of_sweep(&sweep, &options))?;
        drop(meter);
        self.output.write(verification.render(&format.into())?)?;
        Ok(if verification.is_verified() { Ending::Answered } else { Ending::NoValidBoard })
    }
}
