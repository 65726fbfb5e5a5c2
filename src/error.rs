//! The errors of the whole crate.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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
    /// Bad input that has no place in a file.
    pub(crate) fn input(cause: impl Into<String>, remedy: impl Into<String>) -> Error {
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
        Diagnostic { cause: cause.into(), place: None, remedy: None }
    }

    pub(crate) fn at(self, place: Place) -> Diagnostic {
        Diagnostic { place: Some(place), ..self }
    }

    pub(crate) fn help(self, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { remedy: Some(remedy.into()), ..self }
    }

    /// The cause, in one line.
    pub fn cause(&self) -> &str {
        &self.cause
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
        let snippet = self.place.iter().map(|place| {
            let mark = AnnotationKind::Primary.span(place.span.clone()).label(&place.label);
            Snippet::source(&*place.text).path(&*place.file).annotation(mark)
        });
        let report = Level::ERROR.primary_title(&self.cause).elements(snippet);
        f.write_str(&Renderer::plain().render(&[report]))?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "\nhelp: {remedy}"))
    }
}
