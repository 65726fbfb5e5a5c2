//! Reads LP and MPS files. Where a file could be read in two ways, it is refused at that place.

mod draft;
mod lp;
mod mps;
#[cfg(test)]
mod tests;

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::LinearProgram;
use crate::kernel::error::{Error, Result};
use crate::read::Source;

const MAX_BYTES: usize = 64 << 20;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// The longest name with spaces or brackets, in bytes. It bounds the search for the end of one.
const LONGEST_NAME: usize = 255;

impl LinearProgram {
    /// Reads the LP or MPS file in `reader`, which may be packed with gzip. Messages call it `name`.
    pub(crate) fn from_file(name: &str, reader: impl Read) -> Result<LinearProgram> {
        let source = unpacked(name, reader)?;
        if mps::resembles(&source.text) { mps::read(&source) } else { lp::read(&source) }
    }
}

/// The text of a file, whether or not it is packed.
fn unpacked(name: &str, mut reader: impl Read) -> Result<Source> {
    // One byte more than the limit is enough for `Source` to refuse the file.
    let most_bytes = MAX_BYTES as u64 + 1;
    let mut start = Vec::new();
    if let Err(error) = reader.by_ref().take(GZIP_MARK.len() as u64).read_to_end(&mut start) {
        return Err(Error::input(format!("cannot read {name}: {error}"), "check the path"));
    }
    let file = start.as_slice().chain(reader);
    if start != GZIP_MARK {
        return Source::read_within(name, file, MAX_BYTES);
    }
    let mut bytes = Vec::new();
    let decoder = MultiGzDecoder::new(file.take(most_bytes));
    if let Err(error) = decoder.take(most_bytes).read_to_end(&mut bytes) {
        let cause = format!("{name} is packed with gzip, and cannot be unpacked: {error}");
        return Err(Error::input(cause, "write or copy the file again"));
    }
    Source::read_within(name, bytes.as_slice(), MAX_BYTES)
}

/// Refuses a `word` that is or holds the dots by which a person leaves something out.
fn refuse_ellipsis(source: &Source, word: &str) -> Result<()> {
    if word == "." || word.contains("..") || word.contains(['…', '⋯', '⋮']) {
        let cause = "an ellipsis (`...`) leaves something out, and no solver fills it in";
        let remedy = "write every term and line in full, or have a program write the file";
        return Err(source.error(word, cause, remedy));
    }
    Ok(())
}

/// The refusal of a file that lacks its last word, `ending`.
fn cut_short(source: &Source, ending: &str) -> Error {
    let last_line = source.text.trim_end().lines().next_back().unwrap_or(&source.text);
    let cause = format!("the file ends before `{ending}`, so it may be cut short");
    source.error(last_line.trim(), cause, format!("write `{ending}` on its last line"))
}

/// The refusal of a `part` of the file that brings in some `form` beyond linear constraints.
fn unsupported(source: &Source, part: &str, form: &str) -> Error {
    let remedy = "write these as ordinary linear constraints, with binary variables where needed";
    source.error(part, format!("{form} are not supported"), remedy)
}
