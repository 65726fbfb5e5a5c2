//! Runs one question over many params, as `sweep` and `compare` do.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::input::Params;
use super::journal::{Journal, JournalArgs};
use super::output::OutputArgs;
use super::settings::Settings;
use super::{Ending, note, watchdog};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::spec::{ModelFile, Source};
use crate::study::Options;

/// One question over many params.
pub struct Entries<'a> {
    pub source: Source,
    pub params: Vec<Params<'a>>,
    /// Everything but the model and params that an entry's answer depends on.
    pub question: String,
    pub settings: &'a Settings,
    pub journal: &'a JournalArgs,
    pub output: &'a OutputArgs,
}

/// The answer for one entry.
pub struct Entry {
    pub result: Value,
    /// If not, it was cut short, and a later run works on it again.
    pub finished: bool,
}

/// A digest of `parts`, the same on every machine.
pub fn fingerprint(parts: &[&str]) -> String {
    format!("{:x}", Sha256::digest(json!(parts).to_string()))
}

impl Entries<'_> {
    /// Gives each entry to `answer`, with a time limit of its own, and writes what `render` makes
    /// of the results. After Ctrl-C those are the results so far.
    pub fn run(
        self,
        interrupt: &Control,
        mut answer: impl FnMut(&Model, &Options) -> Result<Entry>,
        render: impl FnOnce(Vec<Value>) -> Result<Vec<u8>>,
    ) -> Result<Ending> {
        let file = ModelFile::from_source(self.source.clone())?;
        // A bad entry is reported before any is worked on. The last is the likeliest to be too large.
        self.params
            .last()
            .into_iter()
            .chain(&self.params)
            .try_for_each(|params| file.model(params).map(drop))?;
        let path = self.journal.path(self.output);
        let mut journal = path.as_deref().map(Journal::open).transpose()?;

        let meter = self.settings.meter();
        let (mut results, mut finished, mut refusal) = (Vec::new(), 0, None);
        for params in self.params.iter().take_while(|_| !interrupt.stopped()) {
            let named = params.iter().map(|(name, value)| format!("{name} = {value}"));
            let named = named.collect::<Vec<_>>().join(", ");
            let key = fingerprint(&[&self.source.text, &self.question, &named]);
            if let Some(result) = journal.as_mut().and_then(|journal| journal.take(&key)) {
                results.push(result);
                finished += 1;
                continue;
            }
            meter.begin(format!("{} of {} ({named})", results.len() + 1, self.params.len()));
            let options = self.settings.entry_options(meter.watching(interrupt.split()));
            let entry = match answer(&file.model(params)?, &options) {
                Err(error @ Error::Input(_)) => {
                    refusal = Some((named, error));
                    break;
                }
                entry => entry?,
            };
            if let (Some(journal), true) = (&mut journal, entry.finished) {
                journal.keep(&key, &entry.result)?;
            }
            finished += usize::from(entry.finished);
            results.push(entry.result);
        }
        drop(meter);
        watchdog::spare();

        if let Some((named, error)) = refusal {
            // With no journal, the entries so far would be lost.
            if journal.is_none() && !results.is_empty() {
                self.output.write(render(results)?)?;
            }
            note(format!("at {named}:"));
            return Err(error);
        }
        self.output.write(render(results)?)?;
        let is_complete = finished == self.params.len();
        match journal {
            // The output now holds all that the journal did.
            Some(journal) if is_complete && !self.journal.is_named() => journal.discard(),
            _ if is_complete || self.settings.quiet => {}
            _ => {
                let resume =
                    path.map(|path| format!("; the same command resumes from {}", path.display()));
                let (all, resume) = (self.params.len(), resume.unwrap_or_default());
                note(format!("{finished} of {all} entries are finished{resume}"));
            }
        }
        Ok(Ending::answered_if(is_complete))
    }
}
