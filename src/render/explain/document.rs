//! The parts of a document. Mathematics is LaTeX, and never holds a user's words.

use crate::render::picture::Sheet;
use crate::render::table::Table;
use crate::render::text::one_line;

/// A row's family, and its place in that.
pub type RowId = (usize, usize);

pub enum Block<'a> {
    Title(String),
    Section(String),
    /// The heading of the ILP's family with this number.
    Family(usize, String),
    Paragraph(Prose),
    Formula(String),
    /// Rows of the ILP, one to a line.
    Rows(Vec<ShownRow>),
    /// With its caption.
    Figure(Sheet<'a>, String),
    Table(Table),
}

pub struct ShownRow {
    /// `None` for a variable's bound.
    pub id: Option<RowId>,
    /// What a proof calls it, if anything.
    pub tag: Option<usize>,
    pub math: String,
}

pub enum Span {
    Words(String),
    Math(String),
}

pub struct Prose(pub Vec<Span>);

impl Prose {
    /// `template` has its mathematics between dollar signs. Each `@` in it takes the next of
    /// `quoted`, which stays text whatever it holds. An `a` before it may become `an`.
    pub fn new(template: &str, quoted: &[&str]) -> Prose {
        let mut quoted = quoted.iter().map(|text| one_line(text));
        let span = |(place, part): (usize, &str)| {
            if place % 2 == 1 {
                return Span::Math(part.into());
            }
            let mut pieces = part.split('@').map(String::from);
            let first = pieces.next().unwrap_or_default();
            Span::Words(pieces.fold(first, |mut words, next| {
                let quote = quoted.next().unwrap_or_default();
                if words.ends_with(" a ") && quote.starts_with(['a', 'e', 'i', 'o']) {
                    words.insert(words.len() - 1, 'n');
                }
                words + &quote + &next
            }))
        };
        Prose(template.split('$').enumerate().map(span).collect())
    }

    /// `word` writes each word, and `math` each formula.
    pub fn written(&self, word: impl Fn(&str) -> String, math: impl Fn(&str) -> String) -> String {
        let span = |span: &Span| match span {
            Span::Words(words) => each_word(words, &word),
            Span::Math(latex) => math(latex),
        };
        self.0.iter().map(span).collect()
    }
}

/// `words` with its spaces kept, and the rest written by `word`.
pub fn each_word(words: &str, word: impl Fn(&str) -> String) -> String {
    words.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// See [`Prose::new`].
pub fn paragraph<'a>(template: &str, quoted: &[&str]) -> Block<'a> {
    Block::Paragraph(Prose::new(template, quoted))
}
