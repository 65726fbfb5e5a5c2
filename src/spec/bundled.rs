//! The models and patterns that are compiled into the crate.

use include_dir::{Dir, include_dir};

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");

/// The name and text of each bundled model, sorted by name.
pub fn bundled_models() -> impl Iterator<Item = (&'static str, &'static str)> {
    yaml_files(&MODELS)
}

/// Likewise for the patterns.
pub fn bundled_patterns() -> impl Iterator<Item = (&'static str, &'static str)> {
    MODELS.get_dir("patterns").into_iter().flat_map(yaml_files)
}

fn yaml_files(folder: &'static Dir) -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = folder.files().filter_map(|file| {
        Some((file.path().file_name()?.to_str()?.strip_suffix(".yaml")?, file.contents_utf8()?))
    });
    let mut files: Vec<_> = named.collect();
    files.sort_unstable();
    files.into_iter()
}
