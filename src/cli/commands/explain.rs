use clap::Args;

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::Result;
use crate::render::{explain as document, json};
use crate::study::explain::explain;

const FORMATS: [Format; 5] =
    [Format::Text, Format::Markdown, Format::Latex, Format::Html, Format::Json];

/// Write the formulation as a lecture would, with its LP bound and a proof
#[derive(Args)]
#[command(after_help = "\
Formats: text, markdown, latex, html, json

Examples:
  bezzel explain kings --formulation lecture
  bezzel explain queens --compare -o handout.tex
  bezzel explain mixed -D n=5 -o mixed.html")]
pub struct Explain {
    #[command(flatten)]
    pub model: ModelArgs,
    /// Also solve all three formulations, and set their sizes, bounds and times side by side
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

impl Explain {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let model = self.model.model()?;
        let format = self.output.choose(&FORMATS)?;
        let (options, meter) = self.settings.start(interrupt);
        let explanation = explain(&model, &options, self.compare)?;
        drop(meter);
        let question = format!("explain {:?} {}", options.formulation, self.compare);
        let (job, ending) =
            (Job::new(&model, question), Ending::answered_if(explanation.is_complete()));
        let text = match format {
            Format::Markdown => document::markdown(&explanation),
            Format::Latex => document::latex(&explanation),
            Format::Html => document::html(&explanation)?,
            Format::Json => json::line(&job.stamped(document::json(&explanation))),
            _ => document::text(&explanation),
        };
        self.output.answer(&job, ending, text)
    }
}
