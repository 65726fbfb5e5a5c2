//! A picture as the file shows it, where that is not what YAML reads.

use super::lines::{indent, is_aside, is_comment, item, split_block};
use super::remarks::{Tail, before_remark, has_word, tail};
use super::{Node, Style, Value};
use crate::read::words::span_in;

/// Each reading is a list of texts.
#[derive(Default)]
pub struct Shown {
    /// With the walls and the line ends that were plainly meant, if YAML loses any.
    pub plainly: Option<Node>,
    /// Whether YAML makes one line of all its rows.
    pub joins_all: bool,
    pub doubt: Option<Doubt>,
}

/// Something that may be meant in two ways.
pub struct Doubt {
    pub place: Node,
    pub cause: &'static str,
    /// The picture if it is meant in the other way.
    pub otherwise: Node,
}

/// YAML's writers wrap no text whose lines are shorter than this.
const WRAPPED: usize = 72;

const COMMENT: &str = "YAML reads this as a comment, but it may be walls and cells";
const NO_COMMENT: &str = "this looks like a comment, but below `|` YAML reads it as cells";
const JOINED: &str = "YAML joins these rows into one";

/// The readings of one picture, as they are built up row by row.
#[derive(Default)]
struct Readings {
    plainly: Vec<Node>,
    otherwise: Vec<Node>,
    differs_from_yaml: bool,
    doubt: Option<(Node, &'static str)>,
}

impl Readings {
    fn sure(&mut self, row: Node) {
        self.otherwise.push(row.clone());
        self.plainly.push(row);
    }

    fn either(
        &mut self,
        plainly: Option<Node>,
        otherwise: Vec<Node>,
        place: Node,
        cause: &'static str,
    ) {
        self.plainly.extend(plainly);
        self.otherwise.extend(otherwise);
        self.doubt.get_or_insert((place, cause));
    }
}

impl Node {
    /// `has_walls` says whether `#` can be a cell of this picture.
    pub fn as_shown(&self, has_walls: bool) -> Shown {
        let around = self.surroundings();
        let mut picture = Picture { node: self, has_walls, readings: Readings::default() };
        let is_below_key = around
            .is_some_and(|around| self.span.start > span_in(&self.source.text, around.beside).end);
        // `- - #` is a row that draws its empty cells as dashes.
        let has_one_level = around.is_some_and(|around| {
            let mut dashes = around.below.lines().filter(|line| !is_aside(line)).map(indent);
            dashes.next().is_some_and(|first| dashes.all(|other| other == first))
        });
        let is_nested = |item: &Node| {
            let line = || self.source.text[item.span.start..].lines().next().unwrap_or_default();
            let is_row = has_walls
                && has_one_level
                && item.style == Style::BlockList
                && line().contains(" #");
            matches!(item.value, Value::List(_)) && !is_row
        };
        let mut joins_all = false;
        match (&self.value, self.style, around) {
            (Value::List(items), ..) if items.iter().any(is_nested) => {}
            (Value::Map(_), ..) => {}
            (_, Style::Literal | Style::Folded, Some(around)) => joins_all = picture.block(around),
            (Value::Text(_), Style::Plain, Some(around)) if is_below_key => {
                joins_all = picture.block(around)
            }
            (Value::Empty, _, Some(around)) if !around.below.is_empty() => {
                joins_all = picture.block(around)
            }
            _ => picture.items(around),
        }
        let Readings { plainly, otherwise, differs_from_yaml, doubt } = picture.readings;
        let list = |rows| self.list(rows);
        let doubt = doubt.map(|(place, cause)| Doubt { place, cause, otherwise: list(otherwise) });
        Shown { plainly: differs_from_yaml.then(|| list(plainly)), joins_all, doubt }
    }

    /// `None` within brackets, and for a value that has no key.
    fn surroundings(&self) -> Option<Surroundings<'_>> {
        let text = &*self.source.text;
        let key = self.key?;
        let column = key - text[..key].rfind('\n').map_or(0, |end| end + 1);
        let (line, rest) =
            text[key..].split_at(text[key..].find('\n').map_or(text.len() - key, |end| end + 1));
        let (below, rest) = split_block(rest, column, matches!(self.value, Value::List(_)));
        let after: usize =
            rest.split_inclusive('\n').take_while(|line| is_aside(line)).map(str::len).sum();
        Some(Surroundings {
            column,
            beside: line.split_once(':')?.1.trim_end(),
            below,
            after: &rest[..after],
        })
    }
}

/// The text around a key.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    column: usize,
    /// The rest of its line.
    beside: &'a str,
    /// The lines that are indented further, and the comments right after them.
    below: &'a str,
    after: &'a str,
}

struct Picture<'a> {
    node: &'a Node,
    has_walls: bool,
    readings: Readings,
}

impl Picture<'_> {
    /// Rows on the lines below the key. Tells whether YAML joins them all.
    fn block(&mut self, around: Surroundings) -> bool {
        let node = self.node;
        let is_literal = self.node.style == Style::Literal;
        let is_in_text = |line: &str| {
            let is_block = node.style != Style::Plain && !node.is_empty();
            is_block && span_in(&node.source.text, line.trim()).start < node.span.end
                || !is_comment(line)
        };
        let rows = || around.below.lines().filter(|line| is_in_text(line));
        let written = rows().filter(|line| !line.trim().is_empty()).count();
        let read = node
            .as_text()
            .unwrap_or_default()
            .lines()
            .filter(|line| !line.trim().is_empty())
            .count();
        let has_gaps =
            rows().skip_while(|line| line.trim().is_empty()).any(|line| line.trim().is_empty());
        let widths: Vec<usize> = rows().map(width).collect();
        self.beside_key(around.beside, &widths);
        for line in around.below.lines() {
            if !is_in_text(line) && indent(line) <= around.column {
                self.comment(line, &widths);
            } else if !is_in_text(line) || node.style == Style::Plain && line.contains(" #") {
                self.row_with_comment(line.trim());
            } else if let Some(cells) = before_remark(line)
                && !is_comment(line)
            {
                let remark = node.at(line[cells.len()..].trim());
                self.readings.either(Some(node.at(line)), vec![node.at(cells)], remark, NO_COMMENT);
            } else {
                self.readings.sure(node.at(line));
            }
        }
        for line in around.after.lines() {
            self.comment(line, &widths);
        }
        // Programs write no rows bare, unless they wrap a long one.
        let are_layers =
            node.style == Style::Plain && read < written && rows().all(|line| line.len() < WRAPPED);
        if !is_literal && has_gaps && !are_layers && !self.readings.differs_from_yaml {
            // To YAML an empty line parts rows, and in a picture it parts layers.
            let layers = std::mem::take(&mut self.readings).plainly;
            if read < written {
                self.readings.either(None, layers, node.clone(), JOINED);
            }
            return false;
        }
        self.readings.differs_from_yaml |= read < written;
        read < written
    }

    /// One text beside the key, or a list of texts.
    fn items(&mut self, around: Option<Surroundings>) {
        let node = self.node;
        let text = &*self.node.source.text;
        let widths: Vec<usize> = node
            .items()
            .iter()
            .flat_map(|item| item.as_text().unwrap_or_default().lines())
            .map(width)
            .collect();
        let mut dashes = around.iter().flat_map(|around| around.below.lines()).filter_map(item);
        if let Some(around) = around
            && node.style == Style::BlockList
        {
            self.beside_key(around.beside, &widths);
        }
        let items = if node.is_empty() { std::slice::from_ref(node) } else { node.items() };
        let mut done = around.map_or(node.span.start, |around| span_in(text, around.beside).end);
        for item in items {
            // An empty item has no place of its own, but its dash has.
            let written = match (node.style, around) {
                (Style::BlockList, _) => dashes.find(|rest| span_in(text, rest).start >= done),
                (Style::Plain, Some(around)) => Some(around.beside),
                _ => None,
            };
            let place = written.map_or(item.span.clone(), |written| span_in(text, written));
            for line in text.get(done..place.start).into_iter().flat_map(str::lines).skip(1) {
                self.comment(line, &widths);
            }
            done =
                done.max(place.end).max(if item.as_text().is_some() { item.span.end } else { 0 });
            let is_within = place.contains(&item.span.start) && item.span.end <= place.end;
            match written.filter(|written| written.contains(" #")) {
                Some(_) if item.style == Style::Plain && is_within && !item.is_empty() => {
                    self.row_with_comment(text[item.span.start..place.end].trim_end())
                }
                Some(written) if is_lost(item, written) => self.row_with_comment(written.trim()),
                _ => self.item(item),
            }
        }
        let end = around.map_or(node.span.end, |around| span_in(text, around.after).end);
        for line in text.get(done..end).into_iter().flat_map(str::lines).skip(1) {
            self.comment(line, &widths);
        }
    }

    /// A text that is one line to YAML may be rows, if it is written as lines of one width.
    fn item(&mut self, item: &Node) {
        let text = item.as_text().unwrap_or_default().trim();
        let written = item.written().trim().trim_matches(['"', '\'']).trim();
        let is_joined =
            !text.contains(['\n', '/']) && written.contains('\n') && !written.contains('\\');
        if is_joined
            && written.lines().all(|line| Some(width(line)) == written.lines().next().map(width))
        {
            let rows = written.lines().map(|line| item.at(line)).collect();
            return self.readings.either(Some(item.clone()), rows, item.clone(), JOINED);
        }
        self.readings.sure(item.clone());
    }

    /// A row of which YAML drops all from the first `#` that starts a word.
    fn row_with_comment(&mut self, row: &str) {
        let node = self.node;
        let start =
            if row.starts_with('#') { 0 } else { row.find(" #").map_or(row.len(), |gap| gap + 1) };
        let head = row[..start].trim_end();
        let cells = before_remark(row).unwrap_or(row);
        let by_yaml = (!head.is_empty()).then(|| node.at(head));
        match if self.has_walls { tail(cells, start) } else { Tail::Comment } {
            Tail::Comment => {
                if let Some(row) = by_yaml {
                    self.readings.sure(row);
                }
            }
            Tail::Either => {
                self.readings.either(by_yaml, vec![node.at(cells)], node.at(&row[start..]), COMMENT)
            }
            Tail::Walls => {
                self.readings.differs_from_yaml = true;
                self.readings.sure(node.at(cells));
            }
        }
    }

    /// A comment on a line of its own may be a row that is not written like the others.
    fn comment(&mut self, line: &str, widths: &[usize]) {
        if self.has_walls && is_comment(line) && !has_word(line) && widths.contains(&width(line)) {
            let row = self.node.at(line.trim().trim_end_matches([',', ']']));
            self.readings.either(None, vec![row.clone()], row, COMMENT);
        }
    }

    /// So may one beside the key, if it has nothing but walls and empty cells.
    fn beside_key(&mut self, beside: &str, widths: &[usize]) {
        let remark = beside.find(" #").map(|gap| &beside[gap..]);
        if let Some(row) = remark.filter(|remark| remark.chars().all(|c| "#.x ".contains(c))) {
            self.comment(row, widths);
        }
    }
}

/// Whether YAML reads no cell of the row that is `written` after a dash, because it starts with a
/// wall, a dash, or a frame and a wall.
fn is_lost(item: &Node, written: &str) -> bool {
    item.is_empty() && is_comment(written) && before_remark(written.trim()) != Some("")
        || item.style == Style::BlockList
        || item.style == Style::Literal && item.as_text().is_some_and(|text| text.trim().is_empty())
}

fn width(row: &str) -> usize {
    row.chars().filter(|&c| !c.is_whitespace() && !"\"',[]|".contains(c)).count()
}
