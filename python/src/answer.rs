//! What a question comes to: its facts, and views of it that are made only when they are asked for.

use std::fmt::Display;
use std::sync::Arc;

use bezzel::{Error, Picture, Result};
use clap::ValueEnum;
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::Value;

use crate::exception;
use crate::format::{Format, json_line};

/// Whether a picture has its title, shades attacks, and is grey.
type Look = (bool, bool, bool);
type View = Box<dyn Fn(Look) -> Result<Vec<u8>> + Send + Sync>;

#[pyclass(frozen)]
pub struct Answer {
    facts: String,
    views: Vec<(String, View)>,
}

#[pymethods]
impl Answer {
    fn facts(&self) -> &str {
        &self.facts
    }

    fn names(&self) -> Vec<&str> {
        self.views.iter().map(|view| view.0.as_str()).collect()
    }

    fn view(&self, python: Python, name: &str, look: Look) -> PyResult<Vec<u8>> {
        let view = self.views.iter().find(|view| view.0 == name);
        let view = view.ok_or_else(|| {
            Error::input(format!("this result has no {name}"), "ask it for another form")
        });
        python.detach(|| view?.1(look)).map_err(exception)
    }
}

/// Adds views of one result to an answer.
pub struct Views<T> {
    result: Arc<T>,
    views: Vec<(String, View)>,
}

impl<T: Send + Sync + 'static> Views<T> {
    pub fn of(result: T) -> Views<T> {
        Views { result: Arc::new(result), views: Vec::new() }
    }

    pub fn with<Bytes: Into<Vec<u8>>>(
        mut self,
        name: &str,
        view: impl Fn(&T) -> Result<Bytes> + Send + Sync + 'static,
    ) -> Views<T> {
        let result = self.result.clone();
        self.views.push((name.into(), Box::new(move |_| view(&result).map(Into::into))));
        self
    }

    /// As `NAME.svg`, and so on for each format.
    pub fn with_picture(
        mut self,
        name: &str,
        picture: impl Fn(&T) -> Result<Picture> + Clone + Send + Sync + 'static,
    ) -> Views<T> {
        for format in Format::PICTURES.into_iter().chain([Format::Fen]) {
            let result = self.result.clone();
            let picture = picture.clone();
            let view = move |(has_title, shades_attacks, is_grey): Look| {
                format.picture(
                    &picture(&result)?
                        .with_title(has_title)
                        .with_attacks(shades_attacks)
                        .with_grey(is_grey),
                )
            };
            self.views.push((format!("{name}.{}", format.name()), Box::new(view)));
        }
        self
    }

    pub fn answer(self, facts: impl FnOnce(&T) -> Value) -> Answer {
        Answer { facts: facts(&self.result).to_string(), views: self.views }
    }
}

impl<T: Display + Serialize + Send + Sync + 'static> Views<T> {
    /// With the program's text and JSON.
    pub fn printed(result: T) -> Views<T> {
        Views::of(result)
            .with("text", |result| Ok(result.to_string()))
            .with("json", |result| Ok(json_line(result)))
    }
}

/// The value of one of the program's flags.
pub fn choice<T: ValueEnum>(what: &str, name: &str) -> Result<T> {
    T::from_str(name, true).map_err(|_| {
        let names = T::value_variants()
            .iter()
            .filter_map(|value| Some(value.to_possible_value()?.get_name().to_owned()));
        Error::input(
            format!("no {what} is named `{name}`"),
            format!("write one of: {}", Vec::from_iter(names).join(", ")),
        )
    })
}
