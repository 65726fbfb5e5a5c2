//! Runs one question over many params, and keeps the finished entries so that a run can resume.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::input::Params;
use super::output::{OutputArgs, is_stream, unwritable};
use super::settings::Settings;
use super::{Ending, note, watchdog};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::render::json::line;
use crate::spec::{ModelFile, Source};
use crate::study::Options;

/// The first line of every journal.
const JOURNAL_HEADER: &str = "{\"bezzel_journal\":1}\n";

#[derive(Args)]
pub struct JournalArgs {
    /// Keep finished entries in this file, and resume from it [default: the -o file + .journal]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
}

impl JournalArgs {
    /// Where the journal is, if one is kept.
    pub fn path(&self, output: &OutputArgs) -> Option<PathBuf> {
        let file = output.path().filter(|path| !is_stream(path));
        self.journal.clone().or(file.map(|path| path.with_added_extension("journal")))
    }
}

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
        // A bad entry is reported before any is worked on.
        self.params.iter().try_for_each(|params| file.model(params).map(drop))?;
        let path = self.journal.path(self.output);
        let mut journal = path.as_deref().map(Journal::open).transpose()?;

        let meter = self.settings.meter();
        let (mut results, mut finished) = (Vec::new(), 0);
        for (index, params) in self.params.iter().enumerate().take_while(|_| !interrupt.stopped()) {
            let named: Vec<String> =
                params.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            let key = fingerprint(&[&self.source.text, &self.question, &named.join(", ")]);
            let entry = match journal.as_mut().and_then(|journal| journal.kept.remove(&key)) {
                Some(result) => Entry { result, finished: true },
                None => {
                    meter.begin(format!(
                        "{} of {} ({})",
                        index + 1,
                        self.params.len(),
                        named.join(", ")
                    ));
                    let options = self.settings.entry_options(meter.watching(interrupt.split()));
                    let entry = answer(&file.model(params)?, &options)?;
                    if let (Some(journal), true) = (&mut journal, entry.finished) {
                        journal.keep(&key, &entry.result)?;
                    }
                    entry
                }
            };
            finished += usize::from(entry.finished);
            results.push(entry.result);
        }
        drop(meter);
        watchdog::spare();

        self.output.write(render(results)?)?;
        let is_complete = finished == self.params.len();
        match journal {
            // The output now holds all that the journal did.
            Some(journal) if is_complete && self.journal.journal.is_none() => {
                drop(fs::remove_file(journal.path))
            }
            _ if is_complete || self.settings.quiet => {}
            journal => {
                let resume = journal.map(|journal| {
                    format!("; the same command resumes from {}", journal.path.display())
                });
                note(format!(
                    "{finished} of {} entries are finished{}",
                    self.params.len(),
                    resume.unwrap_or_default()
                ));
            }
        }
        Ok(Ending::answered_if(is_complete))
    }
}

/// A file with a line of JSON for each finished entry.
struct Journal {
    path: PathBuf,
    file: File,
    /// The results of earlier runs, by fingerprint.
    kept: HashMap<String, Value>,
}

impl Journal {
    fn open(path: &Path) -> Result<Journal> {
        let failed = |error: io::Error| unwritable(path, &error);
        let mut file = File::options().append(true).create(true).open(path).map_err(failed)?;
        let text = String::from_utf8_lossy(&fs::read(path).map_err(failed)?).into_owned();
        if !text.is_empty() && !text.starts_with(JOURNAL_HEADER) {
            let cause = format!("{} is not a journal", path.display());
            return Err(Error::input(cause, "pass `--journal` with the name of a new file"));
        }
        // A kill may have cut the last line short. It is skipped, and the next starts afresh.
        file.write_all(if text.is_empty() { JOURNAL_HEADER } else { "\n" }.as_bytes())
            .map_err(failed)?;
        let kept =
            text.lines().filter_map(|line| serde_json::from_str::<(String, Value)>(line).ok());
        Ok(Journal { path: path.to_path_buf(), file, kept: kept.collect() })
    }

    fn keep(&mut self, key: &str, result: &Value) -> Result<()> {
        let written = self.file.write_all(line(&json!([key, result])).as_bytes());
        written.map_err(|error| unwritable(&self.path, &error))
    }
}
