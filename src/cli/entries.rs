//! Runs one question over many params, as `sweep` and `compare` do.

use serde_json::Value;

use super::input::{ModelArgs, Params};
use super::job::{Job, digest};
use super::journal::{Attempt, Journal, Kept};
use super::output::OutputArgs;
use super::settings::Settings;
use super::{Ending, note, watchdog};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::spec::{ModelFile, Source};
use crate::study::Options;
use crate::study::solve::has_large_factors;

/// One question over many params.
pub struct Entries<'a> {
    pub source: Source,
    pub file: ModelFile,
    pub params: Vec<Params<'a>>,
    /// Its question is everything but the model and params that an entry's answer depends on.
    job: Job,
}

/// The answer for one entry.
pub struct Entry {
    pub result: Value,
    /// If not, it was cut short, and a later run may work on it again.
    pub finished: bool,
    /// The board and bound that such a run starts from, if there are any.
    pub solution: Value,
}

/// The results of a run. After a signal, they are those so far and those in the journal.
pub struct Table<'a> {
    pub job: &'a Job,
    pub results: Vec<Value>,
    pub is_complete: bool,
}

/// The fingerprint of each entry's model. So a bad entry is reported before any is worked on.
pub fn fingerprints(file: &ModelFile, entries: &[Params]) -> Result<Vec<String>> {
    // The last is the likeliest to be too large.
    entries.last().into_iter().try_for_each(|params| file.model(params).map(drop))?;
    entries.iter().map(|params| Ok(file.model(params)?.fingerprint())).collect()
}

impl<'a> Entries<'a> {
    pub fn new(arguments: &'a ModelArgs, question: String) -> Result<Entries<'a>> {
        let (source, params) = (arguments.source()?, arguments.entries()?);
        let file = ModelFile::from_source(source.clone())?;
        let job = Job::of_many(&fingerprints(&file, &params)?, question);
        Ok(Entries { source, file, params, job })
    }

    /// Gives each entry to `answer`, with what the journal has of it and a time limit of its own,
    /// and writes what `render` makes of the results.
    pub fn run(
        self,
        interrupt: &Control,
        settings: &Settings,
        mut journal: Option<Journal>,
        output: &OutputArgs,
        mut answer: impl FnMut(&Model, Option<&Entry>, &Options) -> Result<Entry>,
        render: impl FnOnce(Table) -> Result<Vec<u8>>,
    ) -> Result<Ending> {
        let (meter, attempt) = (settings.meter(), Attempt::of(settings));
        let (mut results, mut finished, mut refusal) = (Vec::new(), 0, None);
        for params in &self.params {
            let named = params.iter().map(|(name, value)| format!("{name} = {value}"));
            let named = named.collect::<Vec<_>>().join(", ");
            let key = digest(&[&self.source.text, &self.job.question, &named]);
            let options = settings.entry_options(meter.watching(interrupt.split()));
            let kept = journal.as_mut().and_then(|journal| journal.take(&key));
            let kept = kept.filter(|kept| !self.is_in_doubt(&kept.entry, params, &options));
            let entry = match kept {
                Some(kept) if kept.is_enough_for(&attempt) || interrupt.stopped() => kept.entry,
                None if interrupt.stopped() => continue,
                kept => {
                    meter.begin(format!(
                        "{} of {} ({named})",
                        results.len() + 1,
                        self.params.len()
                    ));
                    let model = self.file.model(params)?;
                    let entry =
                        match answer(&model, kept.as_ref().map(|kept| &kept.entry), &options) {
                            Err(error @ Error::Input(_)) => {
                                refusal = Some((named, error));
                                break;
                            }
                            entry => entry?,
                        };
                    let entry = Entry { result: Job::new(&model, "").stamp(entry.result), ..entry };
                    let attempt =
                        if interrupt.stopped() { Attempt::default() } else { attempt.clone() };
                    let kept = Kept { entry, attempt };
                    journal.iter_mut().try_for_each(|journal| journal.keep(&key, &kept))?;
                    kept.entry
                }
            };
            finished += usize::from(entry.finished);
            results.push(entry.result);
        }
        drop(meter);
        watchdog::spare();

        let (job, all) = (&self.job, self.params.len());
        let ending = Ending::answered_if(finished == all);
        // With no journal, the entries before a refusal would be lost.
        if refusal.is_none() || journal.is_none() && !results.is_empty() {
            output.answer(
                job,
                ending,
                render(Table { job, results, is_complete: finished == all })?,
            )?;
        }
        if let Some((named, error)) = refusal {
            note(format!("at {named}:"));
            return Err(error);
        }
        if finished == all {
            journal.into_iter().for_each(Journal::close);
        } else if !settings.quiet {
            let how =
                if interrupt.stopped() { "the same command" } else { "a longer `--time-limit`" };
            let resume =
                journal.map(|journal| format!("; {how} resumes from {}", journal.path().display()));
            note(format!("{finished} of {all} entries are finished{}", resume.unwrap_or_default()));
        }
        Ok(ending)
    }

    /// Version 0.1, whose results do not name it, believed HiGHS however large the factors were.
    fn is_in_doubt(&self, entry: &Entry, params: &Params, options: &Options) -> bool {
        let result = &entry.result;
        let is_count_of_best =
            result.get("count").is_some() && !self.job.question.contains("--all");
        result.get("version").is_none()
            && (result["proved_by"] == "highs" || is_count_of_best)
            && self.file.model(params).is_ok_and(|model| has_large_factors(&model, options))
    }
}
