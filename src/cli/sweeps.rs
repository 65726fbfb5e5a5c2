//! Runs a question over many params, as `sweep` and `compare` do, and says how far it got.

use crate::{Control, Options, Result, Standing, Sweep};

use super::input::ModelArgs;
use super::job::Job;
use super::journal::JournalFile;
use super::output::OutputArgs;
use super::settings::Settings;
use super::{Ending, note, watchdog};

/// The sweep of `arguments`, with the time limit on each entry.
pub fn timed(arguments: &ModelArgs, settings: &Settings) -> Result<Sweep> {
    Ok(settings.time_limit.into_iter().fold(arguments.sweep()?, Sweep::with_time_limit))
}

pub struct SweepRun<'a> {
    pub job: Job,
    pub interrupt: &'a Control,
    pub settings: &'a Settings,
    pub journal: Option<JournalFile>,
    pub output: &'a OutputArgs,
}

impl SweepRun<'_> {
    /// Writes what `render` makes of the answer of `ask`, with how far that got.
    pub fn run<T, Bytes: AsRef<[u8]>>(
        self,
        ask: impl FnOnce(Options) -> Result<T>,
        render: impl FnOnce(T) -> Result<(Standing, Bytes)>,
    ) -> Result<Ending> {
        let (mut options, meter) = self.settings.start(self.interrupt);
        options.journal = self.journal.as_ref().map(|file| file.journal.clone());
        let answer = ask(options)?;
        drop(meter);
        watchdog::spare();

        let (standing, bytes) = render(answer)?;
        let ending = Ending::answered_if(standing.is_complete());
        // With no journal, the entries before a refusal would be lost.
        if standing.refusal.is_none() || self.journal.is_none() && standing.answered > 0 {
            self.output.answer(&self.job, ending, bytes)?;
        }
        if let Some((params, error)) = standing.refusal {
            note(format!("at {params}:"));
            return Err(error);
        }
        if standing.is_complete() {
            self.journal.into_iter().for_each(JournalFile::close);
        } else if !self.settings.quiet {
            let how = if self.interrupt.stopped() {
                "the same command"
            } else {
                "a longer `--time-limit`"
            };
            let resume =
                self.journal.map(|file| format!("; {how} resumes from {}", file.path.display()));
            let Standing { finished, total, .. } = standing;
            note(format!(
                "{finished} of {total} entries are finished{}",
                resume.unwrap_or_default()
            ));
        }
        Ok(ending)
    }
}
