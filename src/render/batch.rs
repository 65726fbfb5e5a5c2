//! The results for many files, of which some could not be read.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::json::joined;
use super::table::Table;
use super::text::one_line;
use crate::kernel::error::{Error, Result};

/// A [`Grade`](crate::Grade) or a [`Judgement`](crate::Judgement) for each of many files, or why
/// there is none. It serialises to the program's JSON.
#[non_exhaustive]
pub struct Batch<T> {
    /// Each with the name of its file.
    pub results: Vec<(String, Result<T>)>,
}

impl<T> FromIterator<(String, Result<T>)> for Batch<T> {
    fn from_iter<I: IntoIterator<Item = (String, Result<T>)>>(results: I) -> Batch<T> {
        Batch { results: results.into_iter().collect() }
    }
}

impl<T> Batch<T> {
    /// A line for each file: its name, the `cells` of its result, and any error. The first cell is the verdict.
    pub(crate) fn table_of<const COLUMNS: usize>(
        &self,
        header: [&str; COLUMNS],
        cells: impl Fn(&T) -> [String; COLUMNS],
    ) -> Table {
        let line = |(file, result): &(String, Result<T>)| {
            let (cells, error) = match result {
                Ok(result) => (cells(result), String::new()),
                Err(error) => (
                    std::array::from_fn(
                        |column| if column == 0 { "error".into() } else { String::new() },
                    ),
                    brief(error),
                ),
            };
            [&[file.clone()][..], &cells, &[error]]
                .concat()
                .iter()
                .map(|cell| one_line(cell))
                .collect()
        };
        let header =
            [&["file"][..], &header, &["error"]].concat().into_iter().map(String::from).collect();
        Table { header, rows: self.results.iter().map(line).collect() }
    }
}

/// The place, the cause and the remedy, on one line.
fn brief(error: &Error) -> String {
    let Error::Input(diagnostic) = error else { return error.to_string() };
    let place = diagnostic
        .line_and_column()
        .map(|(line, column)| format!("line {line}, column {column}: "));
    let remedy = diagnostic.remedy().map(|remedy| format!("; {remedy}"));
    format!("{}{}{}", place.unwrap_or_default(), diagnostic.cause(), remedy.unwrap_or_default())
}

impl<T: Serialize> Serialize for Batch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let entry = |(file, result): &(String, Result<T>)| {
            json!(joined(
                json!({"file": file, "error": result.as_ref().err().map(brief)}),
                result.as_ref().ok()
            ))
        };
        json!({"results": self.results.iter().map(entry).collect::<Value>()}).serialize(serializer)
    }
}
