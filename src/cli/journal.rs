//! The file in which a `sweep` or `compare` keeps its journal.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bezzel::{Error, Journal, Result};
use clap::Args;
use same_file::Handle;

use super::output::{OutputArgs, check_writable, is_stream, unwritable};

#[derive(Args)]
pub struct JournalArgs {
    /// Keep the entries in this file, and resume from it [default: the -o file + .journal]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
}

impl JournalArgs {
    /// The journal, if one is kept. The shards of a job may share one that the user has named.
    pub fn open(&self, output: &OutputArgs, is_shard: bool) -> Result<Option<JournalFile>> {
        let file = output.path().filter(|path| !is_stream(path));
        let path = self.journal.clone().or(file.map(|path| path.with_added_extension("journal")));
        // A device, such as /dev/null, has nothing to resume from.
        let Some(path) = path.filter(|path| !is_stream(path)) else { return Ok(None) };
        let journal = JournalFile::open(path, self.journal.is_some(), is_shard)?;
        if file.is_some_and(|file| same_file::is_same_file(file, &journal.path).unwrap_or(false)) {
            return Err(Error::input("`-o` would overwrite the journal", "give them two names"));
        }
        Ok(Some(journal))
    }
}

/// The file stays locked for as long as its journal lives.
pub struct JournalFile {
    pub path: PathBuf,
    pub journal: Journal,
    is_named: bool,
}

impl JournalFile {
    fn open(path: PathBuf, is_named: bool, is_shard: bool) -> Result<JournalFile> {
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
        let journal = Journal::resume(&path.display().to_string(), &bytes, file)?;
        Ok(JournalFile { path, journal, is_named })
    }

    /// For a run that has finished. It removes the file, if the output now holds all that it did.
    pub fn close(self) {
        if !self.is_named && !self.journal.has_unused_entries() {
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
