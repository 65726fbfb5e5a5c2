//! Rows of values laid over the board: `map`, `regions` and `weights`.

use crate::error::{Error, Result};
use crate::model::{Board, Cell, Terrain};
use crate::spec::pasted::{self, PastedRow};
use crate::spec::words::counted;
use crate::spec::yaml::{Node, Value};

/// Layers of rows, the top row first.
pub struct Picture<'a> {
    pub node: &'a Node,
    layers: Vec<Vec<Row<'a>>>,
}

#[derive(Clone, Copy)]
pub enum Row<'a> {
    /// A line of a node's text, in which every character but a space is a cell.
    Plain(&'a Node, &'a str),
    Pasted(PastedRow<'a>),
    /// A list of values.
    List(&'a Node),
}

impl<'a> Row<'a> {
    pub fn node(self) -> &'a Node {
        match self {
            Row::Plain(node, _) | Row::Pasted(PastedRow { node, .. }) | Row::List(node) => node,
        }
    }

    /// Each cell's character, as a slice of the node's text.
    pub fn marks(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Row::Plain(_, line) => Box::new(line.matches(|c: char| !c.is_whitespace())),
            Row::Pasted(row) => Box::new(row.marks()),
            Row::List(_) => Box::new(std::iter::empty()),
        }
    }

    fn len(self) -> usize {
        if let Row::List(node) = self { node.items().len() } else { self.marks().count() }
    }

    fn error(self, cause: String, remedy: &str) -> Error {
        match self {
            Row::Plain(node, line) => node.error_in(line, cause, remedy),
            Row::Pasted(row) => row.node.error_in(row.line.text, cause, remedy),
            Row::List(node) => node.error(cause, remedy),
        }
    }
}

impl<'a> Picture<'a> {
    /// Walls and pieces, with or without what a pasted board has around it.
    /// `letters` are those of the listed types.
    pub fn of_pieces(node: &'a Node, letters: &[char]) -> Result<Picture<'a>> {
        Picture::pasted(node, &node.picture_lines()?, |letter| letters.contains(&letter))
    }

    /// Names of one character, which may also be digits or the signs of a frame.
    pub fn of_names(node: &'a Node) -> Result<Picture<'a>> {
        let lines = node.picture_lines()?;
        if pasted::is_decorated(&lines) {
            return Picture::pasted(node, &lines, char::is_alphanumeric);
        }
        let layer =
            |lines: &[_]| lines.iter().map(|&(node, line)| Row::Plain(node, line)).collect();
        Picture::new(node, lines.split(|(_, line)| line.is_empty()).map(layer).collect())
    }

    fn pasted(
        node: &'a Node,
        lines: &[(&'a Node, &'a str)],
        is_letter: impl Fn(char) -> bool,
    ) -> Result<Picture<'a>> {
        let layers = pasted::layers(lines, is_letter)?.into_iter();
        Picture::new(node, layers.map(|rows| rows.into_iter().map(Row::Pasted).collect()).collect())
    }

    /// A list of rows that are lists, or a list of such layers.
    pub fn of_lists(node: &'a Node) -> Result<Picture<'a>> {
        let rows = |layer: &'a Node| -> Result<Vec<Row<'a>>> {
            let row = |node: &'a Node| match node.value {
                Value::List(_) => Ok(Row::List(node)),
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
