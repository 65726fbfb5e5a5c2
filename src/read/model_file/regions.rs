//! The `regions` of a board's cells.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::board::WRONG_SIZE;
use crate::kernel::error::Result;
use crate::kernel::model::{Board, Regions};
use crate::read::expr::number;
use crate::read::grid::Grid;
use crate::read::grid::line::is_variation_selector;

/// Only cells belong to regions, so a wall may be drawn with any name.
pub fn read(grid: &Grid, board: &Board) -> Result<Regions> {
    // Shorter names come first, so that numbers are in order.
    let mut cells: BTreeMap<(usize, Cow<str>), Vec<usize>> = BTreeMap::new();
    grid.lay(board, WRONG_SIZE, |mark, cell| {
        if !["", ".", " "].contains(&mark.text) && board.terrain_at(cell).is_cell() {
            let name = name(mark.text);
            cells.entry((name.chars().count(), name)).or_default().push(board.index(cell));
        }
        Ok(())
    })?;
    let mut regions = Regions { names: Vec::new(), of_position: vec![None; board.positions()] };
    for (region, ((_, name), cells)) in (0..).zip(cells) {
        regions.names.push(name.into_owned());
        for index in cells {
            regions.of_position[index] = Some(region);
        }
    }
    Ok(regions)
}

/// numpy and MATLAB write 3 as `3.` or `3.0000`, and an emoji may or may not have a variation selector.
pub fn name(written: &str) -> Cow<'_, str> {
    if written.contains(is_variation_selector) {
        return written.replace(is_variation_selector, "").into();
    }
    let is_decimal = written.starts_with(|c: char| c.is_ascii_digit()) && written.contains('.');
    let whole =
        if is_decimal { number(written).filter(|number| number.is_integer()) } else { None };
    whole.map_or(written.into(), |number| number.to_string().into())
}
