//! The models that are compiled into the crate.

use include_dir::{Dir, include_dir};

static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");

/// The name and text of each bundled model, sorted by name.
pub fn bundled_models() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = MODELS.files().filter_map(|file| {
        Some((file.path().to_str()?.strip_suffix(".yaml")?, file.contents_utf8()?))
    });
    let mut models: Vec<_> = named.collect();
    models.sort_unstable();
    models.into_iter()
}
