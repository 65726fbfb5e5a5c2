//! What one line of a picture is.

use super::reader::{characters, is_variation_selector, split_while};
use super::rows::Row;
use crate::model::FileName;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub enum Line<'a> {
    Blank,
    /// `+--+` and the like.
    Frame,
    /// `layer 2`, with its number.
    Heading(&'a str),
    /// The columns' letters or numbers. A short one, such as `A B`, may be a row after all.
    Files {
        reversed: bool,
        as_row: Row<'a>,
    },
    Row(Row<'a>),
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Line<'a> {
        let text = text.trim();
        if text.is_empty() {
            return Line::Blank;
        }
        if is_frame(text) {
            return Line::Frame;
        }
        if let Some(number) = layer_number(text) {
            return Line::Heading(number);
        }
        let words = || text.split(|c: char| c.is_whitespace() || BARS.contains(&c));
        let words = || words().filter(|word| !word.is_empty());
        if names_columns(words()) || names_columns(characters(text)) {
            Line::Files { reversed: false, as_row: row(text) }
        } else if names_columns(words().rev()) {
            Line::Files { reversed: true, as_row: row(text) }
        } else {
            Line::Row(row(text))
        }
    }
}

/// `- - -` and `| |` are rows of empty cells, so a frame needs more than single dashes and bars.
fn is_frame(text: &str) -> bool {
    let draws_frame = |c: char| "+=`".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(|c| draws_frame(c) || "-|: \t".contains(c))
        && (text.contains("--") || text.contains(|c| draws_frame(c) && !BARS.contains(&c)))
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
            if numbers {
                word.parse() == Ok(column)
            } else {
                FileName(column).to_string().ends_with(&word.to_ascii_lowercase())
            }
        })
}

/// The symbols between the rank numbers, if there are any.
fn row(text: &str) -> Row<'_> {
    let (left, rest) = split_while(text, |c| c.is_ascii_digit());
    let (middle, right) = rest.split_at(rest.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    // Where the two numbers differ, the right one stays, and makes the row too long.
    let cells = if left.is_empty() || left == right { middle } else { rest };
    let cells = if left.is_empty() { cells } else { cells.trim_start_matches(':') };

    let mut symbols = Vec::new();
    let last_box = cells.matches(BARS).count();
    for (number, content) in cells.split(BARS).enumerate() {
        let between_bars = 0 < number && number < last_box;
        if between_bars && content.starts_with(' ') && content.trim().is_empty() {
            symbols.push(&content[..1]);
        }
        let ignored = |c: char| c.is_whitespace() || is_variation_selector(c);
        symbols.extend(characters(content).filter(|symbol| !symbol.starts_with(ignored)));
    }
    Row { text, rank: [left, right].into_iter().find(|rank| !rank.is_empty()), symbols }
}
