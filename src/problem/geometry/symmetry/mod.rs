//! The symmetry group of a model.

mod attacks;
mod features;
mod swap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

pub use swap::Swap;

use super::walk::wrap;
use super::{Geometry, Slot};
use crate::kernel::control::{Control, TABLE_BUDGET};
use crate::kernel::error::Result;
use crate::kernel::model::Cell;
use crate::kernel::model::Step;
use crate::kernel::model::{Board, Isometry, Terrain};
use attacks::keeps_attacks;
use features::Features;

/// The most cells in the way of one piece's attacks, that are compared.
const MAX_TERMS: usize = TABLE_BUDGET / size_of::<(u32, u32, i64)>() / 2;

/// The most that a group's order times the number of slots, or of cells, may be.
pub const MAX_IMAGES: usize = 1 << 26;

/// A rotation or reflection followed by a translation, and perhaps a swap of types, which leaves a model as it is.
#[derive(Clone, Debug)]
pub struct Symmetry {
    isometry: Isometry,
    /// By axis.
    translation: [i32; 3],
    pub swap: Swap,
}

impl Symmetry {
    pub fn is_reflection(&self) -> bool {
        self.isometry.is_reflection()
    }

    /// Where a cell goes.
    pub fn cell(&self, board: &Board, cell: usize) -> usize {
        self.position(board, cell).expect("a symmetry keeps cells on the board")
    }

    /// Where each slot goes.
    pub fn slot_images(&self, geometry: &Geometry) -> Vec<Slot> {
        let image = |slot| {
            let cell = self.cell(&geometry.problem.board, geometry.cell_of(slot));
            geometry
                .slot(self.swap.of(geometry.piece_of(slot)), cell)
                .expect("a symmetry keeps each type's area")
        };
        (0..geometry.slot_count() as Slot).map(image).collect()
    }

    fn position(&self, board: &Board, position: usize) -> Option<usize> {
        let turned = turned(board, self.isometry, position);
        wrap(board, Cell::from_axes([0, 1, 2].map(|axis| turned[axis] + self.translation[axis])))
    }
}

/// Every symmetry of the model, the identity first. Of those that move the cells alike, one is
/// kept, a rotation if there is one.
///
/// `None` if they pass [`MAX_IMAGES`], or the constraints are too large to compare.
pub fn symmetries(geometry: &Geometry, control: &Control) -> Result<Option<Vec<Symmetry>>> {
    symmetries_with(geometry, &[Swap::default()], control)
}

/// Like [`symmetries`], with each of `swaps` in turn. Those must make a group.
pub fn symmetries_with(
    geometry: &Geometry,
    swaps: &[Swap],
    control: &Control,
) -> Result<Option<Vec<Symmetry>>> {
    let board = &geometry.problem.board;
    let Some(features) = Features::new(geometry, control)? else { return Ok(None) };
    let mut isometries = board.lattice.isometries();
    isometries.retain(|&isometry| keeps_wrapping(board, isometry));
    isometries.sort_by_key(|isometry| isometry.is_reflection());

    let cells: Vec<usize> = board.cell_indices().collect();
    let most = MAX_IMAGES / geometry.slot_count().max(cells.len()).max(1);
    let mut by_first_image: FxHashMap<(&Swap, Option<usize>), Vec<Symmetry>> = FxHashMap::default();
    let mut group = Vec::new();
    for (swap, &isometry) in
        swaps.iter().flat_map(|swap| isometries.iter().map(move |one| (swap, one)))
    {
        let mut is_first = true;
        for translation in translations(board, isometry) {
            control.proceed()?;
            let symmetry = Symmetry { isometry, translation, swap: swap.clone() };
            if !features.are_kept_by(&symmetry) {
                continue;
            }
            // The others differ from the first by a translation that keeps the board, and so all attacks.
            if std::mem::take(&mut is_first) && !keeps_attacks(geometry, &symmetry, control)? {
                break;
            }
            let moves_alike = |other: &Symmetry| {
                cells.iter().all(|&cell| other.cell(board, cell) == symmetry.cell(board, cell))
            };
            let first_image = cells.first().map(|&cell| symmetry.cell(board, cell));
            let known = by_first_image.entry((swap, first_image)).or_default();
            if !known.iter().any(moves_alike) {
                known.push(symmetry.clone());
                group.push(symmetry);
            }
            if group.len() > most {
                return Ok(None);
            }
        }
    }
    Ok(Some(group))
}

/// The coordinates of `position` when it is turned about the grid's first one.
fn turned(board: &Board, isometry: Isometry, position: usize) -> [i32; 3] {
    isometry.apply(Step::from(board.cell(position).by_axis())).by_axis()
}

/// The length of each axis that wraps, and 0 for the others.
fn periods(board: &Board) -> [i32; 3] {
    [0, 1, 2].map(|axis| if board.wraps(axis) { board.sides()[axis] } else { 0 })
}

/// Whether each lap of the board is turned into whole laps.
fn keeps_wrapping(board: &Board, isometry: Isometry) -> bool {
    let periods = periods(board);
    (0..3).all(|axis| {
        let turned = isometry.apply(Step::along(axis, periods[axis])).by_axis();
        turned.iter().zip(periods).all(|(length, period)| length.is_multiple_of(&period))
    })
}

/// The translations that may follow `isometry`: any along an axis that wraps, and along the
/// others only the one that puts the turned shape back against the grid's edge.
fn translations(board: &Board, isometry: Isometry) -> impl Iterator<Item = [i32; 3]> {
    let shape =
        (0..board.positions()).filter(|&position| board.terrain[position] != Terrain::Outside);
    let turned = shape.map(|position| turned(board, isometry, position));
    let least =
        turned.reduce(|a, b| [0, 1, 2].map(|axis| a[axis].min(b[axis]))).unwrap_or_default();
    let periods = periods(board);
    let first = [0, 1, 2].map(|axis| if periods[axis] == 0 { -least[axis] } else { 0 });
    let [rows, columns, layers] = periods.map(|period| period.max(1));
    (0..layers * rows * columns).map(move |index| {
        let laps = [index / columns % rows, index % columns, index / columns / rows];
        [0, 1, 2].map(|axis| first[axis] + laps[axis])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::lowered;
    use crate::testing::model;

    fn order(board: &str) -> Option<usize> {
        let model = model(&format!("board: {{topology: torus, {board}}}\npieces: [queen]"));
        let group = symmetries(&Geometry::new(lowered(&model)), &Control::new());
        group.unwrap().map(|group| group.len())
    }

    #[test]
    fn a_group_is_given_only_if_its_images_fit() {
        // Each of the square's 8 maps is followed by each of 100 shifts, and moves 100 slots.
        assert_eq!(order("size: 10"), Some(8 * 100));
        assert_eq!(order("size: 54"), None);
    }

    #[test]
    fn a_symmetry_goes_by_what_attacks_what() {
        let order = |board: &str, moves: &str, rest: &str| {
            let pieces = format!("{{z: {{{moves}, directed: true}}{rest}");
            let model = model(&format!("board: {{{board}}}\npieces: {pieces}"));
            symmetries(&Geometry::new(lowered(&model)), &Control::new()).unwrap().unwrap().len()
        };
        let cylinder = "size: [3, 8], topology: cylinder";
        // Half a lap to the right is half a lap to the left, so the mirror doubles the 8 shifts.
        assert_eq!(order(cylinder, "leap: [[1, 4]]", "}"), 16);
        assert_eq!(order(cylinder, "leap: [[1, 3]]", "}"), 8);
        assert_eq!(order(cylinder, "leap: [[1, 1], [1, 7]]", "}"), 16);
        // A step that never lands, and one step spelled as a leap and as a short ride.
        assert_eq!(order("size: [3, 4]", "leap: [[1, 0], [0, 4]]", "}"), 2);
        assert_eq!(order("size: [3, 4]", "leap: [[0, 1]], ride: [[0, -1]], range: 1", "}"), 4);
        // Riding one way round reaches the whole row, but a blocker shows which way that was.
        assert_eq!(order(cylinder, "ride: [[0, 1]]", "}"), 32);
        assert_eq!(order(cylinder, "ride: [[0, 1]]", ", blocker: {}}"), 16);
        assert_eq!(order(cylinder, "ride: [[0, 1]]", "}\nnon_attacking: none"), 16);
    }

    #[test]
    fn one_wall_pins_a_torus_to_the_maps_about_it() {
        let map = format!("{}{}#{}", "........\\n".repeat(7), "...", "....");
        assert_eq!(order(&format!("map: \"{map}\"")), Some(8));
    }
}
