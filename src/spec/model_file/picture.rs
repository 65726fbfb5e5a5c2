//! Rows of values laid over the board: `map`, `regions` and `weights`.

use crate::error::{Error, Result};
use crate::model::{Board, Cell, FileName, Terrain};
use crate::spec::words::{counted, first_word};
use crate::spec::yaml::{MAX_LINES, Node, Value};

/// Layers of rows, the top row first.
pub struct Picture<'a> {
    pub node: &'a Node,
    layers: Vec<Vec<Row<'a>>>,
}

/// A line of a node's text, or the node's list of values.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub node: &'a Node,
    line: Option<&'a str>,
    /// Whether the lines of a frame may stand between the cells.
    framed: bool,
}

impl<'a> Row<'a> {
    /// Each cell's character, as a slice of the node's text.
    pub fn marks(self) -> impl Iterator<Item = &'a str> {
        let is_mark = move |c: char| !(c.is_whitespace() || self.framed && is_frame(c));
        self.line.unwrap_or_default().matches(is_mark)
    }

    fn len(self) -> usize {
        if self.line.is_some() { self.marks().count() } else { self.node.items().len() }
    }

    fn error(self, cause: String, remedy: &str) -> Error {
        match self.line {
            Some(line) => self.node.error_in(line, cause, remedy),
            None => self.node.error(cause, remedy),
        }
    }
}

impl<'a> Picture<'a> {
    /// A text with a row on each line, or a list of rows. An empty line starts the next layer.
    pub fn of_characters(node: &'a Node) -> Result<Picture<'a>> {
        let mut layers = vec![Vec::new()];
        let mut rows = 0..MAX_LINES;
        for item in node.items() {
            let remedy = "write `|` after the key, and the rows below it, indented";
            let text = item.as_text().ok_or_else(|| item.expected("a picture", remedy))?;
            if item.is_folded() {
                return Err(item.error("YAML joins these rows into one", remedy));
            }
            for line in text.strip_suffix('\n').unwrap_or(text).split('\n').map(str::trim) {
                let row = Row { node: item, line: Some(line), framed: false };
                if rows.next().is_none() {
                    let cause = format!("the picture passes the limit of {MAX_LINES} lines");
                    return Err(node.error(cause, "use a smaller board"));
                }
                match layers.last_mut() {
                    Some(layer) if !line.is_empty() => layer.push(row),
                    _ => layers.push(Vec::new()),
                }
            }
        }
        Picture::new(node, layers)
    }

    /// Like [`Picture::of_characters`], without the frame, rank numbers and file letters
    /// that a pasted board may have around it.
    pub fn of_pieces(node: &'a Node) -> Result<Picture<'a>> {
        let mut layers = Picture::of_characters(node)?.layers;
        for layer in &mut layers {
            layer.iter_mut().for_each(|row| row.framed = true);
            layer.retain(|row| row.marks().next().is_some() && !is_layer_heading(*row));
            remove_coordinates(layer)?;
        }
        Picture::new(node, layers)
    }

    /// A list of rows that are lists, or a list of such layers.
    pub fn of_lists(node: &'a Node) -> Result<Picture<'a>> {
        let rows = |layer: &'a Node| -> Result<Vec<Row<'a>>> {
            let row = |node: &'a Node| match node.value {
                Value::List(_) => Ok(Row { node, line: None, framed: false }),
                _ => Err(node.expected("a row of numbers", "write each row like `[1, 2, 3]`")),
            };
            layer.items().iter().map(row).collect()
        };
        let first_entry = node.items().first().and_then(|row| row.items().first());
        let layers = match first_entry.map(|entry| &entry.value) {
            Some(Value::List(_)) => node.items(),
            _ => std::slice::from_ref(node),
        };
        Picture::new(node, layers.iter().map(rows).collect::<Result<_>>()?)
    }

    fn new(node: &'a Node, mut layers: Vec<Vec<Row<'a>>>) -> Result<Picture<'a>> {
        layers.retain(|layer| !layer.is_empty());
        if layers.is_empty() {
            return Err(node.error("there are no rows here", "write the rows, the top one first"));
        }
        Ok(Picture { node, layers })
    }

    /// Rows and columns, and layers if there are several. The rows of a `ragged` picture
    /// differ in length.
    pub fn size(&self, ragged: bool) -> Vec<usize> {
        let rows = &self.layers[0];
        let widths = rows.iter().take(if ragged { rows.len() } else { 1 }).map(|row| row.len());
        let mut size = vec![rows.len(), widths.max().unwrap_or(0)];
        size.extend(Some(self.layers.len()).filter(|&layers| layers > 1));
        size
    }

    /// Calls `visit` with each row and the board's index for each of its values. A row gives
    /// either every position of the grid, or just those within the board's shape.
    pub fn lay(
        &self,
        board: &Board,
        mut visit: impl FnMut(Row<'a>, &[usize]) -> Result<()>,
    ) -> Result<()> {
        let height = board.rows as usize;
        let wanted = height * board.layers as usize;
        let rows = self.layers.iter().flatten();
        let layered = board.layers > 1 && self.layers.len() > 1;
        if let Some(layer) = self.layers.iter().find(|layer| layered && layer.len() != height) {
            let found = counted(layer.len(), "row");
            let cause = format!("this layer has {found}, and the board has {height}");
            return Err(layer[0].error(cause, "an empty line starts the next layer"));
        }
        if rows.clone().count() != wanted {
            let found = counted(rows.count(), "row");
            let cause = format!("this has {found}, and the board has {wanted}");
            return Err(self.node.error(cause, "give each row of the board, the top one first"));
        }
        for (number, &row) in (0..).zip(rows) {
            let (layer, rank) = (number / board.rows + 1, board.rows - number % board.rows);
            let first = board.index(Cell { layer, row: rank, column: 1 });
            let mut indices: Vec<usize> = (first..first + board.columns as usize).collect();
            let found = row.len();
            if found != indices.len() {
                indices.retain(|&index| board.terrain[index] != Terrain::Outside);
            }
            if found != indices.len() {
                let (found, wanted) = (counted(found, "cell"), indices.len());
                let cause = format!("row {rank} has {found} here, and {wanted} on the board");
                return Err(row.error(cause, "give each cell of the row once"));
            }
            visit(row, &indices)?;
        }
        Ok(())
    }
}

/// Whether `character` draws a frame around or between cells.
pub fn is_frame(character: char) -> bool {
    matches!(character, '|' | '+' | '-' | '\u{2500}'..='\u{257f}')
}

fn is_layer_heading(row: Row) -> bool {
    let (word, number) = first_word(row.line.unwrap_or_default());
    word.eq_ignore_ascii_case("layer") && number.trim_end_matches(':').parse::<u32>().is_ok()
}

/// If the rows are numbered, takes off the numbers and any line of file letters.
fn remove_coordinates(layer: &mut Vec<Row>) -> Result<()> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_numbered = |row: &Row| {
        row.line.is_some_and(|line| line.starts_with(is_digit) || line.ends_with(is_digit))
    };
    if !layer.iter().any(is_numbered) {
        return Ok(());
    }
    layer.retain(|row| {
        let letters = (1..).flat_map(|file| FileName(file).to_string().into_bytes());
        let written = row.marks().flat_map(str::bytes);
        !written.zip(letters).all(|(mark, letter)| mark.eq_ignore_ascii_case(&letter))
    });
    for (row, rank) in layer.iter_mut().rev().zip(1usize..) {
        let line = row.line.unwrap_or_default();
        let cells = line.trim_matches(is_digit);
        let mut numbers = line.split(|character| !is_digit(character)).filter(|n| !n.is_empty());
        if let Some(number) = numbers.find(|number| number.parse() != Ok(rank)) {
            let cause = format!("this is row {rank}, and a number in a map can only be its row's");
            let remedy = "rows count from 1 at the bottom; a cell is `.`, `#`, `x` or a letter";
            return Err(row.node.error_in(number, cause, remedy));
        }
        row.line = Some(cells);
    }
    Ok(())
}
