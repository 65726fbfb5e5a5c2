//! Runs a question over many params, as `sweep` and `compare` do, and says how far it got.

use crate::ask::question::{Answer, Context, Question};
use crate::render::format::View;
use crate::{Certifier, Control, Result, Standing, Sweep};

use super::input::ModelArgs;
use super::job::Job;
use super::journal::JournalFile;
use super::output::OutputArgs;
use super::settings::Settings;
use super::{Ending, note, watchdog};

/// The sweep of `arguments`, with the time limit on each entry.
pub fn timed(arguments: &ModelArgs, settings: &Settings) -> Result<Sweep> {
    let sweep = arguments.sweep()?;
    Ok(match settings.time_limit {
        Some(limit) => sweep.with_time_limit(limit),
        None => sweep,
    })
}

pub struct SweepRun<'a> {
    pub sweep: &'a Sweep,
    pub job: Job,
    pub view: View,
    pub cross_check: bool,
    pub certifier: Option<&'a Certifier>,
    pub interrupt: &'a Control,
    pub settings: &'a Settings,
    pub journal: Option<JournalFile>,
    pub output: &'a OutputArgs,
}

impl SweepRun<'_> {
    /// Asks `question`, and writes its answer. `standing` says how far that got.
    pub fn run<Q: Question>(
        self,
        question: &Q,
        standing: impl FnOnce(&Q::Answer) -> Standing,
    ) -> Result<Ending> {
        let (mut options, meter) = self.settings.start(self.interrupt);
        options.journal = self.journal.as_ref().map(|file| file.journal.clone());
        options.cross_check = self.cross_check;
        let answer =
            question.ask(&Context::of_sweep(self.sweep, &options).certified_by(self.certifier))?;
        drop(meter);
        watchdog::spare();

        let standing = standing(&answer);
        let bytes = answer.render(&self.view)?;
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
            if let Some(file) = self.journal {
                file.close();
            }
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
