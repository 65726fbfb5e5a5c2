//! The picture of a `tile`.

use super::Reader;
use crate::kernel::error::Result;
use crate::kernel::model::Lattice;
use crate::read::grid::line::is_empty_cell;
use crate::read::grid::{Content, Extent, Row, picture};
use crate::read::pattern::{Mark, Tile};
use crate::read::words::{counted, quoted};
use crate::read::yaml::Node;

impl Reader<'_> {
    /// Rows on lines of their own, between slashes or in a list, the top one first.
    /// In three dimensions an empty line starts the next layer.
    pub(super) fn tile(&mut self, node: &Node) -> Result<Tile> {
        for (item, text) in node.items().iter().filter_map(|item| Some((item, item.as_text()?))) {
            for row in text.split(['/', '\n']) {
                self.scope.spend(item, row)?;
            }
        }
        let content = Content::Tile(&|letter| self.with_letter(letter).is_some());
        let picture = picture(node, content)?;
        let mut layers = picture.grid(Extent::Rectangle)?.layers;
        if self.lattice != Lattice::Cube {
            layers = vec![layers.into_iter().flatten().collect()];
        }
        let width @ 1.. = layers[0][0].len() else {
            return Err(node.expected("a picture", "write a tile like `R./.R`"));
        };
        let height = layers[0].len();
        if layers.iter().any(|layer| layer.len() != height) {
            let cause = "the layers of the tile differ in their numbers of rows";
            return Err(node.error(cause, "an empty line starts the next layer"));
        }
        let mut marks = Vec::new();
        for layer in &layers {
            let rows = layer.iter().map(|row| self.row(row, width));
            marks.extend(rows.collect::<Result<Vec<_>>>()?.into_iter().rev().flatten());
        }
        Ok(Tile { size: [height, width, layers.len()].map(|length| length as i64), marks })
    }

    fn row(&self, row: &Row, width: usize) -> Result<Vec<Mark>> {
        let marks =
            row.cells().map(|cell| self.mark(cell.node, cell.text)).collect::<Result<Vec<_>>>()?;
        if marks.len() != width {
            let found = counted(marks.len(), "cell");
            let cause = format!("this row has {found}, and the tile's first has {width}");
            return Err(row.place.error(cause, "make the tile a rectangle"));
        }
        Ok(marks)
    }

    fn mark(&self, node: &Node, mark: &str) -> Result<Mark> {
        match mark.parse().ok().and_then(|letter| self.with_letter(letter)) {
            Some(piece) => Ok(Mark::Set(Some(piece))),
            None if mark == "_" => Ok(Mark::Keep),
            None if mark.starts_with(is_empty_cell) => Ok(Mark::Set(None)),
            None => {
                let letters = self.pieces.iter().map(|p| format!("`{}` ({})", p.letter, p.name));
                let letters = letters.collect::<Vec<_>>().join(", ");
                let remedy = format!("write {letters}, `.` to empty a cell, or `_` to leave it");
                let cause = format!("{} is the letter of no listed piece", quoted(mark));
                Err(node.error_in(mark, cause, remedy))
            }
        }
    }
}
