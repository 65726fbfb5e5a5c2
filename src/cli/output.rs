//! Where a result goes. A file is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::job::Job;
use super::{Ending, earlier, watchdog};
use crate::render::format::Format;
use crate::{Error, Result};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The format [default: by the extension of -o, or else the first that the command has]
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// The file to write, or `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Refuses to write over one of the `inputs`, under whatever name. `-` is standard input.
    pub fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a str>) -> Result<()> {
        // Opening anything but a plain file could block.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some((path, output)) = self.path().zip(self.path().and_then(open)) else {
            return Ok(());
        };
        let handle = |name| if name == "-" { Handle::stdin().ok() } else { open(Path::new(name)) };
        if inputs.into_iter().filter_map(handle).any(|input| input == output) {
            let cause =
                format!("{} is an input of this command, and would be lost", path.display());
            return Err(Error::input(cause, "give `-o` the name of another file"));
        }
        Ok(())
    }

    /// The chosen format, of those that a command `offers`. Call this before any long work,
    /// since it also tries whether the file can be written.
    pub fn choose(&self, offers: &[Format]) -> Result<Format> {
        if let Some(path) = self.path().filter(|path| !is_stream(path)) {
            check_writable(path)?;
            draft_for(path).map_err(|error| unwritable(path, &error))?;
        }
        let refusal = |cause: String| {
            let names: Vec<String> = offers.iter().map(|format| format.name()).collect();
            Error::input(cause, format!("pass `--format` with one of: {}", names.join(", ")))
        };
        let extension =
            self.path().and_then(Path::extension).map(|extension| extension.to_string_lossy());
        let format = match (self.format, extension) {
            (Some(format), _) => format,
            (None, None) => offers[0],
            (None, Some(extension)) => match Format::from_str(&extension, true) {
                Ok(Format::Latex)
                    if !offers.contains(&Format::Latex) && offers.contains(&Format::Tikz) =>
                {
                    Format::Tikz
                }
                Ok(format) => format,
                Err(_) => {
                    return Err(refusal(format!("the extension `.{extension}` names no format")));
                }
            },
        };
        if offers.contains(&format) {
            Ok(format)
        } else {
            Err(refusal(format!("this command does not write {}", format.name())))
        }
    }

    /// Writes what cannot be cut short, such as a listing.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        watchdog::spare();
        self.stream(None, |out| out.write_all(bytes.as_ref()).map(|()| Ending::Answered))
    }

    /// Writes the result of `job`, which has come to `ending`, and gives that ending.
    pub fn answer(&self, job: &Job, ending: Ending, bytes: impl AsRef<[u8]>) -> Result<Ending> {
        watchdog::spare();
        self.stream(Some(job), |out| out.write_all(bytes.as_ref()).map(|()| ending))?;
        Ok(ending)
    }

    /// Lets `produce` write the result, and say how its work ended. A reader that has closed its
    /// pipe is no error.
    pub fn stream(
        &self,
        job: Option<&Job>,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<Ending>,
    ) -> Result<()> {
        let fill = |out: &mut (dyn Write + Send)| {
            let mut out = BufWriter::new(out);
            produce(&mut out).and_then(|ending| out.flush().map(|()| ending))
        };
        let written = match self.path() {
            None => fill(&mut io::stdout()).map(drop),
            Some(path) if is_stream(path) => File::options()
                .append(true)
                .open(path)
                .and_then(|mut file| fill(&mut file).map(drop)),
            Some(path) => {
                check_writable(path)?;
                draft_for(path).and_then(|(mut draft, target)| {
                    let ending = fill(draft.as_file_mut())?;
                    self.finish(draft, target, job, ending)
                })
            }
        };
        match written.map_err(|error| error.downcast::<Error>()) {
            Ok(()) => Ok(()),
            Err(Ok(own)) => Err(own),
            Err(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(Err(error)) => {
                Err(unwritable(self.path().unwrap_or(Path::new("standard output")), &error))
            }
        }
    }

    /// Puts `draft` in the place of `target`, unless a finished result would give way to a stopped one.
    fn finish(
        &self,
        draft: NamedTempFile,
        target: PathBuf,
        job: Option<&Job>,
        ending: Ending,
    ) -> io::Result<()> {
        draft.as_file().sync_all()?;
        if let Some(job) = job {
            earlier::label(draft.path(), job, ending != Ending::Stopped);
        }
        let target = match job.filter(|_| ending == Ending::Stopped) {
            Some(job) => {
                earlier::place_for_stopped(target, job, self.chosen() == Some(Format::Json))
            }
            None => Some(target),
        };
        let Some(target) = target else { return Ok(()) };
        draft.persist(target).map(drop).map_err(|failure| failure.error)
    }

    /// The format that the flags name, if they do.
    pub fn chosen(&self) -> Option<Format> {
        self.format.or_else(|| Format::from_str(self.path()?.extension()?.to_str()?, true).ok())
    }
}

/// A new file could take the place of one that may not be written to, so this refuses that.
pub fn check_writable(path: &Path) -> Result<()> {
    let Some(file) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return Ok(()) };
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    if file.permissions().readonly()
        || File::options().append(true).open(path).is_err_and(is_denied)
    {
        let cause = format!("{} is read-only", path.display());
        return Err(Error::input(cause, "name another file, or allow writing to this one"));
    }
    Ok(())
}

/// Whether `path` is a device or a pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|prefix| path.starts_with(prefix));
    is_descriptor
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// An empty file beside the one that `path` leads to, with its permissions, and that one's path.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |draft: &Path| watchdog::create_draft(draft);
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new().prefix(".bezzel-").make_in(folder, create)?;
    if let Ok(existing) = fs::metadata(&target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, target))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let cause = format!("cannot write {}: {}", path.display(), error.kind());
    Error::input(cause, "check that the folder exists, may be written to, and has room")
}
