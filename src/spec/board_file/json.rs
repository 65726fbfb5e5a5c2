//! The JSON of `solve`, `list` and `pattern`, or its `placement` alone.

use std::borrow::Cow;

use serde::Deserialize;

use super::reader::Reader;
use crate::error::{Error, Result};
use crate::model::{Placed, Placement};

const FORM: &str = r#"write `{"placement": [{"piece": "queen", "at": [1, 1]}]}`, as `solve` does"#;

#[derive(Deserialize)]
#[serde(expecting = "a result with a `placement`")]
struct Outcome<'a> {
    status: Option<String>,
    #[serde(borrow)]
    placement: Option<Vec<Entry<'a>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `piece` and `at`")]
struct Entry<'a> {
    #[serde(borrow)]
    piece: Cow<'a, str>,
    at: Vec<i32>,
}

/// `[1, 2]` starts a list of cells instead.
pub fn resembles(text: &str) -> bool {
    text.starts_with('{')
        || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

pub fn read(reader: &Reader) -> Result<Placement> {
    let start = &reader.text().trim_start()[..1];
    let outcome = match start {
        "[" => Outcome { status: None, placement: Some(parse(reader)?) },
        _ => parse(reader)?,
    };
    let found_none = matches!(outcome.status.as_deref(), Some("infeasible" | "unknown"));
    let Some(entries) = outcome.placement.filter(|_| !found_none) else {
        let remedy = "give a result of `solve`, `list` or `pattern` that has a `placement`";
        return Err(reader.error(start, "this JSON holds no board", remedy));
    };
    let placed = |Entry { piece: name, at }| {
        // A name with escapes is a copy, which has no place in the file.
        let part = if let Cow::Borrowed(part) = name { part } else { start };
        let piece = reader.piece(&name).ok_or_else(|| reader.unknown_piece(part, &name))?;
        Ok(Placed { cell: reader.cell(part, &at)?, piece })
    };
    entries.into_iter().map(placed).collect()
}

fn parse<'a, T: Deserialize<'a>>(reader: &Reader<'a>) -> Result<T> {
    let mut values = serde_json::Deserializer::from_str(reader.text()).into_iter();
    let value = values.next().expect("the text is not blank");
    let value = value.map_err(|error| malformed(reader, &error))?;
    match reader.text()[values.byte_offset()..].trim() {
        "" => Ok(value),
        rest => {
            let remedy = "give one board at a time, such as one line of `list`";
            Err(reader.error(
                super::first_line(rest),
                "there is more after the first board",
                remedy,
            ))
        }
    }
}

fn malformed(reader: &Reader, error: &serde_json::Error) -> Error {
    let text = reader.text().trim_end();
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text[text.len()..]);
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let cause = format!("this JSON is not a board: {}", message.replace("i32", "a coordinate"));
    reader.error(&rest[..rest.ceil_char_boundary(1)], cause, FORM)
}
