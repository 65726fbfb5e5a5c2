//! A user's file as clean text, however it was saved.

use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Diagnostic, Error, Place, Result};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 16 << 20;

/// A named text with plain line ends and spaces, and no byte-order mark.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Source {
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        let plain = text.chars().filter_map(|character| match character {
            '\u{feff}' | '\u{200b}' => None,
            '\r' => Some('\n'),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
            other => Some(other),
        });
        Source { name: name.into(), text: plain.collect::<String>().into() }
    }

    pub fn open(path: &Path) -> Result<Source> {
        let name = path.display().to_string();
        let file = std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?;
        Source::read(&name, file)
    }

    pub fn read(name: &str, reader: impl Read) -> Result<Source> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > MAX_BYTES {
            let cause = format!("{name} is larger than the limit of {} MiB", MAX_BYTES >> 20);
            return Err(Error::input(cause, "check that this is the file you meant"));
        }
        Ok(Source::new(name, &decode(name, bytes)?))
    }

    /// A stretch of the text, in bytes, with a few words to set under it.
    pub fn place(&self, span: Range<usize>, label: impl Into<String>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let span = start..self.text.ceil_char_boundary(span.end.max(start));
        Place { file: self.name.clone(), text: self.text.clone(), span, label: label.into() }
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"), "check the path")
}

/// UTF-8, or UTF-16 as Windows saves it, which shows by its mark or by a zero beside the first letter.
fn decode(name: &str, bytes: Vec<u8>) -> Result<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                not_text(name, &String::from_utf8_lossy(error.as_bytes()), "UTF-8")
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // Half a unit is as broken as half a surrogate pair.
    units.extend(odd_byte.iter().map(|_| 0xd800));
    String::from_utf16(&units)
        .map_err(|_| not_text(name, &String::from_utf16_lossy(&units), "UTF-16"))
}

fn not_text(name: &str, lossy: &str, encoding: &str) -> Error {
    let source = Source::new(name, lossy);
    let start = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    Diagnostic::new(format!("the file is not {encoding} text"))
        .at(source.place(start..start + 1, "this character cannot be read"))
        .help("save the file as UTF-8")
        .into()
}
