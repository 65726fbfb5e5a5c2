//! A model, with the file and the params that it was made from.

use std::sync::Arc;

use bezzel::Model;
use bezzel::frontend::{BoundModel, Input};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::exception;

#[pyclass(frozen)]
pub struct Source(pub Arc<BoundModel>);

impl Source {
    fn model(&self) -> PyResult<&Model> {
        self.0.model().map_err(exception)
    }
}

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
        let input = Input { name: name.to_owned(), text: text.map(String::from) };
        let bind = || {
            let bound = BoundModel::new(input.model_file()?, overrides);
            bound.model()?;
            Ok(Source(Arc::new(bound)))
        };
        python.detach(bind).map_err(exception)
    }

    fn text(&self) -> &str {
        self.0.file.text()
    }

    fn fingerprint(&self, python: Python) -> PyResult<String> {
        let model = self.model()?;
        Ok(python.detach(|| model.fingerprint()))
    }

    fn facts(&self) -> PyResult<String> {
        let model = self.model()?;
        let types = model.piece_types().map(|piece| (piece.name(), piece.letter()));
        let facts = json!({
            "title": model.title(),
            "params": model.params().collect::<Value>(),
            "size": model.size(),
            "is_flat": model.lattice() != bezzel::Lattice::Cube,
            "types": Vec::from_iter(types),
        });
        Ok(facts.to_string())
    }
}
