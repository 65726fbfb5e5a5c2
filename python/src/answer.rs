//! What a question comes to: its facts, and views of it that are made only when they are asked for.

use bezzel::frontend::{AnyAnswer, Format, Look, View};
use bezzel::{Error, Result};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::exception;

#[pyclass(frozen)]
pub struct Answer {
    facts: String,
    views: Views,
}

enum Views {
    /// Each is named by its format, or as `FIGURE.FORMAT`.
    Of(Box<dyn AnyAnswer>),
    Made(Vec<(&'static str, Vec<u8>)>),
}

impl Answer {
    pub fn of(answer: Box<dyn AnyAnswer>) -> Answer {
        Answer { facts: answer.all_facts().to_string(), views: Views::Of(answer) }
    }

    pub fn made(facts: Value, views: Vec<(&'static str, Vec<u8>)>) -> Answer {
        Answer { facts: facts.to_string(), views: Views::Made(views) }
    }

    fn show(&self, name: &str, look: Look) -> Result<Vec<u8>> {
        let missing =
            || Error::input(format!("this result has no {name}"), "ask it for another form");
        match &self.views {
            Views::Of(answer) => {
                let (figure, format) = match name.rsplit_once('.') {
                    Some((figure, format)) => (Some(figure.to_owned()), format),
                    None => (None, name),
                };
                let format = serde_json::from_value(json!(format)).map_err(|_| missing())?;
                answer.show(&View { format, figure, look: Some(look) })
            }
            Views::Made(views) => {
                let (_, bytes) =
                    views.iter().find(|(other, _)| *other == name).ok_or_else(missing)?;
                Ok(bytes.clone())
            }
        }
    }
}

#[pymethods]
impl Answer {
    fn facts(&self) -> &str {
        &self.facts
    }

    /// Of the views that it may have.
    fn names(&self) -> Vec<String> {
        match &self.views {
            Views::Of(answer) => {
                let mut names = Vec::from(Format::TEXTS.map(Format::name));
                for figure in answer.figure_names() {
                    for format in Format::PICTURES.into_iter().chain([Format::Fen]) {
                        names.push(format!("{figure}.{}", format.name()));
                    }
                }
                names
            }
            Views::Made(views) => views.iter().map(|(name, _)| name.to_string()).collect(),
        }
    }

    fn view(&self, python: Python, name: &str, look: (bool, bool, bool)) -> PyResult<Vec<u8>> {
        let (has_title, shades_attacks, is_grey) = look;
        python
            .detach(|| self.show(name, Look { has_title, shades_attacks, is_grey }))
            .map_err(exception)
    }
}
