//! One line of a drawn board, as people paste it into a board file, a map or a tile.

use unicode_segmentation::UnicodeSegmentation;

use crate::read::words::split_while;

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// What pictures put on an empty cell. A blank counts only between two bars.
const EMPTY: [char; 9] = ['.', '·', '•', '⋅', '_', '-', '□', '⭘', ' '];
/// Past this column, a name has more letters than one.
const LAST_PLAIN_FILE: usize = 26;

/// A line with its parts, each of which is a slice of it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub kind: Kind<'a>,
    /// The rank number beside it.
    pub rank: Option<&'a str>,
    /// What stands between the rank numbers.
    cells: &'a str,
}

/// What a line looks like. A frame such as `---`, or files such as `A B`, may be a row after all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    Blank,
    /// `+--+` and the like.
    Frame,
    /// `layer 2`, with its number.
    Heading(&'a str),
    /// The columns' letters or numbers.
    Files {
        reversed: bool,
    },
    Row,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Line<'a> {
        let text = text.trim();
        let (left, rest) = split_while(text, |c| c.is_ascii_digit());
        let middle = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        let right = &rest[middle.len()..];
        // Where the two numbers differ, the right one stays, and makes the row too long.
        let cells = if left.is_empty() || left == right { middle } else { rest };
        let cells = if left.is_empty() { cells } else { cells.trim_start_matches(':') };
        let rank = [left, right].into_iter().find(|rank| !rank.is_empty());
        Line { text, kind: kind(text), rank, cells }
    }

    /// Like [`Line::new`], but a number at the right end is a cell.
    pub fn ranked_at_left(text: &'a str) -> Line<'a> {
        let line = Line::new(text);
        let (left, cells) = split_while(line.text, |c| c.is_ascii_digit());
        Line { rank: Some(left).filter(|left| !left.is_empty()), cells, ..line }
    }

    /// Like [`Line::new`], but a number at either end is a cell.
    pub fn unranked(text: &'a str) -> Line<'a> {
        Line { rank: None, cells: text.trim(), ..Line::new(text) }
    }

    /// A row with no rank number.
    pub fn row(text: &'a str) -> Line<'a> {
        Line { text, kind: Kind::Row, rank: None, cells: text }
    }

    /// One character for each cell.
    pub fn symbols(self) -> impl Iterator<Item = &'a str> {
        let cells = self.cells;
        let is_symbol = move |&(at, symbol): &(usize, &str)| match symbol {
            " " => cells[..at].ends_with(BARS) && cells[at..].trim_start().starts_with(BARS),
            _ => !symbol.starts_with(is_gap),
        };
        characters(cells).filter(is_symbol).map(|(_, symbol)| symbol)
    }

    pub fn is_numbered_row(&self) -> bool {
        self.kind == Kind::Row && self.rank.is_some()
    }

    pub fn is_files(&self) -> bool {
        matches!(self.kind, Kind::Files { .. })
    }

    /// Whether it is a frame of dashes alone, which may be a row of empty cells.
    pub fn is_dashes(&self) -> bool {
        self.kind == Kind::Frame && self.symbols().all(|symbol| symbol == "-")
    }

    /// Past column `z` the names read downwards. This takes the lines of their first letters off
    /// `rows`, if it is the line of their last letters.
    pub fn drop_first_letters<T>(self, rows: &mut Vec<T>, text: impl Fn(&T) -> &str) {
        let is_letters = |text: &str| {
            text.starts_with('a') && text.chars().all(|c| c == ' ' || c.is_ascii_lowercase())
        };
        if self.is_files() && self.symbols().nth(LAST_PLAIN_FILE).is_some() {
            while rows.pop_if(|row| is_letters(text(row))).is_some() {}
        }
    }
}

/// What a reader sees as the characters of `text`, each with its place. An emoji is one, of however
/// many code points it is made. A variation selector at the end of one is left out.
pub fn characters(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let graphemes = text.grapheme_indices(true);
    let trimmed = graphemes.map(|(at, one)| (at, one.trim_end_matches(is_variation_selector)));
    trimmed.filter(|(_, one)| !one.is_empty())
}

/// Whether `symbol` stands for an empty cell, unless some type has it as its letter.
pub fn is_empty_cell(symbol: char) -> bool {
    EMPTY.contains(&symbol)
}

/// Whether `character` draws a frame around or between cells.
pub fn draws_frame(character: char) -> bool {
    matches!(character, '|' | '+' | '-' | '\u{2500}'..='\u{257f}')
}

/// Whether `character` only says how the glyph before it is drawn, as editors add after `♟`.
pub fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || BARS.contains(&character)
}

fn kind(text: &str) -> Kind<'_> {
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    if text.is_empty() {
        Kind::Blank
    } else if is_frame(text) {
        Kind::Frame
    } else if let Some(number) = layer_number(text) {
        Kind::Heading(number)
    } else if names_columns(text.split_inclusive(|_| true)) || names_columns(words()) {
        Kind::Files { reversed: false }
    } else if names_columns(words().rev()) {
        Kind::Files { reversed: true }
    } else {
        Kind::Row
    }
}

/// `- - -` and `| |` are rows of empty cells, so a frame needs more than single dashes and bars.
fn is_frame(text: &str) -> bool {
    let is_stroke = |c: char| draws_frame(c) || "=`".contains(c);
    text.chars().all(|c| is_stroke(c) || ": \t".contains(c))
        && (text.contains("--") || text.contains(|c| is_stroke(c) && c != '-' && !is_gap(c)))
}

fn layer_number(text: &str) -> Option<&str> {
    let (word, rest) = text.split_at_checked("layer".len())?;
    let number = rest.trim_end_matches(':').trim();
    (word.eq_ignore_ascii_case("layer") && number.parse::<u32>().is_ok()).then_some(number)
}

/// Whether the words run `a b c` or `1 2 3`. Past `z`, a name's last letter is enough.
fn names_columns<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let mut words = words.peekable();
    let numbers = words.peek() == Some(&"1");
    words.peek().is_some()
        && words.zip(1..).all(|(word, column)| {
            if numbers { word.parse() == Ok(column) } else { ends_name(word, column) }
        })
}

fn ends_name(word: &str, mut column: u32) -> bool {
    word.bytes().rev().all(|letter| {
        let Some(from_zero) = column.checked_sub(1) else { return false };
        column = from_zero / 26;
        letter.to_ascii_lowercase() == b'a' + (from_zero % 26) as u8
    })
}
