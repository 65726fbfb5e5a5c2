use bezzel::{Control, Result, explain};
use clap::Args;

use crate::Ending;
use crate::format::Format;
use crate::input::ModelArgs;
use crate::job::Job;
use crate::output::OutputArgs;
use crate::settings::Settings;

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
            Format::Markdown => explanation.markdown(),
            Format::Latex => explanation.latex(),
            Format::Html => explanation.html()?,
            _ => format.result(&explanation),
        };
        self.output.answer(&job, ending, text)
    }
}
