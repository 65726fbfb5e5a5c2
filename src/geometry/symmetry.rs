//! The symmetry group of a model.

use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::walk::wrap;
use super::{Geometry, Slot, Tally};
use crate::control::Control;
use crate::error::Result;
use crate::model::{Area, Board, Cell, Isometry, Model, Step, Terrain, Topology};

/// A rotation or reflection followed by a translation, which leaves a model as it is.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    isometry: Isometry,
    translation: Step,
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
        let (turned, by) = (self.isometry.apply(offset(board, position)), self.translation);
        let cell = Cell {
            layer: turned.layers + by.layers + 1,
            row: turned.rows + by.rows + 1,
            column: turned.columns + by.columns + 1,
        };
        wrap(board, cell)
    }
}

/// Every symmetry of `model`, the identity first. Of those that move the cells alike, one is kept,
/// a rotation if there is one.
pub fn symmetries(model: &Model, control: &Control) -> Result<Vec<Symmetry>> {
    let board = &model.board;
    let features = Features::new(model)?;
    let mut isometries = board.lattice.isometries();
    isometries.retain(|&isometry| keeps_moves(model, isometry) && keeps_wrapping(board, isometry));
    isometries.sort_by_key(|isometry| isometry.is_reflection());

    // With no walls, the cells of one corner settle where all others go.
    let has_walls = board.terrain.contains(&Terrain::Wall);
    let in_corner = |step: Step| step.layers.max(step.rows).max(step.columns) <= 1;
    let probes: Vec<usize> =
        board.cell_indices().filter(|&cell| has_walls || in_corner(offset(board, cell))).collect();
    let mut seen = FxHashSet::default();
    let mut group = Vec::new();
    for isometry in isometries {
        for translation in translations(board, isometry) {
            control.proceed()?;
            let symmetry = Symmetry { isometry, translation };
            if features.kept_by(&symmetry)
                && seen.insert(
                    probes.iter().map(|&cell| symmetry.cell(board, cell)).collect::<Vec<_>>(),
                )
            {
                group.push(symmetry);
            }
        }
    }
    Ok(group)
}

/// The step from the grid's first position.
fn offset(board: &Board, position: usize) -> Step {
    let Cell { layer, row, column } = board.cell(position);
    Step { layers: layer - 1, rows: row - 1, columns: column - 1 }
}

fn keeps_moves(model: &Model, isometry: Isometry) -> bool {
    let keeps = |steps: &[Step]| steps.iter().all(|&step| steps.contains(&isometry.apply(step)));
    model.pieces.iter().all(|piece| keeps(&piece.leaps) && keeps(&piece.rides))
}

/// The length of each axis that wraps, and 0 for the others: layers, rows, columns.
fn periods(board: &Board) -> [i32; 3] {
    match board.topology {
        Topology::Plane => [0, 0, 0],
        Topology::Cylinder => [0, 0, board.columns],
        Topology::Torus => [board.layers, board.rows, board.columns],
    }
}

fn components(step: Step) -> [i32; 3] {
    [step.layers, step.rows, step.columns]
}

/// Whether each lap of the board is turned into whole laps.
fn keeps_wrapping(board: &Board, isometry: Isometry) -> bool {
    let periods = periods(board);
    let [layers, rows, columns] = periods;
    let laps = [Step { layers, rows: 0, columns: 0 }, Step::flat(rows, 0), Step::flat(0, columns)];
    laps.into_iter().all(|lap| {
        let turned = components(isometry.apply(lap));
        turned.iter().zip(periods).all(|(length, period)| length.is_multiple_of(&period))
    })
}

/// The translations that may follow `isometry`: any along an axis that wraps, and along the
/// others only the one that puts the turned shape back against the grid's edge.
fn translations(board: &Board, isometry: Isometry) -> impl Iterator<Item = Step> {
    let shape =
        (0..board.positions()).filter(|&position| board.terrain[position] != Terrain::Outside);
    let turned = shape.map(|position| components(isometry.apply(offset(board, position))));
    let least =
        turned.reduce(|a, b| [0, 1, 2].map(|axis| a[axis].min(b[axis]))).unwrap_or_default();
    let [layers, rows, columns] = [0, 1, 2].map(|axis| match periods(board)[axis] {
        0 => -least[axis]..1 - least[axis],
        period => 0..period,
    });
    layers.flat_map(move |layers| {
        let columns = columns.clone();
        rows.clone().flat_map(move |rows| {
            columns.clone().map(move |columns| Step { layers, rows, columns })
        })
    })
}

/// `sum of factor * quantity on cell <= most`, in lowest terms. A quantity is a type, or after
/// the types one of `types`, `attacked` and `safe`.
#[derive(PartialEq, Eq, Hash)]
struct Inequality {
    /// Cell, quantity and factor, sorted.
    terms: Vec<(usize, usize, i64)>,
    most: i64,
}

/// What tells one cell of a model from another.
struct Features<'m> {
    model: &'m Model,
    geometry: Geometry<'m>,
    /// The constraints on part of the board. The others treat all cells of one weight alike.
    inequalities: FxHashSet<Inequality>,
    /// Whether this is a torus whose cells are all alike, so that there is nothing to compare.
    is_blank_torus: bool,
}

impl<'m> Features<'m> {
    fn new(model: &'m Model) -> Result<Features<'m>> {
        let mut inequalities = FxHashSet::default();
        for constraint in model.constraints.iter().filter(|c| c.area != Area::Everywhere) {
            let (tally, span) = Tally::constraint(model, constraint)?;
            let mut terms = Vec::new();
            for (place, &cell) in tally.cells.iter().enumerate() {
                let pieces = model.piece_ids().map(|piece| tally.factor(piece, place));
                let factors = pieces.chain([tally.types, tally.attacked, tally.safe]).enumerate();
                terms.extend(factors.filter(|term| term.1 != 0).map(|(what, by)| (cell, what, by)));
            }
            let divisor = terms.iter().fold(0, |divisor, term| term.2.gcd(&divisor)).max(1);
            for (sign, limit) in [(1, span.max), (-1, span.min)] {
                inequalities.extend(limit.map(|limit| {
                    Inequality {
                        terms: terms
                            .iter()
                            .map(|&(cell, what, by)| (cell, what, sign * by / divisor))
                            .collect(),
                        most: (sign * limit).div_euclid(divisor),
                    }
                }));
            }
        }
        let geometry = Geometry::new(model);
        let mut features = Features { model, geometry, inequalities, is_blank_torus: false };
        features.is_blank_torus = model.board.topology == Topology::Torus
            && (0..model.board.positions()).all(|position| features.are_alike(0, position));
        Ok(features)
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        let board = &self.model.board;
        board.terrain[a] == board.terrain[b]
            && (!board.terrain[a].is_cell()
                || self.geometry.placed(a) == self.geometry.placed(b)
                    && board.weights.as_ref().is_none_or(|weights| weights[a] == weights[b])
                    && self.model.pieces.iter().all(|p| p.only.contains(a) == p.only.contains(b)))
    }

    fn kept_by(&self, symmetry: &Symmetry) -> bool {
        let board = &self.model.board;
        let keeps_position = |position: usize| {
            board.terrain[position] == Terrain::Outside
                || symmetry.position(board, position).is_some_and(|to| self.are_alike(position, to))
        };
        let keeps_inequality = |inequality: &Inequality| {
            let mut terms = inequality.terms.clone();
            terms.iter_mut().for_each(|term| term.0 = symmetry.cell(board, term.0));
            terms.sort_unstable();
            self.inequalities.contains(&Inequality { terms, most: inequality.most })
        };
        (self.is_blank_torus || (0..board.positions()).all(keeps_position))
            && self.inequalities.iter().all(keeps_inequality)
    }
}
