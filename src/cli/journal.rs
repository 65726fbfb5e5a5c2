//! The file in which a command keeps its journal.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Journal, Options, Result};
use clap::Args;
use same_file::Handle;

use super::Ending;
use super::output::{OutputArgs, check_writable, is_stream, unwritable};

#[derive(Args)]
pub struct JournalArgs {
    /// Keep the progress in this file, and resume from it [default: the -o file + .journal]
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

    /// Does one `search` with the journal.
    /// A journal that only `-o` implies is no reason to fail, and stays only if it is of use.
    pub fn keeping(
        &self,
        output: &OutputArgs,
        is_shard: bool,
        mut options: Options,
        search: impl FnOnce(&Options) -> Result<Ending>,
    ) -> Result<Ending> {
        let file = match self.open(output, is_shard) {
            Err(_) if self.journal.is_none() => None,
            opened => opened?,
        };
        options.journal = file.as_ref().map(|file| file.journal.clone());
        let ending = search(&options);
        let is_open = !matches!(ending, Ok(Ending::Answered));
        if let Some(file) = file
            && (!is_open || file.journal.is_empty())
        {
            file.close();
        }
        ending
    }
}

/// The file stays locked for as long as its journal lives.
pub struct JournalFile {
    pub path: PathBuf,
    pub journal: Journal,
    is_named: bool,
}

impl JournalFile {
    pub fn open(path: PathBuf, is_named: bool, is_shard: bool) -> Result<JournalFile> {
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
        let limit = if is_named && is_shard { u64::MAX } else { LEAST_TO_COMPACT };
        let end = Compacting { path: path.clone(), file, limit };
        let journal = Journal::resume(&path.display().to_string(), &bytes, end)?;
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

const LEAST_TO_COMPACT: u64 = 16 << 20;

/// Appends to a journal. Past `limit` bytes it drops the lines that later ones have replaced, so that
/// the checkpoints of a long run do not fill the disk.
struct Compacting {
    path: PathBuf,
    file: File,
    limit: u64,
}

impl Compacting {
    fn compact(&mut self) -> io::Result<()> {
        let path = fs::canonicalize(&self.path)?;
        let bytes = fs::read(&self.path)?;
        let mut lines = Vec::new();
        let mut keys = HashSet::new();
        for line in bytes.split_inclusive(|&byte| byte == b'\n').rev() {
            // A line starts with its key, and one that a kill has cut short replaces nothing.
            let entry = serde_json::from_slice::<Vec<serde_json::Value>>(line).unwrap_or_default();
            if entry.first().is_none_or(|key| keys.insert(key.to_string())) {
                lines.push(line);
            }
        }
        let mut draft =
            tempfile::Builder::new().prefix(".bezzel-").tempfile_in(path.with_file_name(""))?;
        for line in lines.iter().rev() {
            draft.write_all(line)?;
        }
        draft.as_file().set_permissions(self.file.metadata()?.permissions())?;
        draft.as_file().sync_all()?;
        let _ = draft.as_file().try_lock();
        self.file = draft.persist(path)?;
        Ok(())
    }
}

impl Write for Compacting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > self.limit {
            // A journal that cannot be compacted is still whole.
            let _ = self.compact();
            self.limit = self.limit.max(4 * self.file.metadata()?.len());
        }
        Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compacting_keeps_the_last_line_of_each_key_and_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let file = locked(&path, false).unwrap().unwrap();
        let mut end = Compacting { path: path.clone(), file, limit: 10 };
        end.write_all(b"{}\n[\"a\",1]\n[\"b\",2]\n[\"a\",3]\n[\"b\",\n")
            .and_then(|()| end.flush())
            .unwrap();
        end.write_all(b"[\"a\",4]\n").and_then(|()| end.flush()).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text, "{}\n[\"b\",2]\n[\"a\",3]\n[\"b\",\n[\"a\",4]\n");
        assert!(locked(&path, false).unwrap().is_none());
    }
}
