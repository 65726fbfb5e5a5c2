//! Keeps the entries of a `sweep` or `compare`, so that a run can resume.
//!
//! After the header, each line is `[key, result]` for a finished entry, or `[key, result, open]` for
//! one that is not. A later line replaces an earlier one with the same key.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use same_file::Handle;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::entries::Entry;
use super::output::{OutputArgs, check_writable, is_stream, unwritable};
use super::settings::Settings;
use crate::check::check;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::render::json::{self, line};
use crate::study::solve::{Known, Solution};

/// The first line of every journal.
const HEADER: &str = "{\"bezzel_journal\":1}\n";

#[derive(Args)]
pub struct JournalArgs {
    /// Keep the entries in this file, and resume from it [default: the -o file + .journal]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
}

impl JournalArgs {
    /// The journal, if one is kept. The shards of a job may share one that the user has named.
    pub fn open(&self, output: &OutputArgs, is_shard: bool) -> Result<Option<Journal>> {
        let file = output.path().filter(|path| !is_stream(path));
        let path = self.journal.clone().or(file.map(|path| path.with_added_extension("journal")));
        // A device, such as /dev/null, has nothing to resume from.
        let Some(path) = path.filter(|path| !is_stream(path)) else { return Ok(None) };
        let journal = Journal::open(path, self.journal.is_some(), is_shard)?;
        if file.is_some_and(|file| same_file::is_same_file(file, &journal.path).unwrap_or(false)) {
            return Err(Error::input("`-o` would overwrite the journal", "give them two names"));
        }
        Ok(Some(journal))
    }
}

/// How hard an entry was tried. The default stands for a run that was interrupted.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Attempt {
    method: String,
    seconds: Option<f64>,
}

impl Attempt {
    pub fn of(settings: &Settings) -> Attempt {
        Attempt {
            method: settings.method(),
            seconds: settings.time_limit.map(|limit| limit.as_secs_f64()),
        }
    }
}

/// An entry, as the journal has it.
pub struct Kept {
    pub entry: Entry,
    pub attempt: Attempt,
}

impl Kept {
    /// Whether `attempt` would only do the same work again. A table then agrees with the last one.
    pub fn is_enough_for(&self, attempt: &Attempt) -> bool {
        let times = attempt.seconds.zip(self.attempt.seconds);
        self.entry.finished
            || attempt.method == self.attempt.method && times.is_some_and(|(now, then)| now <= then)
    }
}

#[derive(Deserialize)]
struct Line(String, Value, #[serde(default)] Option<Open>);

#[derive(Deserialize)]
struct Open {
    attempt: Attempt,
    solution: Value,
}

/// The file, which stays locked for as long as this lives.
pub struct Journal {
    path: PathBuf,
    file: File,
    is_named: bool,
    /// The entries of earlier runs that this one has not asked for.
    kept: HashMap<String, Kept>,
}

impl Journal {
    fn open(path: PathBuf, is_named: bool, is_shard: bool) -> Result<Journal> {
        check_writable(&path)?;
        let failed = |error: io::Error| unwritable(&path, &error);
        let Some(mut file) = locked(&path, is_named && is_shard).map_err(failed)? else {
            let cause = format!("another run is using the journal {}", path.display());
            return Err(Error::input(
                cause,
                "wait for it to end, or give another `-o` or `--journal`",
            ));
        };
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed)?;
        if !bytes.is_empty() && !bytes.starts_with(HEADER.as_bytes()) {
            let cause = format!("{} is not a journal", path.display());
            return Err(Error::input(cause, "pass `--journal` with the name of a new file"));
        }
        // A kill may have cut the last line short. It is skipped, and the next starts afresh.
        let start = bytes.last().map_or(HEADER, |&last| if last == b'\n' { "" } else { "\n" });
        file.write_all(start.as_bytes()).map_err(failed)?;

        let lines =
            bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let kept = lines.map(|Line(key, result, open)| {
            let finished = open.is_none();
            let (attempt, solution) =
                open.map(|open| (open.attempt, open.solution)).unwrap_or_default();
            (key, Kept { entry: Entry { result, finished, solution }, attempt })
        });
        Ok(Journal { kept: kept.collect(), path, file, is_named })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What an earlier run kept under `key`.
    pub fn take(&mut self, key: &str) -> Option<Kept> {
        self.kept.remove(key)
    }

    pub fn keep(&mut self, key: &str, Kept { entry, attempt }: &Kept) -> Result<()> {
        let text = match entry.finished {
            true => line(&(key, &entry.result)),
            false => {
                line(&(key, &entry.result, json!({"attempt": attempt, "solution": entry.solution})))
            }
        };
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(&self.path, &error))
    }

    /// For a run that has finished. It removes the file, if the output now holds all that it did.
    pub fn close(self) {
        if !self.is_named && self.kept.is_empty() {
            // One that stays behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// The file at `path`, made if need be; `None` if another run has locked it.
fn locked(path: &Path, is_shared: bool) -> io::Result<Option<File>> {
    loop {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        // Some network file systems have no locks, and a run must still work there.
        if let Err(TryLockError::WouldBlock) =
            if is_shared { file.try_lock_shared() } else { file.try_lock() }
        {
            return Ok(None);
        }
        // The run before may have removed it just now.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(Some(file));
        }
    }
}

/// A solution with its board, which [`known`] reads back.
pub fn solution_as_json(model: &Model, solution: &Solution) -> Value {
    let mut result = json::solution(model, solution);
    result["placement"] = json::placement(model, solution.board.as_ref());
    result
}

/// The board and bound of an `earlier` entry. The board is checked again.
pub fn known(model: &Model, earlier: Option<&Entry>) -> Known {
    let Some(Entry { solution, .. }) = earlier else { return Known::default() };
    let placement = crate::read_board(model, &solution.to_string()).ok();
    let board = placement.and_then(|placement| check(model, &placement).ok());
    Known { board, bound: json::exact(solution, "bound").flatten() }
}
