//! Lists within lists: in YAML, or in text as numpy, Python, MATLAB and MiniZinc write them.

use super::row::{Cells, Mark, Row};
use super::{Grid, Notation};
use crate::kernel::error::Result;
use crate::read::yaml::{Node, Value};

/// Layers, rows and cells.
const MAX_DEPTH: usize = 3;
const MAX_LISTS: usize = 4_000_000;

/// A list of rows that are lists, or a list of such layers; `None` if the first item is no list.
pub fn of_yaml(node: &Node) -> Result<Option<Grid<'_>>> {
    let is_list = |node: &Node| matches!(node.value, Value::List(_));
    let Some(first) = node.items().first().filter(|first| is_list(first)) else { return Ok(None) };
    let layers = if first.items().first().is_some_and(is_list) {
        node.items()
    } else {
        std::slice::from_ref(node)
    };
    let row = |node| {
        let remedy = "write each row like `[1, 2, 3]`";
        let is_cell = |item: &&Node| matches!(item.value, Value::Empty | Value::Text(_));
        match Node::items(node).iter().find(|item| !is_cell(item)) {
            _ if !is_list(node) => Err(node.expected("a row in brackets", remedy)),
            Some(item) => Err(item.expected("one cell", remedy)),
            None => Ok(Row::new(Mark { node, text: "" }, Cells::Items)),
        }
    };
    let layers = layers.iter().map(|layer| layer.items().iter().map(row).collect());
    Ok(Grid::new(layers.collect::<Result<_>>()?, Notation::Brackets))
}

/// The lists of a text that hold no other, each as the parts that its lines have of it.
pub struct Lists<'a> {
    layers: Vec<Vec<Vec<Mark<'a>>>>,
}

impl<'a> Lists<'a> {
    /// `None` unless `lines` are lists in brackets, with at most a name or a call around them.
    pub fn new(lines: &[Mark<'a>]) -> Option<Lists<'a>> {
        let mut layers = vec![Vec::new()];
        let mut depth = 0;
        let mut lists = 0;
        // The parts so far of the list that was opened last, unless it is closed.
        let mut open: Option<Vec<Mark>> = None;
        for line in lines {
            for piece in line.text.split_inclusive(['[', ']']) {
                let text = piece.strip_suffix(['[', ']']).unwrap_or(piece);
                let is_gap = text.chars().all(|c| c == ',' || c.is_whitespace());
                match &mut open {
                    _ if is_gap => {}
                    Some(parts) => parts.push(line.part(text)),
                    None if depth == 0 && is_wrapping(text.trim(), lists == 0) => {}
                    None => return None,
                }
                if piece.ends_with('[') {
                    depth += 1;
                    lists += 1;
                    let holds_cells =
                        open.replace(Vec::new()).is_some_and(|parts| !parts.is_empty());
                    if depth > MAX_DEPTH || lists > MAX_LISTS || holds_cells {
                        return None;
                    }
                } else if piece.ends_with(']') {
                    depth = depth.checked_sub(1)?;
                    match open.take() {
                        Some(parts) => {
                            layers.last_mut()?.push(Some(parts).filter(|parts| !parts.is_empty())?)
                        }
                        None => layers.push(Vec::new()),
                    }
                }
            }
        }
        layers.retain(|layer| !layer.is_empty());
        (depth == 0 && !layers.is_empty()).then_some(Lists { layers })
    }

    /// The only list, if there is no other.
    fn only(&self) -> Option<&[Mark<'a>]> {
        match &self.layers[..] {
            [layer] if layer.len() == 1 => Some(&layer[0]),
            _ => None,
        }
    }

    /// Each list is a row. In a list that stands alone, rows end at each `;`, `|` or end of line.
    pub fn grid(&self) -> Option<Grid<'a>> {
        let layers = match self.only() {
            Some(parts) => vec![rows_within(parts)],
            None => self
                .layers
                .iter()
                .map(|layer| layer.iter().map(|parts| row(parts)).collect())
                .collect(),
        };
        Grid::new(layers, Notation::Brackets)
    }

    /// The items of the only list, if they are texts in quotes, and not all of one character.
    pub fn texts(&self) -> Option<Vec<Mark<'a>>> {
        let parts =
            self.only().filter(|parts| parts[0].text.trim_start().starts_with(['"', '\'']))?;
        let texts: Vec<Mark> = row(parts).cells().collect();
        texts.iter().any(|text| text.text.chars().count() > 1).then_some(texts)
    }
}

/// Whether `text` may stand around the lists: `A = np.array(` before them, `, dtype=int8);` after.
fn is_wrapping(text: &str, is_before: bool) -> bool {
    if is_before {
        text.ends_with(['=', '('])
    } else {
        text.starts_with([')', ',', ';'])
            || text.starts_with("dtype")
            || text.chars().all(|c| "-=".contains(c))
    }
}

fn row<'a>(parts: &[Mark<'a>]) -> Row<'a> {
    let separator = parts.iter().any(|part| part.text.contains(',')).then_some(',');
    let whole = |part: &Mark<'a>| part.part(part.text.trim().trim_matches(',').trim());
    let parts: Vec<Mark> = parts.iter().map(whole).collect();
    Row::new(parts[0], Cells::Values { parts, separator, labels: 0 })
}

/// The rows of a matrix as MATLAB and MiniZinc write it, within one pair of brackets.
pub fn rows_within<'a>(parts: &[Mark<'a>]) -> Vec<Row<'a>> {
    let rows =
        parts.iter().flat_map(|part| part.text.split([';', '|']).map(|text| part.part(text)));
    rows.filter(|row| !row.text.trim().is_empty())
        .take(MAX_LISTS)
        .map(|part| row(&[part]))
        .collect()
}
