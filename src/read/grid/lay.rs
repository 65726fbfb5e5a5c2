//! A grid on a board.

use super::{Grid, Mark, Row};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Board, Cell, Terrain};
use crate::read::words::counted;

impl<'a> Grid<'a> {
    /// Gives `visit` each cell with its place on `board`. `remedy` is for a grid of the wrong size.
    ///
    /// Rows come from the top unless their rank numbers rise, and columns from the left unless their
    /// letters fall. On a shape, a row has either every position of the grid or just those within.
    pub fn lay(
        &self,
        board: &Board,
        remedy: &str,
        mut visit: impl FnMut(Mark<'a>, Cell) -> Result<()>,
    ) -> Result<()> {
        for (row, (layer, rank)) in self.rows().zip(self.ranks(board, remedy)?) {
            let mut cells: Vec<Cell> = cells(board, layer, rank, row).collect();
            if self.mirror.is_some() {
                cells.reverse();
            }
            for (mark, cell) in row.cells().zip(cells) {
                visit(mark, cell)?;
            }
        }
        Ok(())
    }

    /// The layer and rank of each row, if the grid has the board's size.
    pub(super) fn ranks(&self, board: &Board, remedy: &str) -> Result<Vec<(i32, i32)>> {
        let found = self.rows().count();
        let layers = board.layers as usize;
        let mut ranks: Vec<i32> = (1..=board.rows).rev().collect();
        if found != ranks.len() * layers {
            ranks.retain(|&rank| in_shape(board, 1, rank).next().is_some());
        }
        self.check_height(ranks.len(), layers, remedy)?;
        if self.layers[0][0].rank == Some("1") {
            ranks.reverse();
        }
        let places =
            (1..=board.layers).flat_map(|layer| ranks.iter().map(move |&rank| (layer, rank)));
        for (row, (layer, rank)) in self.rows().zip(places.clone()) {
            if let Some(number) = row.rank.filter(|number| number.parse() != Ok(rank)) {
                let remedy = format!("number the rows from {} at the top down to 1", board.rows);
                return Err(row
                    .place
                    .part(number)
                    .error(format!("this should be row {rank}"), remedy));
            }
            let wanted = cells(board, layer, rank, row).count();
            if row.len() != wanted {
                let cause = format!(
                    "row {rank} has {} here, and {wanted} on the board",
                    counted(row.len(), "cell")
                );
                return Err(row.place.error(cause, remedy));
            }
        }
        Ok(places.collect())
    }

    /// Empty lines part layers, but a flat board may be double-spaced, and layers need no gap.
    fn check_height(&self, height: usize, layers: usize, remedy: &str) -> Result<()> {
        let found = self.rows().count();
        let wanted = height * layers;
        let is_layered = layers > 1 && self.layers.len() > 1;
        if let Some(layer) = self.layers.iter().find(|layer| is_layered && layer.len() != height) {
            let cause = format!(
                "this layer has {}, and the board has {height}",
                counted(layer.len(), "row")
            );
            return Err(layer[0].place.error(cause, "an empty line starts the next layer"));
        }
        let Some(last) = self.rows().take(wanted + 1).last().filter(|_| found != wanted) else {
            return Ok(());
        };
        if layers == 1 && self.layers.len() > 1 && self.layers[0].len() == height {
            return Err(last
                .place
                .error("the file holds more than one board", "give one board at a time"));
        }
        let spread = if layers > 1 { format!(", in {layers} layers") } else { String::new() };
        let cause =
            format!("this has {}, and the board has {wanted}{spread}", counted(found, "row"));
        Err(last.place.error(cause, remedy))
    }

    /// Refuses a grid that sets its own size, and has numbers or letters that may be misread.
    pub fn check_upright(&self) -> Result<()> {
        if let Some(files) = self.mirror {
            let remedy = "draw the board as White sees it, with column `a` at the left";
            return Err(files.error("these files run backwards", remedy));
        }
        self.layers.iter().find_map(|rows| misnumbered(rows)).map_or(Ok(()), Err)
    }
}

fn misnumbered(rows: &[Row]) -> Option<Error> {
    let has_stop = |row: &Row| {
        let after_number = row.rank.and_then(|number| row.place.text.strip_prefix(number));
        after_number.is_some_and(|rest| rest.starts_with(". "))
    };
    if rows.iter().all(has_stop) {
        let cause = "the dot after each row's number may be a cell, or not";
        return Some(rows[0].place.error(cause, "put a space after the number"));
    }
    rows.iter().rev().zip(1_usize..).find_map(|(row, rank)| {
        let number = row.rank.filter(|number| number.parse() != Ok(rank))?;
        let cause = format!("this is row {rank}, and a number here can only be its row's");
        let remedy = "rows count from 1 at the bottom; digits on walls can go under `clues`";
        Some(row.place.part(number).error(cause, remedy))
    })
}

/// The positions that `row` stands for.
fn cells(board: &Board, layer: i32, rank: i32, row: &Row) -> impl Iterator<Item = Cell> {
    let is_whole = row.len() == board.columns as usize;
    let cells = (1..=board.columns).map(move |column| Cell { layer, row: rank, column });
    cells.filter(move |&cell| is_whole || board.terrain_at(cell) != Terrain::Outside)
}

fn in_shape(board: &Board, layer: i32, row: i32) -> impl Iterator<Item = Cell> {
    let cells = (1..=board.columns).map(move |column| Cell { layer, row, column });
    cells.filter(|&cell| board.terrain_at(cell) != Terrain::Outside)
}
