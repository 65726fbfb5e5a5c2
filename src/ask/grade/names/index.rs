//! The cells of names that have just one number, such as the `x2` to `x65` that Pyomo makes up.

use super::Readings;
use super::family::Form;
use super::template::{INDEX, Template};
use crate::kernel::model::{Board, Cell, Terrain};

pub struct Indexed {
    /// For each match of the form, its cell, unless that is off the board.
    pub cells: Vec<Option<Cell>>,
    /// The number of the first cell.
    pub start: i64,
    /// Whether the variables with no cell are plainly auxiliary, and only numbered along with the pieces.
    pub is_exhaustive: bool,
    /// Whether the numbers have gaps that the board does not explain.
    pub is_long_shot: bool,
}

impl Readings<'_> {
    /// `template` is that of `form`, with the order of the cells settled.
    pub(super) fn indexed(&self, form: &Form, template: &Template) -> Indexed {
        let cells = cells_in_order(&self.model.board, template);
        let numbers = Vec::from_iter(form.matches.iter().filter_map(|one| one.1.numbers[INDEX]));
        if template.starts[INDEX].is_none()
            && let Some(indexed) = self.by_rank(form, &numbers, &cells)
        {
            return indexed;
        }
        let start = template.starts[INDEX].unwrap_or(i64::from(!numbers.contains(&0)));
        let cell = |number: &i64| cells.get(usize::try_from(number - start).ok()?).copied();
        Indexed {
            cells: numbers.iter().map(cell).collect(),
            start,
            is_exhaustive: false,
            is_long_shot: template.starts[INDEX].is_none(),
        }
    }

    /// Where there are just as many variables of some kind as cells, they go to those in order.
    fn by_rank(&self, form: &Form, numbers: &[i64], cells: &[Cell]) -> Option<Indexed> {
        let board = &self.model.board;
        let is_binary = |place: &usize| self.program.columns[form.matches[*place].0].is_binary();
        let mut all = Vec::from_iter(0..numbers.len());
        all.sort_by_key(|&place| numbers[place]);
        let binary = Vec::from_iter(all.iter().copied().filter(is_binary));
        let mut costed = binary.clone();
        costed.retain(|&place| self.has_cost(form.matches[place].0));

        let positions_where = |wanted: fn(Terrain) -> bool| {
            Vec::from_iter((0..cells.len()).filter(|&at| wanted(board.terrain_at(cells[at]))))
        };
        let every = positions_where(|_| true);
        let unwalled = positions_where(Terrain::is_cell);
        let free = positions_where(|terrain| terrain == Terrain::Free);
        for places in [binary, costed, all] {
            let same_size = |positions: &&Vec<usize>| positions.len() == places.len();
            let Some(positions) = [&every, &unwalled, &free].into_iter().find(same_size) else {
                continue;
            };
            let first = numbers[*places.first()?];
            let mut indexed = Indexed {
                cells: vec![None; numbers.len()],
                start: first,
                is_exhaustive: true,
                is_long_shot: false,
            };
            let mut is_consecutive = true;
            let mut skips_just_walls = true;
            for (rank, (&place, &position)) in places.iter().zip(positions).enumerate() {
                indexed.cells[place] = Some(cells[position]);
                is_consecutive &= numbers[place] - first == rank as i64;
                skips_just_walls &= numbers[place] - first == (position - positions[0]) as i64;
            }
            if skips_just_walls {
                indexed.start -= positions[0] as i64;
            }
            indexed.is_long_shot = !is_consecutive && !skips_just_walls;
            return Some(indexed);
        }
        None
    }
}

/// Every position of the grid, in the order in which `template` numbers them.
fn cells_in_order(board: &Board, template: &Template) -> Vec<Cell> {
    let mut cells = Vec::from_iter((0..board.positions()).map(|index| board.cell(index)));
    if template.is_by_columns {
        cells.sort_by_key(|cell| (cell.layer, cell.column, cell.row));
    }
    if template.is_from_top {
        for cell in &mut cells {
            cell.row = board.rows + 1 - cell.row;
        }
    }
    cells
}
