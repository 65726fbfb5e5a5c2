//! A row of a grid. Its cells are found when they are asked for, since there may be millions.

use std::iter::repeat_n;

use super::line::{Line, characters, draws_frame};
use super::slashes::runs;
use crate::kernel::error::Error;
use crate::read::yaml::Node;

/// A slice of a node's text. As a cell it is empty where nothing is written.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub node: &'a Node,
    pub text: &'a str,
}

impl<'a> Mark<'a> {
    /// `text` is a slice of this mark's.
    pub fn part(self, text: &'a str) -> Mark<'a> {
        Mark { text, ..self }
    }

    pub fn trimmed(self) -> Mark<'a> {
        self.part(self.text.trim())
    }

    pub fn error(self, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        self.node.error_in(self.text, cause, remedy)
    }

    /// The values between its separators, or between spaces if there is no `separator`.
    pub fn values(self, separator: Option<char>) -> impl Iterator<Item = Mark<'a>> + Clone {
        let parts =
            self.text.split(move |c: char| separator.map_or(c.is_whitespace(), |by| c == by));
        parts
            .filter(move |part| separator.is_some() || !part.is_empty())
            .map(move |part| self.part(bare(part)))
    }
}

/// The lines that are not blank, trimmed.
pub fn written<'a>(lines: &[Mark<'a>]) -> impl Iterator<Item = Mark<'a>> {
    lines.iter().map(|line| line.trimmed()).filter(|line| !line.text.is_empty())
}

/// A value without the spaces, the quotes or the `np.int64(…)` around it.
fn bare(value: &str) -> &str {
    let value = value.trim();
    let within = |start: char, end: char| value.strip_prefix(start)?.strip_suffix(end);
    let of_numpy = || value.strip_prefix("np.")?.split_once('(')?.1.strip_suffix(')').map(bare);
    match within('"', '"').or_else(|| within('\'', '\'')).or_else(of_numpy) {
        Some(inner) => inner.trim(),
        None if matches!(value, "None" | "null" | "nan" | "NaN") => &value[..0],
        None => value,
    }
}

pub struct Row<'a> {
    /// Where it is written, or starts.
    pub place: Mark<'a>,
    /// The rank number beside it.
    pub(super) rank: Option<&'a str>,
    cells: Cells<'a>,
    length: usize,
}

pub(super) enum Cells<'a> {
    /// Each character but a space.
    Characters,
    /// The symbols of a line that do not draw a frame. The flag says that a dash is one.
    Drawn(Line<'a>, bool),
    Fen,
    /// The values of each part, but for so many labels at its start.
    Values {
        parts: Vec<Mark<'a>>,
        separator: Option<char>,
        labels: usize,
    },
    /// The items of the node, which is a list.
    Items,
}

impl<'a> Row<'a> {
    pub(super) fn new(place: Mark<'a>, cells: Cells<'a>) -> Row<'a> {
        let rank = if let Cells::Drawn(line, _) = cells { line.rank } else { None };
        let row = Row { place, rank, cells, length: 0 };
        let length = match row.cells {
            // A gap may be far too long to spell out.
            Cells::Fen => runs(place.text).map(|run| run.1).fold(0, usize::saturating_add),
            _ => row.cells().count(),
        };
        Row { length, ..row }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn cells(&self) -> Box<dyn Iterator<Item = Mark<'a>> + '_> {
        let place = self.place;
        let part = |text| self.place.part(text);
        match &self.cells {
            Cells::Characters => {
                let all = characters(place.text).map(|(_, text)| text);
                Box::new(all.filter(|text| !text.starts_with(char::is_whitespace)).map(part))
            }
            &Cells::Drawn(line, has_dashes) => {
                let is_cell = move |c: char| !draws_frame(c) || c == '-' && has_dashes;
                Box::new(line.symbols().filter(move |symbol| symbol.starts_with(is_cell)).map(part))
            }
            Cells::Fen => {
                Box::new(runs(place.text).flat_map(|(text, cells)| repeat_n(text, cells)).map(part))
            }
            Cells::Values { parts, separator, labels } => {
                Box::new(parts.iter().flat_map(|part| part.values(*separator).skip(*labels)))
            }
            Cells::Items => {
                let item = |node: &'a Node| Mark { node, text: node.as_text().unwrap_or_default() };
                Box::new(place.node.items().iter().map(item).map(Mark::trimmed))
            }
        }
    }
}
