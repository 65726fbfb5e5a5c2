//! Where each cell lies in the plane.

use super::scene::{PathBuilder, Point, add_line, add_polygon, point};
use crate::kernel::model::{Board, Cell, Lattice, Step, Terrain, Topology};

/// From the centre of a hexagon of width 1 to its top.
const HEX_TOP: f32 = 0.577_350_3;
/// Beyond this many cells to a side, the grid is too fine to see.
const FINEST_GRID: i32 = 100;

/// Each corner of a cell, clockwise, with the step across the side that follows it.
const SQUARE: [((f32, f32), Step); 4] = [
    ((-0.5, -0.5), Step::flat(1, 0)),
    ((0.5, -0.5), Step::flat(0, 1)),
    ((0.5, 0.5), Step::flat(-1, 0)),
    ((-0.5, 0.5), Step::flat(0, -1)),
];
const HEXAGON: [((f32, f32), Step); 6] = [
    ((0.0, -HEX_TOP), Step::flat(1, 1)),
    ((0.5, -HEX_TOP / 2.0), Step::flat(0, 1)),
    ((0.5, HEX_TOP / 2.0), Step::flat(-1, 0)),
    ((0.0, HEX_TOP), Step::flat(-1, -1)),
    ((-0.5, HEX_TOP / 2.0), Step::flat(0, -1)),
    ((-0.5, -HEX_TOP / 2.0), Step::flat(1, 0)),
];

/// One board in a picture. Layers stand side by side, and continue on further lines.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub board: &'a Board,
    pub has_coordinates: bool,
    /// How much larger than on a small board text and lines are drawn.
    pub zoom: f32,
    /// The top left corner of all layers.
    pub origin: Point,
    /// Where the lattice's origin lies within a layer's box.
    inset: Point,
    layer_size: Point,
    layers_per_line: i32,
}

impl<'a> Layout<'a> {
    pub fn new(board: &'a Board, has_coordinates: bool) -> Layout<'a> {
        let zoom = (board.rows.max(board.columns) as f32 / 16.0).max(1.0);
        let mut least = point(f32::MAX, f32::MAX);
        let mut most = point(f32::MIN, f32::MIN);
        let first_layer = (0..(board.rows * board.columns) as usize).map(|index| board.cell(index));
        for cell in first_layer.filter(|&cell| board.terrain_at(cell) != Terrain::Outside) {
            let centre = on_lattice(board.lattice, cell);
            least = point(least.x.min(centre.x), least.y.min(centre.y));
            most = point(most.x.max(centre.x), most.y.max(centre.y));
        }
        let seams = if board.topology == Topology::Plane { 0.0 } else { 0.15 };
        let plain = 0.5 + (0.25 + seams) * zoom;
        let digits = board.rows.ilog10() as f32 + 1.0;
        let labelled = if has_coordinates { plain + (0.3 + 0.2 * digits) * zoom } else { plain };
        let top = if board.lattice == Lattice::Cube { plain + 0.5 * zoom } else { plain };
        let square_count = (board.layers as f32).sqrt().ceil() as i32;
        Layout {
            board,
            has_coordinates,
            zoom,
            origin: Point::zero(),
            inset: point(labelled, top) - least,
            layer_size: most - least + point(2.0 * labelled, top + labelled),
            layers_per_line: if board.layers <= 3 { board.layers } else { square_count },
        }
    }

    pub fn size(&self) -> Point {
        let lines = (self.board.layers + self.layers_per_line - 1) / self.layers_per_line;
        point(self.layer_size.x * self.layers_per_line as f32, self.layer_size.y * lines as f32)
    }

    /// Whether single cells can be told apart.
    pub fn shows_grid(&self) -> bool {
        self.board.rows.max(self.board.columns) <= FINEST_GRID
    }

    /// Of a cell, or of a position beside the board.
    pub fn centre(&self, cell: Cell) -> Point {
        let line = (cell.layer - 1) / self.layers_per_line;
        let place = (cell.layer - 1) % self.layers_per_line;
        let layer = point(self.layer_size.x * place as f32, self.layer_size.y * line as f32);
        self.origin + layer + self.inset + on_lattice(self.board.lattice, cell)
    }

    fn outline(&self) -> &'static [((f32, f32), Step)] {
        if self.board.lattice == Lattice::Hex { &HEXAGON } else { &SQUARE }
    }

    pub fn corners(&self, cell: Cell) -> Vec<Point> {
        self.outline().iter().map(|&((x, y), _)| self.centre(cell) + point(x, y)).collect()
    }

    /// The positions that share a side with `cell`, in the order of its corners.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.outline().iter().map(move |(_, step)| Cell {
            row: cell.row + step.rows,
            column: cell.column + step.columns,
            ..cell
        })
    }

    /// `cells`, which are sorted, as one area.
    pub fn area(&self, cells: &[Cell]) -> PathBuilder {
        let mut path = PathBuilder::new();
        let is_hex = self.board.lattice == Lattice::Hex;
        if is_hex && self.shows_grid() {
            for &cell in cells {
                add_polygon(&mut path, &self.corners(cell));
            }
            return path;
        }
        let half = point(0.5, if is_hex { 0.75 * HEX_TOP } else { 0.5 });
        for run in cells.chunk_by(|&left, &right| right == Cell { column: left.column + 1, ..left })
        {
            let from = self.centre(run[0]) - half;
            let to = self.centre(run[run.len() - 1]) + half;
            add_polygon(&mut path, &[from, point(to.x, from.y), to, point(from.x, to.y)]);
        }
        path
    }

    /// The sides of `cells` for which `wanted` holds, given the cell and the position across.
    pub fn sides(&self, cells: &[Cell], wanted: impl Fn(Cell, Cell) -> bool) -> PathBuilder {
        let mut path = PathBuilder::new();
        for &cell in cells {
            for (side, _) in self.neighbours(cell).enumerate().filter(|&(_, to)| wanted(cell, to)) {
                let corners = self.corners(cell);
                add_line(&mut path, &[corners[side], corners[(side + 1) % corners.len()]]);
            }
        }
        path
    }

    /// The border of `cells`, which are sorted.
    pub fn border(&self, cells: &[Cell]) -> PathBuilder {
        self.sides(cells, |_, across| cells.binary_search(&across).is_err())
    }
}

fn on_lattice(lattice: Lattice, cell: Cell) -> Point {
    let row = cell.row as f32;
    let column = cell.column as f32;
    match lattice {
        Lattice::Hex => point(column - row / 2.0, -1.5 * HEX_TOP * row),
        Lattice::Square | Lattice::Cube => point(column, -row),
    }
}
