//! Keeps the entries of a sweep, and how far each long search has got, so that a run can resume.
//!
//! After the header, each line is `[key, result]` for a finished entry, or `[key, result, open]` for
//! one that is not. A later line replaces an earlier one with the same key.
//! A checkpoint is a line `[key, [checksum, text]]`, whose text only the engines understand.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::kernel::error::{Error, Result};
use crate::read::advice;
use crate::run::record::{Solved, VERSION, digest};

/// The first line of every journal.
const HEADER: &str = "{\"bezzel_journal\":1}\n";

const CHECKPOINT: &str = "checkpoint ";
/// Raise this whenever an engine numbers or splits its search anew. Older checkpoints then go unused.
const SEARCHES: &str = "3";

/// What earlier runs have found. Clones are the same journal.
///
/// A sweep that has one in its [`Options`](crate::Options) adds a line for each entry, and skips the
/// entries that the journal has finished. A solve or a count adds a checkpoint every 20 seconds and
/// when it is stopped, and goes on from the last one. Of what another version of bezzel has written,
/// only the boards are used, and every bound is proved again.
#[derive(Clone)]
pub struct Journal(Arc<Mutex<Lines>>);

struct Lines {
    name: String,
    end: Box<dyn Write + Send>,
    /// Each with whether a sweep has asked for it.
    by_key: HashMap<String, (Value, bool)>,
}

/// An entry, as the journal has it.
pub struct Kept<T> {
    pub result: T,
    /// `None` if it is finished.
    pub open: Option<Open>,
}

#[derive(Serialize, Deserialize)]
pub struct Open {
    pub attempt: Trial,
    /// The board and bound that a later run starts from, if there are any.
    pub solution: Option<Solved>,
}

/// How hard an entry was tried. The default stands for a run that was interrupted.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Trial {
    pub method: String,
    pub seconds: Option<f64>,
}

impl<T> Kept<T> {
    /// Whether `now` would only do the same work again. A table then agrees with the last one.
    pub fn is_enough_for(&self, now: &Trial) -> bool {
        self.open.as_ref().is_none_or(|Open { attempt: then, .. }| {
            now.method == then.method
                && now.seconds.zip(then.seconds).is_some_and(|(now, then)| now <= then)
        })
    }
}

#[derive(Deserialize)]
struct StoredEntry<T>(IgnoredAny, T, #[serde(default)] Option<Open>);

impl Journal {
    /// The journal that holds the bytes `stored`, which may be none, and goes on at `end`.
    /// Errors call it `name`.
    pub fn resume(name: &str, stored: &[u8], end: impl Write + Send + 'static) -> Result<Journal> {
        if !stored.is_empty() && !stored.starts_with(HEADER.as_bytes()) {
            let remedy = format!("give {} the name of a new file", advice::option("journal"));
            return Err(Error::input(format!("{name} is not a journal"), remedy));
        }
        let lines = stored
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok());
        let by_key =
            lines.filter_map(|line: Value| Some((line[0].as_str()?.to_owned(), (line, false))));
        let mut lines = Lines { name: name.into(), end: Box::new(end), by_key: by_key.collect() };
        // A kill may have cut the last line short. It is skipped, and the next starts afresh.
        lines
            .append(stored.last().map_or(HEADER, |&last| if last == b'\n' { "" } else { "\n" }))?;
        Ok(Journal(Arc::new(Mutex::new(lines))))
    }

    /// Whether it holds entries that no sweep has asked for since it was resumed.
    pub fn has_unused_entries(&self) -> bool {
        self.lines()
            .by_key
            .iter()
            .any(|(key, (_, is_used))| !is_used && !key.starts_with(CHECKPOINT))
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        crate::run::parallel::lock(&self.0)
    }

    /// `search` tells one search from all others.
    pub(crate) fn checkpoint(&self, search: String) -> Checkpoint {
        let key = format!("{CHECKPOINT}{VERSION} {}", digest(&[SEARCHES, &search]));
        Checkpoint { journal: self.clone(), key }
    }

    /// What the checkpoints of other versions hold, whichever search they are of.
    pub(crate) fn checkpoints_of_other_versions(&self) -> Vec<Value> {
        let current = format!("{CHECKPOINT}{VERSION} ");
        let mut keys = Vec::from_iter(self.lines().by_key.keys().cloned());
        keys.retain(|key| key.starts_with(CHECKPOINT) && !key.starts_with(&current));
        keys.sort();
        let kept = |key| Checkpoint { journal: self.clone(), key }.kept();
        keys.into_iter().filter_map(kept).collect()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.lines().by_key.is_empty()
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, key: &str) -> Option<Kept<T>> {
        let mut lines = self.lines();
        let (line, is_used) = lines.by_key.get_mut(key)?;
        *is_used = true;
        StoredEntry::deserialize(&*line)
            .ok()
            .map(|StoredEntry(_, result, open)| Kept { result, open })
    }

    pub(crate) fn keep<T: Serialize>(
        &self,
        key: &str,
        Kept { result, open }: &Kept<T>,
    ) -> Result<()> {
        let line =
            open.as_ref().map_or_else(|| json!([key, result]), |open| json!([key, result, open]));
        let mut lines = self.lines();
        lines.append(&format!("{line}\n"))?;
        lines.by_key.insert(key.into(), (line, true));
        Ok(())
    }
}

/// The place in a journal where one search keeps its progress.
pub struct Checkpoint {
    journal: Journal,
    key: String,
}

impl Checkpoint {
    /// A damaged one is not given, since a search that trusted it could prove something false.
    pub fn kept(&self) -> Option<Value> {
        let (checksum, text) = self.journal.get::<(String, String)>(&self.key)?.result;
        serde_json::from_str(&text).ok().filter(|_| checksum == digest(&[&self.key, &text]))
    }

    pub fn keep(&self, progress: Value) -> Result<()> {
        let text = progress.to_string();
        self.journal
            .keep(&self.key, &Kept { result: (digest(&[&self.key, &text]), text), open: None })
    }
}

impl Lines {
    fn append(&mut self, text: &str) -> Result<()> {
        self.end.write_all(text.as_bytes()).and_then(|()| self.end.flush()).map_err(|error| {
            let remedy = "check that the folder exists, may be written to, and has room";
            Error::input(format!("cannot write {}: {}", self.name, error.kind()), remedy)
        })
    }
}
