//! A YAML file as a tree of texts that know their places.
//!
//! No scalar is given a type here, so `n`, `no` and `0x8` stay as they are written.

mod fields;
mod lines;
mod pictures;
mod tidy;
mod tree;

use std::ops::Range;
use std::sync::Arc;

pub use fields::Fields;
pub use tree::parse;

use super::Source;
use super::words::{fold, quoted, span_in, suggestion};
use crate::error::{Error, Place, Result};

/// The most lines in a file, or in one picture.
const MAX_LINES: usize = 200_000;

/// One value of a file. A clone shares its contents.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    source: Arc<Source>,
    span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Value {
    Empty,
    Text(Arc<str>),
    List(Arc<[Node]>),
    /// The keys are distinct texts.
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    pub fn is_empty(&self) -> bool {
        matches!(self.value, Value::Empty)
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it is one line of text that is written over several.
    fn is_folded(&self) -> bool {
        let has_lines = |text: &str| text.trim().contains('\n');
        self.as_text().is_some_and(|text| !has_lines(text)) && has_lines(self.written())
    }

    /// The text without the spaces around it. `what` names the value for an error.
    pub fn text(&self, what: &str) -> Result<&str> {
        let text = self.as_text().map(str::trim);
        text.ok_or_else(|| self.expected(what, "write one value here"))
    }

    /// The items of a list. Any other value is a list of one, and nothing is a list of none.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::Empty => &[],
            Value::List(items) => items,
            Value::Text(_) | Value::Map(_) => std::slice::from_ref(self),
        }
    }

    /// Like [`Node::items`], for formulas, in which a mistyped dash of a list would be a minus sign.
    pub fn formulas(&self) -> Result<&[Node]> {
        let starts_line = self.source.text[..self.span.start].trim_end_matches(' ').ends_with('\n');
        let first = self.written().trim_start_matches(' ');
        if self.as_text().is_some() && starts_line && first.starts_with(['-', '–', '−', '‐', '‑'])
        {
            let remedy = "start each item of a list with `- `, and put a minus sign in quotes";
            return Err(self.error("this dash may start an item, or be a minus sign", remedy));
        }
        Ok(self.items())
    }

    /// The trimmed lines of a picture, which is a text or a list of them, each with its text's node.
    pub fn picture_lines(&self) -> Result<Vec<(&Node, &str)>> {
        let remedy = "write `|` after the key, and the rows below it, indented";
        let mut lines = Vec::new();
        for item in self.items() {
            let text = item.as_text().ok_or_else(|| item.expected("a picture", remedy))?;
            // Slashes part the rows of a tile, wherever its lines end.
            if item.is_folded() && !text.contains('/') {
                return Err(item.error("YAML joins these rows into one", remedy));
            }
            for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
                if lines.len() == MAX_LINES {
                    let cause = format!("the picture passes the limit of {MAX_LINES} lines");
                    return Err(self.error(cause, "use a smaller board"));
                }
                lines.push((item, line.trim()));
            }
        }
        if self.written().starts_with('[') && self.as_text().is_none() {
            let comments = self.written().lines().filter(|line| lines::is_comment(line));
            pictures::refuse_lost_rows(&self.source, lines.iter().map(|line| line.1), comments)?;
        }
        Ok(lines)
    }

    /// The keys and values of a mapping, which `example` shows how to write.
    pub fn entries(&self, example: &str) -> Result<&[(Node, Node)]> {
        match &self.value {
            Value::Empty => Ok(&[]),
            Value::Map(entries) => Ok(entries),
            _ => Err(self.expected("keys with values", format!("write it like `{example}`"))),
        }
    }

    /// The meaning of the one of `words` that the node is. `what` names them for an error.
    pub fn choice<T: Copy>(&self, what: &str, words: &[(&str, T)]) -> Result<T> {
        let remedy = |text| suggestion(text, words.iter().map(|&(word, _)| word));
        let text = self.as_text().ok_or_else(|| self.expected("one word", remedy("")))?;
        let folded = fold(text);
        let found = words.iter().find(|(word, _)| *word == folded).map(|&(_, meaning)| meaning);
        found.ok_or_else(|| self.error(format!("unknown {what} {}", quoted(text)), remedy(text)))
    }

    pub fn as_flag(&self) -> Option<bool> {
        match fold(self.as_text()?).as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    pub fn flag(&self) -> Result<bool> {
        self.as_flag().ok_or_else(|| self.expected("yes or no", "write `true` or `false`"))
    }

    /// The error for a value of the wrong kind.
    pub fn expected(&self, what: &str, remedy: impl Into<String>) -> Error {
        let found = match &self.value {
            Value::Empty => "nothing".to_owned(),
            Value::Text(text) => quoted(text.trim()),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "keys with values".to_owned(),
        };
        self.error(format!("expected {what}, and found {found}"), remedy)
    }

    /// An error that points at the node, or at its first line if it has several.
    pub fn error(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        let written = self.written();
        let first_line = written.trim_start().lines().next().unwrap_or(written).trim_end();
        self.source.error(first_line, cause, remedy)
    }

    /// An error that points at `part`, which is a slice of the node's text.
    pub fn error_in(
        &self,
        part: &str,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Error {
        self.part(part).error(cause, remedy)
    }

    /// A slice of the node's text as a node of its own. A list or mapping is its own only part.
    pub fn part(&self, part: &str) -> Node {
        if self.as_text().is_none() {
            return self.clone();
        }
        let span = self.place_of(part, "").span;
        Node { value: Value::Text(part.into()), source: self.source.clone(), span }
    }

    /// Where `part`, a slice of the node's text, is in the file.
    pub fn place_of(&self, part: &str, label: impl Into<String>) -> Place {
        let text = self.as_text().unwrap_or_default();
        let wanted = span_in(text, part);
        // Quotes, indents and folded lines put more in the file than the text has,
        // so the text's visible characters are found there one by one.
        let mut written = self.written().char_indices();
        let (mut start, mut end) = (None, 0);
        for (at, character) in text.char_indices().take_while(|&(at, _)| at < wanted.end) {
            if character.is_whitespace() {
                continue;
            }
            let Some((found, _)) = written.find(|&(_, other)| other == character) else {
                return self.source.place(self.span.clone(), label);
            };
            end = found + character.len_utf8();
            start = start.or((at >= wanted.start).then_some(found));
        }
        self.source.place(self.span.start + start.unwrap_or(end)..self.span.start + end, label)
    }

    fn written(&self) -> &str {
        &self.source.text[self.span.clone()]
    }
}
