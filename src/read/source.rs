//! A user's file as clean text, however it was saved.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::words::span_in;
use crate::kernel::error::{Diagnostic, Error, Place, Result};

/// The largest model or pattern file.
pub const MAX_BYTES: usize = 16 << 20;

/// A named text with plain line ends and spaces, and no byte-order mark.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Source {
        let is_plain = text.is_ascii() && !text.contains('\r');
        Source { name: name.into(), text: if is_plain { text.into() } else { plain(text).into() } }
    }

    pub fn read(name: &str, reader: impl Read) -> Result<Source> {
        Source::read_within(name, reader, MAX_BYTES)
    }

    #[cfg(feature = "system")]
    pub fn open(path: &std::path::Path) -> Result<Source> {
        let name = path.display().to_string();
        Source::read(&name, std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?)
    }

    /// Like [`Source::read`], for up to `limit` bytes.
    pub fn read_within(name: &str, reader: impl Read, limit: usize) -> Result<Source> {
        let mut bytes = Vec::new();
        let read = reader.take(limit as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| unreadable(name, &error))?;
        if bytes.len() > limit {
            let cause = format!("{name} is larger than the limit of {} MiB", limit >> 20);
            return Err(Error::input(cause, "check that this is the file you meant"));
        }
        let (text, encoding, has_faults) = unmarked(&bytes).decode(&bytes);
        let source = Source::new(name, &text);
        let fault = if has_faults { source.text.find(char::REPLACEMENT_CHARACTER) } else { None };
        let Some(fault) = fault else { return Ok(source) };
        Err(Diagnostic::new(format!("the file is not {} text", encoding.name()))
            .at(source.place(fault..fault + 1, "this character cannot be read"))
            .help("save the file as UTF-8")
            .into())
    }

    /// A stretch of the text, in bytes, with a few words to set under it.
    pub fn place(&self, span: Range<usize>, label: impl Into<String>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let span = start..self.text.ceil_char_boundary(span.end.max(start));
        Place { file: self.name.clone(), text: self.text.clone(), span, label: label.into() }
    }

    /// An error that points at `part`, which is a slice of the text.
    pub fn error(&self, part: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        Diagnostic::new(cause).at(self.place(span_in(&self.text, part), "")).help(remedy).into()
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"), "check the path")
}

/// Whether `character` takes no room, as a byte-order mark or a soft hyphen does.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}')
}

fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            // A line end that was converted twice has two of these.
            '\r' if matches!(text.as_bytes()[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]) => {}
            '\r' => plain.push('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            _ if is_invisible(character) => {}
            _ => plain.push(character),
        }
    }
    plain
}

/// The encoding of a file that has no byte-order mark. UTF-16 shows by a zero beside the first letter.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    }
}
