use super::pattern::{PatternChoice, text_of};
use crate::ask::compare::question;
use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::look::LookArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::cli::sweeps::{self, SweepRun};
use crate::render::format::Format;
use crate::render::format::View;
use crate::{Control, Result};
use clap::Args;

/// Set the best construction beside the LP bound, the best board and the proven bound
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, markdown, latex; as a plot: svg, png, pdf, tikz
The time limit is for each entry.

Examples:
  bezzel compare mixed -D n=2..8
  bezzel compare knight-domination -D n=4..12 --time-limit 10 -o bounds.svg
  bezzel compare my-model.yaml --pattern my-pattern.yaml -D n=1..20 -o table.tex")]
pub struct Compare {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub choice: PatternChoice,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Compare {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let output = &self.output;
        let settings = &self.settings;
        let format = output.choose(&[&Format::TABLES[..], &Format::PICTURES].concat())?;
        self.look.check(format)?;
        let pattern = self.choice.read(&self.model)?;
        let sweep = sweeps::timed(&self.model, settings)?;
        if Format::PICTURES.contains(&format) {
            sweep.check_plot()?;
        }

        let words = format!("compare {:?} {:?}", settings.formulation, text_of(&pattern)?);
        let run = SweepRun {
            sweep: &sweep,
            job: Job { fingerprint: sweep.fingerprint().into(), question: words },
            view: View { format, figure: None, look: Some(self.look.get()) },
            cross_check: false,
            certifier: None,
            interrupt,
            settings,
            journal: self.journal.open(output, false)?,
            output,
        };
        run.run(&question::Compare { pattern }, |compared| compared.entries.standing.clone())
    }
}
