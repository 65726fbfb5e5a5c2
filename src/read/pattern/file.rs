//! A pattern file as a user holds it.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::Pattern;
use crate::kernel::error::Result;
use crate::read::{Source, bundled_pattern, bundled_patterns};

/// A construction: the rule by which a board is drawn at any size, and the value that it claims.
#[derive(Clone, Debug)]
pub struct PatternFile {
    pub(crate) pattern: Arc<Pattern>,
    text: Arc<str>,
}

impl PatternFile {
    /// Reads the YAML or JSON in `text`. The pattern is called `name`, less any folder and extension.
    pub fn parse(name: &str, text: &str) -> Result<PatternFile> {
        PatternFile::read(name, text.as_bytes())
    }

    /// Like [`PatternFile::parse`], for all of `reader`, which may be in UTF-8 or UTF-16.
    pub fn read(name: &str, reader: impl Read) -> Result<PatternFile> {
        PatternFile::from_source(Source::read(name, reader)?)
    }

    /// Reads the file at `path`.
    #[cfg(feature = "system")]
    pub fn open(path: impl AsRef<Path>) -> Result<PatternFile> {
        PatternFile::from_source(Source::open(path.as_ref())?)
    }

    /// One of the patterns that come with the crate, such as `pawn-rows`.
    pub fn bundled(name: &str) -> Result<PatternFile> {
        PatternFile::from_source(bundled_pattern(name)?)
    }

    /// The names that [`PatternFile::bundled`] takes, in order.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled_patterns().map(|(name, _)| name)
    }

    fn from_source(source: Source) -> Result<PatternFile> {
        let stem = Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy();
        Ok(PatternFile {
            pattern: Pattern::read(&stem, &source)?.into(),
            text: source.text.clone(),
        })
    }

    /// The name that results give it.
    pub fn name(&self) -> &str {
        &self.pattern.name
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.pattern.title.as_deref()
    }

    /// Where it was published, if the file says so.
    pub fn source(&self) -> Option<&str> {
        self.pattern.source.as_deref()
    }

    /// The file's text, with plain line ends and spaces.
    pub fn text(&self) -> &str {
        &self.text
    }
}
