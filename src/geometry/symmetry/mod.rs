//! The symmetry group of a model.

mod attacks;

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::wrap;
use super::{Geometry, Slot, Tally, axes};
use crate::control::{Control, TABLE_BUDGET};
use crate::error::Result;
use crate::model::{Area, Board, Isometry, Model, Terrain, Topology};
use attacks::keeps_attacks;

/// The most terms of constraints, or cells in the way of one piece's attacks, that are compared.
const MAX_TERMS: usize = TABLE_BUDGET / size_of::<(u32, u32, i64)>() / 2;

/// The most that a group's order times the number of slots, or of cells, may be.
pub const MAX_IMAGES: usize = 1 << 26;

/// A rotation or reflection followed by a translation, which leaves a model as it is.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    isometry: Isometry,
    /// By axis.
    translation: [i32; 3],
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
            let cell = self.cell(&geometry.model.board, geometry.cell_of(slot));
            geometry.slot(geometry.piece_of(slot), cell).expect("a symmetry keeps each type's area")
        };
        (0..geometry.slot_count() as Slot).map(image).collect()
    }

    fn position(&self, board: &Board, position: usize) -> Option<usize> {
        let turned = turned(board, self.isometry, position);
        wrap(board, axes::cell([0, 1, 2].map(|axis| turned[axis] + self.translation[axis])))
    }
}

/// Every symmetry of the model, the identity first. Of those that move the cells alike, one is
/// kept, a rotation if there is one.
///
/// `None` if they pass [`MAX_IMAGES`], or the constraints are too large to compare.
pub fn symmetries(geometry: &Geometry, control: &Control) -> Result<Option<Vec<Symmetry>>> {
    let board = &geometry.model.board;
    let Some(features) = Features::new(geometry, control)? else { return Ok(None) };
    let mut isometries = board.lattice.isometries();
    isometries.retain(|&isometry| keeps_wrapping(board, isometry));
    isometries.sort_by_key(|isometry| isometry.is_reflection());

    let cells: Vec<usize> = board.cell_indices().collect();
    let most = MAX_IMAGES / geometry.slot_count().max(cells.len()).max(1);
    let mut by_first_image: FxHashMap<Option<usize>, Vec<Symmetry>> = FxHashMap::default();
    let mut group = Vec::new();
    for isometry in isometries {
        let mut is_first = true;
        for translation in translations(board, isometry) {
            control.proceed()?;
            let symmetry = Symmetry { isometry, translation };
            if !features.kept_by(&symmetry) {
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
            let known = by_first_image.entry(first_image).or_default();
            if !known.iter().any(moves_alike) {
                known.push(symmetry);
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
    axes::offsets(isometry.apply(axes::step(axes::coordinates(board, position))))
}

/// The length of each axis that wraps, and 0 for the others.
fn periods(board: &Board) -> [i32; 3] {
    [0, 1, 2].map(|axis| if axes::wraps(board, axis) { axes::sides(board)[axis] } else { 0 })
}

/// Whether each lap of the board is turned into whole laps.
fn keeps_wrapping(board: &Board, isometry: Isometry) -> bool {
    let periods = periods(board);
    (0..3).all(|axis| {
        let turned = axes::offsets(isometry.apply(axes::along(axis, periods[axis])));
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

/// `sum of factor * quantity on cell <= most`, in lowest terms. A quantity is a type, or after
/// the types one of `types`, `attacked` and `safe`.
#[derive(PartialEq, Eq, Hash)]
struct Inequality {
    /// Cell, quantity and factor, sorted.
    terms: Vec<(u32, u32, i64)>,
    most: i64,
}

/// What tells one cell of a model from another.
struct Features<'g> {
    geometry: &'g Geometry,
    /// The constraints on part of the board. The others treat all cells of one weight alike.
    inequalities: FxHashSet<Inequality>,
    /// The first position that is unlike the grid's first. Most translations fail on it.
    odd_one: Option<usize>,
}

impl<'g> Features<'g> {
    /// `None` if the constraints have more than [`MAX_TERMS`].
    fn new(geometry: &'g Geometry, control: &Control) -> Result<Option<Features<'g>>> {
        let Some(inequalities) = inequalities(&geometry.model, control)? else { return Ok(None) };
        let features = Features { geometry, inequalities, odd_one: None };
        let mut positions = 0..geometry.model.board.positions();
        let odd_one = positions.find(|&position| !features.are_alike(0, position));
        Ok(Some(Features { odd_one, ..features }))
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        let Model { board, pieces, .. } = &self.geometry.model;
        board.terrain[a] == board.terrain[b]
            && (!board.terrain[a].is_cell()
                || self.geometry.placed(a) == self.geometry.placed(b)
                    && board.weights.as_ref().is_none_or(|weights| weights[a] == weights[b])
                    && pieces.iter().all(|piece| piece.only.contains(a) == piece.only.contains(b)))
    }

    fn kept_by(&self, symmetry: &Symmetry) -> bool {
        let board = &self.geometry.model.board;
        let keeps_position = |position: usize| {
            board.terrain[position] == Terrain::Outside
                || symmetry.position(board, position).is_some_and(|to| self.are_alike(position, to))
        };
        let keeps_inequality = |inequality: &Inequality| {
            let mut terms = inequality.terms.clone();
            terms.iter_mut().for_each(|term| term.0 = symmetry.cell(board, term.0 as usize) as u32);
            terms.sort_unstable();
            self.inequalities.contains(&Inequality { terms, most: inequality.most })
        };
        let is_blank_torus = board.topology == Topology::Torus && self.odd_one.is_none();
        let mut positions = self.odd_one.into_iter().chain(0..board.positions());
        (is_blank_torus || positions.all(keeps_position))
            && self.inequalities.iter().all(keeps_inequality)
    }
}

/// Both sides of each constraint on part of the board; `None` if they pass [`MAX_TERMS`].
fn inequalities(model: &Model, control: &Control) -> Result<Option<FxHashSet<Inequality>>> {
    let (mut inequalities, mut room) = (FxHashSet::default(), MAX_TERMS);
    for constraint in model.constraints.iter().filter(|c| c.area != Area::Everywhere) {
        control.proceed()?;
        let (tally, span) = Tally::constraint(model, constraint)?;
        let tally = &tally;
        let terms = tally.cells.iter().enumerate().flat_map(|(place, &cell)| {
            let pieces = model.piece_ids().map(move |piece| tally.factor(piece, place));
            let factors = (0..).zip(pieces.chain([tally.types, tally.attacked, tally.safe]));
            factors.filter(|term| term.1 != 0).map(move |(what, by)| (cell as u32, what, by))
        });
        let divisor = terms.clone().fold(0, |divisor, term| term.2.gcd(&divisor)).max(1);
        for (sign, limit) in [(1, span.max), (-1, span.min)] {
            let Some(limit) = limit else { continue };
            let Some(left) = room.checked_sub(terms.clone().count()) else { return Ok(None) };
            room = left;
            let terms = terms.clone().map(|(cell, what, by)| (cell, what, sign * by / divisor));
            let most = (sign * limit).div_euclid(divisor);
            inequalities.insert(Inequality { terms: terms.collect(), most });
        }
    }
    Ok(Some(inequalities))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::model;

    fn order(board: &str) -> Option<usize> {
        let model = model(&format!("board: {{topology: torus, {board}}}\npieces: [queen]"));
        let group = symmetries(&Geometry::new(&model), &Control::new());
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
            symmetries(&Geometry::new(&model), &Control::new()).unwrap().unwrap().len()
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
