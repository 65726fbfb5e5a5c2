use bezzel::{Control, PatternFile, Result};
use clap::Args;

use super::pattern::PatternChoice;
use crate::Ending;
use crate::format::Format;
use crate::input::ModelArgs;
use crate::job::Job;
use crate::journal::JournalArgs;
use crate::look::LookArgs;
use crate::output::OutputArgs;
use crate::settings::Settings;
use crate::sweeps::{self, SweepRun};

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
        let (output, settings) = (&self.output, &self.settings);
        let format = output.choose(&[&Format::TABLES[..], &Format::PICTURES].concat())?;
        self.look.check(format)?;
        let (pattern, sweep) =
            (self.choice.read(&self.model)?, sweeps::timed(&self.model, settings)?);
        let is_plot = Format::PICTURES.contains(&format);
        is_plot.then(|| sweep.check_plot()).transpose()?;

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
                    let bytes = match is_plot {
                        true => format.picture(&self.look.apply(sweep.plot(&entries)?))?,
                        false => format.entries(&entries)?.into(),
                    };
                    Ok((entries.standing, bytes))
                },
            )
    }
}
