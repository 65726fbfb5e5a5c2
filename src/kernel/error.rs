//! The errors of the whole crate.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The most bytes of a cause, a label or a remedy, which may repeat any text of the user's.
const MAX_WORDING: usize = 1000;
/// The most bytes of a line that are shown on either side of a cause's start.
const CONTEXT: usize = 100;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong, or passes a stated limit.
    #[error("{0}")]
    Input(Box<Diagnostic>),
    /// The time limit or the cancel flag came before there was anything to report.
    #[error("stopped before there was a result")]
    Stopped,
    /// A fault in this crate or its solver, such as a board that the checker rejects.
    #[error("internal fault: {0}")]
    Fault(String),
}

impl Error {
    /// Bad input that has no place in a file, for a front end to report as this crate does.
    pub fn input(cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        Diagnostic::new(cause).help(remedy).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error::Input(Box::new(diagnostic))
    }
}

/// What is wrong with an input, where, and how to mend it. It displays as a compiler's error does.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    cause: String,
    place: Option<Place>,
    remedy: Option<String>,
}

/// A stretch of a named text, with a few words to set under it.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<str>,
    pub text: Arc<str>,
    /// In bytes, on character boundaries.
    pub span: Range<usize>,
    pub label: String,
}

impl Diagnostic {
    pub(crate) fn new(cause: impl Into<String>) -> Diagnostic {
        Diagnostic { cause: brief(&cause.into()), place: None, remedy: None }
    }

    pub(crate) fn at(self, place: Place) -> Diagnostic {
        Diagnostic { place: Some(place), ..self }
    }

    pub(crate) fn help(self, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { remedy: Some(brief(&remedy.into())), ..self }
    }

    /// The cause, in one line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.remedy.as_deref()
    }

    /// The line and column of the cause, counted from 1, if it lies in a file.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let place = self.place.as_ref()?;
        let before = place.text.get(..place.span.start)?;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some((before.matches('\n').count() + 1, before[line_start..].chars().count() + 1))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "error: {}", self.cause)?;
        if let Some((place, (line, column))) = self.place.as_ref().zip(self.line_and_column()) {
            // The renderer sees only the excerpt, so it cannot tell the column.
            let margin = " ".repeat(line.to_string().len());
            writeln!(f, "\n{margin}--> {}:{line}:{column}", brief(&place.file))?;
            let (excerpt, span) = place.excerpt();
            let mark = AnnotationKind::Primary.span(span).label(brief(&place.label));
            let snippet = Snippet::source(excerpt).line_start(line).annotation(mark);
            let report = [Group::with_level(Level::ERROR).element(snippet)];
            f.write_str(&Renderer::plain().render(&report))?;
        }
        if let Some(remedy) = &self.remedy {
            write!(f, "\nhelp: {remedy}")?;
        }
        Ok(())
    }
}

impl Place {
    /// The line on which the stretch starts, cut short at both ends, and the stretch within that.
    fn excerpt(&self) -> (String, Range<usize>) {
        let (before, after) = self.text.split_at(self.span.start);
        let before = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        let after = after.split_once('\n').map_or(after, |(line, _)| line);
        let (cut, before) =
            before.split_at(before.ceil_char_boundary(before.len().saturating_sub(CONTEXT)));
        let before = format!("{}{}", if cut.is_empty() { "" } else { "…" }, printable(before));
        let (marked, rest) =
            after.split_at(after.floor_char_boundary(self.span.len().min(CONTEXT)));
        let rest = shortened(rest, CONTEXT - marked.len());
        let marked = printable(marked);
        (format!("{before}{marked}{rest}"), before.len()..before.len() + marked.len())
    }
}

fn brief(text: &str) -> String {
    shortened(text, MAX_WORDING)
}

/// Up to `limit` bytes of `text`, and an ellipsis if it has more.
fn shortened(text: &str, limit: usize) -> String {
    let (kept, cut) = text.split_at(text.floor_char_boundary(limit));
    printable(kept) + if cut.is_empty() { "" } else { "…" }
}

/// `text` with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
