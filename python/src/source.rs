//! A model, with the file and the params that it was made from.

use std::sync::Arc;

use bezzel::{Model, ModelFile, Result, Sweep};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::{exception, input};

pub struct Bound {
    pub file: ModelFile,
    overrides: Vec<(String, i64)>,
    pub model: Model,
}

impl Bound {
    /// The params that the user has set, without those for which `is_replaced` holds.
    pub fn params(&self, is_replaced: impl Fn(&str) -> bool) -> Vec<(&str, i64)> {
        let all = self.overrides.iter().map(|(name, value)| (name.as_str(), *value));
        all.filter(|(name, _)| !is_replaced(name)).collect()
    }

    pub fn sweep(&self, ranges: &[(String, Vec<i64>)]) -> Result<Sweep> {
        let fixed = self.params(|name| ranges.iter().any(|range| range.0 == name));
        let ranges = ranges.iter().map(|(name, values)| (name.as_str(), values.clone()));
        Sweep::new(
            &self.file,
            ranges.chain(fixed.into_iter().map(|(name, value)| (name, vec![value]))),
        )
    }
}

#[pyclass(frozen)]
pub struct Source(pub Arc<Bound>);

#[pymethods]
impl Source {
    /// With no `text`, `name` is a path or that of a bundled model, as it is for the program.
    #[new]
    fn new(
        python: Python,
        name: &str,
        text: Option<&str>,
        overrides: Vec<(String, i64)>,
    ) -> PyResult<Source> {
        let bind = || {
            let file = match text {
                Some(text) => ModelFile::parse(name, text)?,
                None if input::is_file(name) => ModelFile::open(name)?,
                None => ModelFile::bundled(name)?,
            };
            let model = file.model(&Vec::from_iter(
                overrides.iter().map(|(name, value)| (name.as_str(), *value)),
            ))?;
            Ok(Source(Arc::new(Bound { file, overrides, model })))
        };
        python.detach(bind).map_err(exception)
    }

    fn text(&self) -> &str {
        self.0.file.text()
    }

    fn fingerprint(&self, python: Python) -> String {
        python.detach(|| self.0.model.fingerprint())
    }

    fn facts(&self) -> String {
        let model = &self.0.model;
        let types = model.piece_types().map(|piece| (piece.name(), piece.letter()));
        json!({
            "title": model.title(),
            "params": model.params().collect::<Value>(),
            "size": model.size(),
            "is_flat": model.lattice() != bezzel::Lattice::Cube,
            "types": Vec::from_iter(types),
        })
        .to_string()
    }
}
