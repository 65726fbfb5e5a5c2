//! The JSON of `solve`, `list`, `pattern` and `separate`, or its `placement` alone.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::reader::Reader;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Placed, Placement};

const FORM: &str = r#"write `{"placement": [{"piece": "queen", "at": [1, 1]}]}`, as `solve` does"#;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a result with a `placement`")]
struct StoredResult<'a> {
    status: Option<String>,
    /// The field is there, and null, in a result that has no board.
    #[serde(deserialize_with = "is_null", rename = "value")]
    lacks_value: bool,
    #[serde(borrow)]
    placement: Option<Vec<Entry<'a>>>,
    /// Those of a [`Survey`], which are only counted here.
    outcomes: Vec<de::IgnoredAny>,
}

/// The result of `separate --blockers`. All its outcomes have boards, but for an infeasible one.
#[derive(Deserialize)]
struct Survey<'a> {
    #[serde(borrow)]
    outcomes: Vec<StoredResult<'a>>,
}

impl StoredResult<'_> {
    fn has_board(&self) -> bool {
        let found_none = matches!(self.status.as_deref(), Some("infeasible" | "unknown"));
        let is_board = |entries: &Vec<Entry>| !(entries.is_empty() && self.lacks_value);
        !found_none && self.placement.as_ref().is_some_and(is_board)
    }
}

fn is_null<'a, D: Deserializer<'a>>(value: D) -> std::result::Result<bool, D::Error> {
    Ok(Option::<de::IgnoredAny>::deserialize(value)?.is_none())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `piece` and `at`")]
struct Entry<'a> {
    #[serde(borrow)]
    piece: Cow<'a, str>,
    at: Vec<Coordinate>,
}

/// A whole number, which may be in quotes or have a decimal point.
struct Coordinate(i32);

impl<'a> Deserialize<'a> for Coordinate {
    fn deserialize<D: Deserializer<'a>>(value: D) -> std::result::Result<Coordinate, D::Error> {
        value.deserialize_any(CoordinateVisitor)
    }
}

struct CoordinateVisitor;

impl Visitor<'_> for CoordinateVisitor {
    type Value = Coordinate;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a coordinate")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> std::result::Result<Coordinate, E> {
        let whole = Some(number as i32).filter(|&whole| f64::from(whole) == number);
        whole.map(Coordinate).ok_or_else(|| E::custom(format!("{number:?} is no coordinate")))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> std::result::Result<Coordinate, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> std::result::Result<Coordinate, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Coordinate, E> {
        let invalid = |_| E::invalid_value(de::Unexpected::Str(text), &self);
        text.trim().parse().map(Coordinate).map_err(invalid)
    }
}

/// `[1, 2]` starts a list of cells instead.
pub fn resembles(text: &str) -> bool {
    text.starts_with('{')
        || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

/// Reads `text`, which is a slice of the file.
pub fn read(reader: &Reader, text: &str) -> Result<Placement> {
    let start = &text[..1];
    let outcome = match start {
        "[" => StoredResult { placement: Some(parse(reader, text)?), ..StoredResult::default() },
        _ => parse(reader, text)?,
    };
    let outcomes = match (&outcome.placement, outcome.outcomes.len()) {
        (None, 1..=2) => parse::<Survey>(reader, text)?.outcomes,
        (None, 3..) => return Err(super::several_boards(reader, start)),
        _ => vec![outcome],
    };
    let mut boards = outcomes.into_iter().filter(StoredResult::has_board);
    let Some(entries) = boards.next().and_then(|outcome| outcome.placement) else {
        let remedy = "give a result of `solve`, `list` or `pattern` that has a `placement`";
        return Err(reader.error(start, "this JSON holds no board", remedy));
    };
    if boards.next().is_some() {
        return Err(super::several_boards(reader, start));
    }
    reader.check_count(start, entries.len().saturating_sub(1))?;
    let placed = |Entry { piece: name, at }| {
        // A name with escapes is a copy, which has no place in the file.
        let part = if let Cow::Borrowed(part) = name { part } else { start };
        let piece = reader.piece(&name).ok_or_else(|| reader.unknown_piece(part, &name))?;
        let at: Vec<i32> = at.into_iter().map(|Coordinate(number)| number).collect();
        Ok(Placed::new(reader.cell(part, &at)?, piece))
    };
    entries.into_iter().map(placed).collect()
}

fn parse<'a, T: Deserialize<'a>>(reader: &Reader, text: &'a str) -> Result<T> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().expect("the text is not blank");
    let value = value.map_err(|error| malformed(reader, text, &error))?;
    match text[values.byte_offset()..].trim() {
        "" => Ok(value),
        rest => {
            let remedy = "give one board at a time, such as one line of `list`";
            Err(reader.error(rest, "there is more after the first board", remedy))
        }
    }
}

fn malformed(reader: &Reader, text: &str, error: &serde_json::Error) -> Error {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text[text.len()..]);
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let remedy = if rest.starts_with(['“', '”', '„', '‘', '’', '\'']) {
        "JSON takes only the straight double quote, `\"`"
    } else {
        FORM
    };
    let cause = format!("this JSON is not a board: {message}");
    reader.error(&rest[..rest.ceil_char_boundary(1)], cause, remedy)
}
