//! The models and patterns that are compiled into the crate.

use include_dir::{Dir, include_dir};

use super::Source;
use super::words::{quoted, suggestion};
use crate::kernel::error::{Error, Result};

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");

/// The name and text of each bundled model, sorted by name.
pub fn bundled_models() -> impl Iterator<Item = (&'static str, &'static str)> {
    yaml_files(&MODELS)
}

/// Likewise for the patterns.
pub fn bundled_patterns() -> impl Iterator<Item = (&'static str, &'static str)> {
    MODELS.get_dir("patterns").into_iter().flat_map(yaml_files)
}

pub fn bundled_model(name: &str) -> Result<Source> {
    find("model", name, bundled_models().collect())
}

pub fn bundled_pattern(name: &str) -> Result<Source> {
    find("pattern", name, bundled_patterns().collect())
}

fn find(kind: &str, name: &str, files: Vec<(&str, &str)>) -> Result<Source> {
    let found = files.iter().find(|&&(other, _)| other == name);
    found.map(|(_, text)| Source::new(name, text)).ok_or_else(|| {
        let remedy = suggestion(name, files.iter().map(|&(name, _)| name));
        Error::input(format!("no bundled {kind} is named {}", quoted(name)), remedy)
    })
}

fn yaml_files(folder: &'static Dir) -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = folder.files().filter_map(|file| {
        Some((file.path().file_name()?.to_str()?.strip_suffix(".yaml")?, file.contents_utf8()?))
    });
    let mut files: Vec<_> = named.collect();
    files.sort_unstable();
    files.into_iter()
}
