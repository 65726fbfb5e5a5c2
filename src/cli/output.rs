//! Where a result goes, and in which format. A file is written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use tempfile::NamedTempFile;

use super::watchdog;
use crate::error::{Error, Result};
use crate::render::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "htm")]
    Html,
    Lp,
    Mps,
    Svg,
    Png,
    Tikz,
    Fen,
}

impl Format {
    pub const TABLES: [Format; 5] =
        [Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Latex];

    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_string()).unwrap_or_default()
    }

    /// `table` in this format, or as text if this is no format for tables.
    pub fn table(self, table: &Table) -> String {
        match self {
            Format::Csv => table.csv(),
            Format::Markdown => table.markdown(),
            Format::Latex => table.latex(),
            _ => table.text(),
        }
    }
}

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

    /// The chosen format, of those that a command `offers`. Call this before any long work,
    /// since it also tries whether the file can be written.
    pub fn choose(&self, offers: &[Format]) -> Result<Format> {
        if let Some(path) = self.path().filter(|path| !is_stream(path)) {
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
        match offers.contains(&format) {
            true => Ok(format),
            false => Err(refusal(format!("this command does not write {}", format.name()))),
        }
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        watchdog::spare();
        self.stream(|out| out.write_all(bytes.as_ref()))
    }

    /// Lets `produce` write the result. A reader that has closed its pipe is no error.
    pub fn stream(
        &self,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<()> {
        let fill = |out: &mut (dyn Write + Send)| {
            let mut out = BufWriter::new(out);
            produce(&mut out).and_then(|()| out.flush())
        };
        let written = match self.path() {
            None => fill(&mut io::stdout()),
            Some(path) if is_stream(path) => {
                fs::File::options().append(true).open(path).and_then(|mut file| fill(&mut file))
            }
            Some(path) => draft_for(path).and_then(|(mut draft, target)| {
                watchdog::guard(draft.path());
                fill(draft.as_file_mut())?;
                draft.as_file().sync_all()?;
                draft.persist(target).map(drop).map_err(|failure| failure.error)
            }),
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
    let create = |draft: &Path| fs::File::create_new(draft);
    let draft = tempfile::Builder::new()
        .prefix(".bezzel-")
        .make_in(target.parent().unwrap_or(&target), create)?;
    if let Ok(existing) = fs::metadata(&target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok((draft, target))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let cause = format!("cannot write {}: {}", path.display(), error.kind());
    Error::input(cause, "check that the folder exists, may be written to, and has room")
}
