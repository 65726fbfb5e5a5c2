//! A file that a question names.
#![allow(missing_docs, reason = "only the front ends see these names")]

use std::io::{Cursor, Read};
use std::path::Path;

use serde::Deserialize;

use super::ModelFile;
use super::pattern::PatternFile;
use crate::kernel::error::{Error, Result};

/// A file by its path, or with `text` by the name that errors give it. The path `-` is standard input.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Input {
    pub name: String,
    #[cfg_attr(test, ts(optional))]
    pub text: Option<String>,
}

impl Input {
    pub fn path(path: &str) -> Input {
        Input { name: path.to_owned(), text: None }
    }

    /// Has `reader` read it, under the name that errors give it.
    pub fn read<T>(&self, reader: impl FnOnce(&str, Box<dyn Read>) -> Result<T>) -> Result<T> {
        let name = self.name.as_str();
        if let Some(text) = &self.text {
            return reader(name, Box::new(Cursor::new(text.clone())));
        }
        if name == "-" {
            return reader("standard input", Box::new(std::io::stdin().lock()));
        }
        match std::fs::File::open(name) {
            Ok(file) => reader(name, Box::new(file)),
            Err(error) => {
                Err(Error::input(format!("cannot read {name}: {error}"), "check the path"))
            }
        }
    }

    /// Whether it is only the name of something bundled. A file of that name comes first.
    pub fn is_bundled(&self) -> bool {
        let path = Path::new(&self.name);
        let is_file = self.name == "-"
            || self.name.contains(['/', '\\', '.'])
            || (path.exists() && !path.is_dir());
        self.text.is_none() && !is_file
    }

    pub fn model_file(&self) -> Result<ModelFile> {
        if self.is_bundled() { ModelFile::bundled(&self.name) } else { self.read(ModelFile::read) }
    }

    pub fn pattern_file(&self) -> Result<PatternFile> {
        if self.is_bundled() {
            PatternFile::bundled(&self.name)
        } else {
            self.read(PatternFile::read)
        }
    }
}
