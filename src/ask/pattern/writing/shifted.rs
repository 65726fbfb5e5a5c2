//! A solved board: as a tile that fills larger boards too, or as pieces that follow a shift.

use super::{SIDES, Writer, dimensions, pieces, types_on};
use crate::ask::solve::Solution;
use crate::kernel::check::check;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Cell;
use crate::kernel::model::Step;
use crate::kernel::model::{Area, Isometry, Model, Motion, Placed, Placement, Terrain};
use crate::kernel::rules::{Requirement, Rule};
use crate::problem::constraint::CellOrbits;
use crate::problem::geometry::shift;
use crate::read::pattern::PatternFile;

/// A tile is tried on boards with up to so many more copies along each side, if they are not too large.
const MORE_COPIES: i32 = 2;
const MOST_POSITIONS: usize = 40_000;

impl Solution {
    /// Its board as a pattern. On a wrapped board that claims the larger multiples of its period too,
    /// if the checker accepts the next few. It is an error if there is no board.
    pub fn pattern(&self) -> Result<PatternFile> {
        let model = self.model();
        let lacking =
            || Error::input("there is no board to write as a pattern", "write `text` or `json`");
        let board = self.board.as_ref().ok_or_else(lacking)?.placement();
        let periods = [0, 1, 2].map(|axis| period(model, board, axis));
        let wraps = [0, 1, 2].map(|axis| axis < dimensions(model) && model.board.wraps(axis));
        let is_tile = wraps.contains(&true) && fills_larger_boards(model, board, periods, wraps);
        let description = if is_tile {
            format!(
                "A board from `bezzel solve`. Its tile was checked with up to {MORE_COPIES} more copies to a side."
            )
        } else {
            "A board from `bezzel solve`.".into()
        };
        let mut file = Writer::new(model, &description, wraps, types_on([board]));
        let count = board.pieces().iter().filter(|one| !model.piece(one.piece).blocker).count();
        let sides = model.board.sides();
        let open = (0..3).filter(|&axis| wraps[axis]);
        let condition = |axis: usize| match (SIDES[axis], is_tile) {
            (name, true) => format!("{name} >= {}, {name} % {} = 0", sides[axis], periods[axis]),
            (name, false) => format!("{name} = {}", sides[axis]),
        };
        if wraps.contains(&true) {
            file.line(
                0,
                format!("when: [{}]", Vec::from_iter(open.clone().map(condition)).join(", ")),
            );
        }
        let factors =
            open.filter(|_| is_tile).map(|axis| format!(" * {} / {}", SIDES[axis], sides[axis]));
        file.line(0, format!("value: {count}{}\ndraw:", factors.collect::<String>()));
        let is_shift = |motion: &&Motion| motion.isometry == Isometry::IDENTITY;
        match model.motions().find(is_shift).filter(|_| !is_tile && count > 0) {
            Some(shift) => follow(&mut file, board, model, shift),
            None => file.tile(2, board, periods.map(|period| 0..period)),
        }
        file.finish()
    }
}

/// The least length after which `board` repeats along `axis`.
fn period(model: &Model, board: &Placement, axis: usize) -> i32 {
    let grid = &model.board;
    let side = model.board.sides()[axis];
    let repeats = |&length: &i32| {
        let image = |one: &Placed| shift(grid, grid.index(one.cell), Step::along(axis, length));
        board
            .pieces()
            .iter()
            .all(|one| image(one).and_then(|to| board.at(grid.cell(to))) == Some(one.piece))
    };
    (1..side).filter(|length| grid.wraps(axis) && side % length == 0).find(repeats).unwrap_or(side)
}

fn fills_larger_boards(
    model: &Model,
    board: &Placement,
    periods: [i32; 3],
    wraps: [bool; 3],
) -> bool {
    // Only a model that says nothing of single cells means the same on a larger board.
    let is_plain = model.board.terrain.iter().all(|&terrain| terrain == Terrain::Free)
        && model.board.weights.is_none()
        && model.placed.pieces().is_empty()
        && model.piece_ids().all(|id| *model.area_of(id) == Area::Everywhere)
        && model.requirements().all(Requirement::is_on_whole_board);
    let is_valid = |choice: i32| {
        let mut larger = model.clone();
        larger.rules.retain(|rule| !matches!(rule, Rule::Symmetric(_)));
        let more = [0, 1, 2].map(|axis| choice / (MORE_COPIES + 1).pow(axis) % (MORE_COPIES + 1));
        let side = |axis: usize| {
            model.board.sides()[axis] + i32::from(wraps[axis]) * more[axis] * periods[axis]
        };
        let grid = &mut larger.board;
        [grid.rows, grid.columns, grid.layers] = [0, 1, 2].map(side);
        grid.terrain = vec![Terrain::Free; (grid.rows * grid.columns * grid.layers) as usize];
        let tiled = grid.cell_indices().filter_map(|index| {
            let at = grid.cell(index).by_axis();
            let piece =
                board.at(Cell::from_axes([0, 1, 2].map(|axis| at[axis] % periods[axis])))?;
            Some(Placed::new(grid.cell(index), piece))
        });
        let tiled = tiled.collect();
        check(&larger, &tiled).is_ok()
    };
    let choices = (MORE_COPIES + 1).pow(dimensions(model) as u32);
    is_plain && model.board.positions() <= MOST_POSITIONS && (1..choices).all(is_valid)
}

/// Draws the first piece of each orbit of the `shift`, and then its images.
fn follow(file: &mut Writer, board: &Placement, model: &Model, shift: &Motion) {
    let orbits = CellOrbits::new(&model.board, &[shift]);
    let by = shift.translation.by_axis();
    for placed in board.pieces() {
        let cell = model.board.index(placed.cell);
        let first = placed.cell.by_axis();
        let coordinate = |axis: usize| match by[axis] {
            0 => (first[axis] + 1).to_string(),
            length => format!("({} + {length} * k) % {} + 1", first[axis], SIDES[axis]),
        };
        if orbits.label(cell) == cell {
            let at = Vec::from_iter((0..dimensions(model)).map(coordinate)).join(", ");
            let name = pieces::name(model, placed.piece);
            let last = orbits.from(cell).count() - 1;
            file.line(2, format!("- {{put: {name}, at: [{at}], for: {{k: 0..{last}}}}}"));
        }
    }
}
