use crate::{Control, PatternFile, Result};
use clap::Args;

use super::pattern::PatternChoice;
use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::look::LookArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::cli::sweeps::{self, SweepRun};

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
        let is_plot = Format::PICTURES.contains(&format);
        if is_plot {
            sweep.check_plot()?;
        }

        let question = format!(
            "compare {:?} {:?}",
            settings.formulation,
            pattern.as_ref().map(PatternFile::text)
        );
        let job = Job { fingerprint: sweep.fingerprint().into(), question };
        SweepRun { job, interrupt, settings, journal: self.journal.open(output, false)?, output }
            .run(
                |options| sweep.compare(pattern.as_ref(), &options),
                |entries| {
                    let bytes = if is_plot {
                        format.picture(&self.look.apply(sweep.plot(&entries)?))?
                    } else {
                        format.entries(&entries)?.into()
                    };
                    Ok((entries.standing, bytes))
                },
            )
    }
}
