//! The parser's events to a tree, within limits.

use std::sync::Arc;

use granit_parser::{
    ErrorKind, Event, Options, Parser, ScalarStyle, ScanError, StrInput, StructureStyle,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::given_twice;
use super::{MAX_LINES, Node, Style, Value, repair};
use crate::kernel::error::{Diagnostic, Error, Result};
use crate::read::Source;
use crate::read::source::MAX_BYTES;
use crate::read::words::quoted;

/// How deep lists and mappings may nest.
const MAX_DEPTH: usize = 32;
/// The most values in a file, with each alias counted as all that it stands for.
const MAX_VALUES: usize = 1_200_000;
const FEWER_VALUES: &str = "use fewer aliases, or a `map` for a long list of cells";

/// Reads the one document of `source`. What is valid YAML is not changed, but for curly quotes.
pub fn parse(source: &Source) -> Result<Node> {
    if let Some(line) = source.text.lines().nth(MAX_LINES) {
        let cause = format!("the file passes the limit of {MAX_LINES} lines");
        return Err(source.error(line, cause, "check that this is the file you meant"));
    }
    type Repair = fn(&Source) -> Result<String>;
    // Curly quotes are valid YAML, but no one means them as part of a value that they enclose.
    let repairs: [(Repair, bool); 4] = [
        (repair::fences, false),
        (repair::tabs, false),
        (repair::curly_quotes, true),
        (repair::margins, false),
    ];
    let mut root = tree(source);
    let mut source = source.clone();
    for (repair, is_always_tried) in repairs {
        if root.is_ok() && (!is_always_tried || source.text.is_ascii()) {
            continue;
        }
        let text = repair(&source)?;
        if text != *source.text {
            source.text = text.into();
            root = tree(&source).or_else(|error| root.or(Err(error)));
        }
    }
    root
}

fn tree(source: &Source) -> Result<Node> {
    let source = Arc::new(source.clone());
    if let Some(surplus) = surplus_in_brackets(&source.text) {
        return Err(source.error(surplus, too_many(), FEWER_VALUES));
    }
    let mut options = Options::default();
    options.set_emit_comments(false);
    let mut builder = Builder {
        parser: Parser::new_from_str_with_options(&source.text, options),
        source: &source,
        anchors: FxHashMap::default(),
        values: 0,
        bytes: 0,
        end: 0,
    };
    let mut root = None;
    while builder.parser.peek().is_some() {
        let Some(document) = builder.node(0, false, None)?.filter(|node| !node.is_empty()) else {
            continue;
        };
        if root.is_some() {
            let remedy = "remove the `---` above it, or give it a file of its own";
            return Err(document.error("the file holds a second document", remedy));
        }
        root = Some(document);
    }
    let empty = || format!("{} is empty", source.name);
    root.ok_or_else(|| Error::input(empty(), "check that this is the file you meant"))
}

struct Builder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    source: &'a Arc<Source>,
    anchors: FxHashMap<usize, Node>,
    values: usize,
    bytes: usize,
    /// Where the last event ended.
    end: usize,
}

impl Builder<'_> {
    /// The next value, or `None` at the start or end of what holds it. `key` is where its key starts.
    fn node(
        &mut self,
        depth: usize,
        in_brackets: bool,
        key: Option<usize>,
    ) -> Result<Option<Node>> {
        let Some(next) = self.parser.next_event() else { return Ok(None) };
        let (event, span) = next.map_err(|error| self.syntax_error(&error))?;
        let span = span.byte_range().filter(|span| self.source.text.get(span.clone()).is_some());
        let source = self.source.clone();
        let span = span.unwrap_or(self.end..self.end);
        let mut node = Node { value: Value::Empty, source, span, style: Style::Other, key };
        self.end = node.span.end;
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let remedy = "remove the word that starts with `!`, or put the value in quotes";
            return Err(node.error("YAML tags are not used here", remedy));
        }
        let anchor = event.anchor_id();
        match event {
            Event::Scalar { value, style, .. } => {
                let plain = style.is_plain();
                node.style = match style {
                    ScalarStyle::Literal { .. } => Style::Literal,
                    ScalarStyle::Folded { .. } => Style::Folded,
                    _ if plain => Style::Plain,
                    _ => Style::Quoted,
                };
                if !(plain && matches!(&*value, "" | "~" | "null" | "Null" | "NULL")) {
                    node.value = Value::Text(value.into());
                }
                self.spend(&node, &node, depth)?;
                if plain && in_brackets {
                    self.refuse_split_call(&node)?;
                }
            }
            Event::SequenceStart { style, .. } => {
                node.value = Value::List(self.children(&mut node, depth, style, false)?.into());
                if style != StructureStyle::Flow {
                    node.style = Style::BlockList;
                }
            }
            Event::MappingStart { style, .. } => {
                let children = self.children(&mut node, depth, style, true)?;
                node.value = Value::Map(entries(&children)?.into());
                if let Some(before) =
                    children.iter().step_by(2).position(|key| key.as_text() == Some("<<"))
                {
                    node.style =
                        Style::Merged { before: before as u32, own: children.len() as u32 / 2 - 1 };
                }
            }
            Event::Alias { anchor_id, .. } => {
                let endless = || node.error("this alias is inside its own anchor", "remove it");
                let target = self.anchors.get(&anchor_id).ok_or_else(endless)?.clone();
                self.spend(&target, &node, depth)?;
                node = target;
            }
            _ => return Ok(None),
        }
        self.anchors.extend(anchor.map(|anchor| (anchor, node.clone())));
        Ok(Some(node))
    }

    /// Reads to the end of `parent`, and stretches its span that far.
    fn children(
        &mut self,
        parent: &mut Node,
        depth: usize,
        style: StructureStyle,
        is_mapping: bool,
    ) -> Result<Vec<Node>> {
        self.spend(parent, parent, depth)?;
        let mut children = Vec::new();
        let in_brackets = style == StructureStyle::Flow;
        let key = |children: &[Node]| {
            let key = if is_mapping && !in_brackets && children.len() % 2 == 1 {
                children.last()
            } else {
                None
            };
            key.map(|key| key.span.start)
        };
        while let Some(child) = self.node(depth + 1, in_brackets, key(&children))? {
            children.push(child);
        }
        parent.span.end = parent.span.end.max(self.end);
        Ok(children)
    }

    /// Counts `node` and all within it against the limits. An error points at `written`.
    fn spend(&mut self, node: &Node, written: &Node, depth: usize) -> Result<()> {
        self.values += 1;
        self.bytes += node.as_text().map_or(0, str::len);
        if depth > MAX_DEPTH {
            return Err(written.error(too_deep(), "use fewer brackets"));
        }
        if self.values > MAX_VALUES || self.bytes > MAX_BYTES {
            return Err(written.error(too_many(), FEWER_VALUES));
        }
        let mut within = |child| self.spend(child, written, depth + 1);
        match &node.value {
            Value::Empty | Value::Text(_) => {}
            Value::List(items) => {
                for item in items.iter() {
                    within(item)?;
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries.iter() {
                    within(key)?;
                    within(value)?;
                }
            }
        }
        Ok(())
    }

    /// In `{count: max(n, 2)}` the comma ends the value, which YAML does not see as an error.
    fn refuse_split_call(&self, node: &Node) -> Result<()> {
        let text = node.as_text().unwrap_or_default();
        let open = text.matches('(').count() > text.matches(')').count();
        if open && self.source.text[node.span.end..].trim_start().starts_with(',') {
            let remedy = "inside `[]` and `{}`, put it in quotes, as in `\"max(n, 2)\"`";
            return Err(node.error("a comma ends this value before its bracket is closed", remedy));
        }
        Ok(())
    }

    fn syntax_error(&self, error: &ScanError) -> Error {
        let start = error.marker().byte_offset().unwrap_or(self.end);
        let invalid = format!("this is not valid YAML: {}", error.info());
        let (cause, remedy) = match error.kind() {
            ErrorKind::RecursionLimitExceeded => (too_deep(), "use fewer brackets"),
            _ if self.source.text.lines().any(|line| line.trim_start().starts_with("//")) => {
                (invalid, "start a comment with `#`, not with `//`")
            }
            ErrorKind::UnexpectedCharacter { .. } => {
                (invalid, "remove it, or put the value in quotes")
            }
            ErrorKind::SimpleKeyExpected => (
                invalid,
                "put `: ` after a key, and indent the rows of a picture further than their key",
            ),
            ErrorKind::UnclosedQuotedScalar | ErrorKind::InvalidQuotedScalarIndent => {
                (invalid, "close the quotes")
            }
            ErrorKind::UnclosedFlowCollection { .. }
            | ErrorKind::MismatchedFlowCollectionEnd { .. }
            | ErrorKind::MisplacedFlowCollectionEnd
            | ErrorKind::ExpectedFlowMappingSeparator
            | ErrorKind::ExpectedFlowSequenceSeparator => (
                invalid,
                "check that brackets pair up, and that commas part their items; put a pasted matrix below `|`",
            ),
            _ => (
                invalid,
                "put a space after each key's `:`, indent the keys of one mapping alike, \
                 and put quotes around text that holds `: ` or starts with a sign",
            ),
        };
        Diagnostic::new(cause).at(self.source.place(start..start + 1, "")).help(remedy).into()
    }
}

/// Where the values in brackets alone pass the limit. Parsing that far would take a second.
fn surplus_in_brackets(text: &str) -> Option<&str> {
    let mut depth = 0usize;
    let mut in_quotes = false;
    let mut values = 0;
    let at = text.as_bytes().array_windows().position(|pair| {
        match pair {
            [b'"', _] => in_quotes = !in_quotes,
            [b'\n', _] => in_quotes = false,
            _ if in_quotes => {}
            [b'[' | b'{', _] => depth += 1,
            [b']' | b'}', _] => depth = depth.saturating_sub(1),
            _ => {}
        }
        let starts_value =
            matches!(pair, [b'[' | b'{' | b',' | b':', next] if !b"]}".contains(next));
        values += usize::from(starts_value && depth > 0 && !in_quotes);
        values > MAX_VALUES
    })?;
    // The parser is quick to refuse deep nesting, and names that limit.
    Some(&text[at..=at]).filter(|_| depth <= MAX_DEPTH)
}

fn too_many() -> String {
    let limit = format!("{MAX_VALUES} values and {} MiB", MAX_BYTES >> 20);
    format!("the file, with its aliases written out, passes the limit of {limit}")
}

fn too_deep() -> String {
    format!("lists and mappings nest deeper than the limit of {MAX_DEPTH}")
}

/// Pairs keys with values, and adds the entries that a `<<` key merges in.
fn entries(children: &[Node]) -> Result<Vec<(Node, Node)>> {
    let mut names = FxHashSet::default();
    let mut entries = Vec::new();
    let mut merged: &[Node] = &[];
    for [key, value] in children.as_chunks().0 {
        let name = key.text("a key")?;
        if !names.insert(name) {
            return Err(given_twice(key, name));
        }
        if value.is_empty() && name.contains([':', '=']) {
            let remedy = "write a key, a colon, a space and the value, as in `n: 8`";
            return Err(key.error(format!("{} is read as one key", quoted(name)), remedy));
        }
        match name {
            "<<" => merged = value.items(),
            // An omitted value has no place of its own.
            _ if value.is_empty() => {
                entries.push((key.clone(), Node { span: key.span.clone(), ..value.clone() }));
            }
            _ => entries.push((key.clone(), value.clone())),
        }
    }
    for mapping in merged {
        for (key, value) in mapping.entries("<<: *name")? {
            if names.insert(key.text("a key")?) {
                entries.push((key.clone(), value.clone()));
            }
        }
    }
    Ok(entries)
}
