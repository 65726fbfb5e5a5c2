//! Whether the file that a stopped run would replace holds a finished result of the same job.
//!
//! A picture or a table has no place to say what it answers, so each result file gets a label, as
//! an extended attribute. Where that is missing, JSON still speaks for itself.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::job::Job;
use super::note;

const LABEL: &str = "user.bezzel.job";

/// Other systems keep no labels.
#[cfg(not(unix))]
mod xattr {
    use std::io::{ErrorKind, Result};
    use std::path::Path;

    pub fn set(_: &Path, _: &str, _: &[u8]) -> Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn get(_: &Path, _: &str) -> Result<Option<Vec<u8>>> {
        Err(ErrorKind::Unsupported.into())
    }
}

enum Earlier {
    /// It is missing, empty, unfinished, or of another job.
    Replaceable,
    Finished,
    /// It may be finished.
    Unknown,
}

/// Labels the whole result at `path`. A file system that keeps no labels is no error.
pub fn label(path: &Path, job: &Job, is_finished: bool) {
    let finished = if is_finished { job.digest() } else { String::new() };
    let _ = state(path).and_then(|state| xattr::set(path, LABEL, (state + &finished).as_bytes()));
}

/// The size and time of a file. Its label starts with them, since it outlasts a change in place.
fn state(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    let time = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {} ", metadata.len(), time.as_nanos()))
}

/// Where the result of a stopped run goes in place of `path`, if anywhere. `is_json` says that `job`
/// writes JSON.
pub fn place_for_stopped(path: PathBuf, job: &Job, is_json: bool) -> Option<PathBuf> {
    match judge(&path, job, is_json) {
        Earlier::Replaceable => Some(path),
        Earlier::Finished => {
            note(format!("{} holds the finished result, and is left as it is", path.display()));
            None
        }
        Earlier::Unknown => {
            let extension = path.extension().unwrap_or_default();
            let beside = path.with_extension("stopped").with_added_extension(extension);
            let kept = path.display();
            let used = beside.display();
            note(format!("{kept} may hold the finished result; this one goes to {used}"));
            // Only stopped runs write there.
            Some(beside)
        }
    }
}

fn judge(path: &Path, job: &Job, is_json: bool) -> Earlier {
    if !fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0) {
        return Earlier::Replaceable;
    }
    let label = xattr::get(path, LABEL).ok().flatten().unwrap_or_default();
    match state(path).ok().and_then(|state| label.strip_prefix(state.as_bytes())) {
        Some(finished) if finished == job.digest().as_bytes() => Earlier::Finished,
        Some(_) => Earlier::Replaceable,
        None if is_json && File::open(path).is_ok_and(|file| !may_answer(file, job)) => {
            Earlier::Replaceable
        }
        None => Earlier::Unknown,
    }
}

/// The fields by which a result in JSON shows how far it got.
#[derive(Deserialize)]
struct Marks {
    fingerprint: Option<String>,
    complete: Option<bool>,
    status: Option<String>,
    /// The boards of a list have nothing else.
    placement: Option<IgnoredAny>,
    #[serde(default)]
    results: Vec<Marks>,
}

impl Marks {
    fn is_open(&self) -> bool {
        let is_open = || matches!(self.status.as_deref(), Some("feasible" | "unknown" | "stopped"));
        self.complete.map_or_else(is_open, |complete| !complete)
            || self.results.iter().any(Marks::is_open)
    }

    fn is_result(&self) -> bool {
        let has_standing = self.complete.is_some() || self.status.is_some();
        has_standing || self.placement.is_some() || !self.results.is_empty()
    }
}

fn may_answer(file: File, job: &Job) -> bool {
    let mut objects = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
    objects.next().and_then(Result::ok).is_some_and(|marks: Marks| {
        let is_of_job = marks.fingerprint.as_ref().is_none_or(|own| *own == job.fingerprint);
        is_of_job && marks.is_result() && !marks.is_open()
    })
}
