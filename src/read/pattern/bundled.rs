//! The patterns that are compiled into the crate.

use std::sync::LazyLock;

use super::Pattern;
use crate::kernel::error::{Error, Result};
use crate::read::{Source, bundled_patterns};

static PATTERNS: LazyLock<Result<Vec<Pattern>>> = LazyLock::new(|| {
    bundled_patterns().map(|(name, text)| Pattern::read(name, &Source::new(name, text))).collect()
});

/// Every bundled pattern, sorted by name. They are read once for the process.
pub fn bundled() -> Result<&'static [Pattern]> {
    PATTERNS.as_deref().map_err(|error| Error::Fault(format!("a bundled pattern: {error}")))
}
