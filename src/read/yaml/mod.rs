//! A YAML file as a tree of texts that know their places.
//!
//! No scalar is given a type here, so `n`, `no` and `0x8` stay as they are written.

mod fields;
mod lines;
mod remarks;
mod repair;
mod scalars;
mod shown;
mod tree;

use std::ops::Range;
use std::sync::Arc;

pub use fields::Fields;
pub use shown::{Doubt, Shown};
pub use tree::parse;

use super::Source;
use super::words::{fold, quoted, span_in, suggestion};
use crate::kernel::error::{Error, Place, Result};

/// The most lines in a file, or in one picture.
pub const MAX_LINES: usize = 200_000;

/// One value of a file. A clone shares its contents.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    source: Arc<Source>,
    span: Range<usize>,
    style: Style,
    /// Where its key starts, if it has one outside any brackets.
    key: Option<usize>,
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Plain,
    Quoted,
    /// Below `|`.
    Literal,
    /// Below `>`.
    Folded,
    /// With a dash before each item.
    BlockList,
    /// A mapping that has `<<` after `before` of its `own` keys. The merged ones follow those.
    Merged {
        before: u32,
        own: u32,
    },
    Other,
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
    /// All of a file that is no YAML, as one text.
    pub fn of_text(source: &Source) -> Node {
        let value = Value::Text(source.text.clone());
        let span = 0..source.text.len();
        Node { value, source: Arc::new(source.clone()), span, style: Style::Plain, key: None }
    }

    /// A slice of the file as a text of its own.
    pub fn at(&self, written: &str) -> Node {
        let value = Value::Text(written.into());
        let span = span_in(&self.source.text, written);
        Node { value, span, style: Style::Plain, key: None, ..self.clone() }
    }

    /// A list of `items` that stands in this node's place.
    pub fn list(&self, items: Vec<Node>) -> Node {
        Node { value: Value::List(items.into()), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.value, Value::Empty)
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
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

    /// The keys and values of a mapping, which `example` shows how to write.
    pub fn entries(&self, example: &str) -> Result<&[(Node, Node)]> {
        match &self.value {
            Value::Empty => Ok(&[]),
            Value::Map(entries) => Ok(entries),
            _ => Err(self.expected("keys with values", format!("write it like `{example}`"))),
        }
    }

    /// Like [`Node::entries`], with those that `<<` merges in where that key stands.
    pub fn entries_as_written(&self, example: &str) -> Result<Vec<(Node, Node)>> {
        let mut entries = self.entries(example)?.to_vec();
        if let Style::Merged { before, own } = self.style {
            entries[before as usize..].rotate_left((own - before) as usize);
        }
        Ok(entries)
    }

    /// Whether it is a mapping with a `<<` key.
    pub fn has_merge(&self) -> bool {
        matches!(self.style, Style::Merged { .. })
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
        Node { value: Value::Text(part.into()), span, key: None, ..self.clone() }
    }

    /// Where `part`, a slice of the node's text, is in the file.
    pub fn place_of(&self, part: &str, label: impl Into<String>) -> Place {
        let text = self.as_text().unwrap_or_default();
        let wanted = span_in(text, part);
        if text == self.written() {
            return self
                .source
                .place(self.span.start + wanted.start..self.span.start + wanted.end, label);
        }
        // Quotes, indents and folded lines put more in the file than the text has,
        // so the text's visible characters are found there one by one.
        let mut written = self.written().char_indices();
        let mut start = None;
        let mut end = 0;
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
