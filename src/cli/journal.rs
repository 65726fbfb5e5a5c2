//! Keeps the finished entries of a `sweep` or `compare`, so that a run can resume.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::output::{OutputArgs, is_stream, unwritable};
use crate::error::{Error, Result};
use crate::render::json::line;

/// The first line of every journal.
const HEADER: &str = "{\"bezzel_journal\":1}\n";

#[derive(Args)]
pub struct JournalArgs {
    /// Keep finished entries in this file, and resume from it [default: the -o file + .journal]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
}

impl JournalArgs {
    /// Whether the user named the journal, which then stays.
    pub fn is_named(&self) -> bool {
        self.journal.is_some()
    }

    /// Where the journal is, if one is kept.
    pub fn path(&self, output: &OutputArgs) -> Option<PathBuf> {
        let file = output.path().filter(|path| !is_stream(path));
        let path = self.journal.clone().or(file.map(|path| path.with_added_extension("journal")));
        // A device, such as /dev/null, has nothing to resume from.
        path.filter(|path| !is_stream(path))
    }
}

/// A file with a line of JSON for each finished entry.
pub struct Journal {
    path: PathBuf,
    file: File,
    /// The results of earlier runs, by fingerprint.
    kept: HashMap<String, Value>,
}

impl Journal {
    pub fn open(path: &Path) -> Result<Journal> {
        let failed = |error: io::Error| unwritable(path, &error);
        let mut file = File::options().append(true).create(true).open(path).map_err(failed)?;
        let text = String::from_utf8_lossy(&fs::read(path).map_err(failed)?).into_owned();
        if !text.is_empty() && !text.starts_with(HEADER) {
            let cause = format!("{} is not a journal", path.display());
            return Err(Error::input(cause, "pass `--journal` with the name of a new file"));
        }
        // A kill may have cut the last line short. It is skipped, and the next starts afresh.
        file.write_all(if text.is_empty() { HEADER } else { "\n" }.as_bytes()).map_err(failed)?;
        let kept =
            text.lines().filter_map(|line| serde_json::from_str::<(String, Value)>(line).ok());
        Ok(Journal { path: path.to_path_buf(), file, kept: kept.collect() })
    }

    /// The result that an earlier run kept under `key`.
    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.kept.remove(key)
    }

    pub fn discard(self) {
        // One that stays behind does no harm.
        let _ = fs::remove_file(self.path);
    }

    pub fn keep(&mut self, key: &str, result: &Value) -> Result<()> {
        let written = self.file.write_all(line(&json!([key, result])).as_bytes());
        written.map_err(|error| unwritable(&self.path, &error))
    }
}
