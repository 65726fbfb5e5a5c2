//! The one reader of grids: for `map`, `regions`, `weights`, a pattern's tiles, and boards.
//!
//! A grid may be written in several notations, and each has a file here. `choose.rs` says which one
//! a text is taken to be in, and `lay.rs` puts the cells on a board.

mod brackets;
mod choose;
mod drawing;
mod lay;
pub mod line;
mod row;
mod slashes;
mod table;
mod written;

pub use choose::read;
pub use row::{Mark, Row};
pub use slashes::fen;
pub use written::{Picture, picture};

use super::yaml::Node;
use crate::kernel::model::Board;

/// What is known of a grid before it is read.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub content: Content<'a>,
    pub extent: Extent<'a>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// Walls and pieces. The function tells the letters that are known to be those of types.
    Pieces(&'a dyn Fn(char) -> bool),
    /// Likewise, but with no walls, and with slashes between rows.
    Tile(&'a dyn Fn(char) -> bool),
    /// Names of regions, for which digits and the signs of a frame serve too.
    Names,
    Numbers,
}

#[derive(Clone, Copy)]
pub enum Extent<'a> {
    /// It covers this board.
    Of(&'a Board),
    /// It sets the size itself, with rows of one length.
    Rectangle,
    /// Likewise, with rows that differ in length.
    Ragged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// One character for each cell.
    Drawing,
    Fen,
    /// Cells between spaces, commas or the like.
    Table,
    /// Lists within lists.
    Brackets,
}

/// Layers of rows, the top row first. There is at least one, and none is empty.
pub struct Grid<'a> {
    pub layers: Vec<Vec<Row<'a>>>,
    pub notation: Notation,
    /// The line of file letters that shows the last column first, if there is one.
    mirror: Option<Mark<'a>>,
}

impl<'a> Grid<'a> {
    /// `None` if there are no rows.
    fn new(mut layers: Vec<Vec<Row<'a>>>, notation: Notation) -> Option<Grid<'a>> {
        layers.retain(|layer| !layer.is_empty());
        (!layers.is_empty()).then_some(Grid { layers, notation, mirror: None })
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.layers.iter().flatten()
    }

    /// Rows and columns, and layers if there are several.
    pub fn size(&self, extent: Extent) -> Vec<usize> {
        let rows = &self.layers[0];
        let measured = if matches!(extent, Extent::Ragged) { &rows[..] } else { &rows[..1] };
        let mut size = vec![rows.len(), measured.iter().map(Row::len).max().unwrap_or(0)];
        size.extend(Some(self.layers.len()).filter(|&layers| layers > 1));
        size
    }

    /// Whether it has the size that `extent` asks for.
    fn fits(&self, extent: Extent) -> bool {
        let height = self.layers[0].len();
        let width = self.layers[0][0].len();
        let has_like_layers = self.layers.iter().all(|layer| layer.len() == height);
        // From one row of a shape to the next, the length changes by one at most.
        let is_shape =
            |rows: &Vec<Row>| rows.windows(2).all(|two| two[0].len().abs_diff(two[1].len()) <= 1);
        match extent {
            Extent::Of(board) => self.ranks(board, "").is_ok(),
            Extent::Rectangle => has_like_layers && self.rows().all(|row| row.len() == width),
            Extent::Ragged => has_like_layers && self.layers.iter().all(is_shape),
        }
    }
}

/// The lines of a text, or of a list of texts.
fn lines(node: &Node) -> impl Iterator<Item = Mark<'_>> + Clone {
    node.items().iter().flat_map(|node| {
        let text = node.as_text().unwrap_or_default();
        text.strip_suffix('\n').unwrap_or(text).split('\n').map(move |text| Mark { node, text })
    })
}
