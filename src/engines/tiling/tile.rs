//! A model cut down to a block of its board. Every valid board, cut down alike, is valid on it.

use std::sync::Arc;

use super::longest_reach;
use crate::effort::{Attempt, Effort};
use crate::geometry::{Geometry, axes, longest_step, relax};
use crate::instance::Instance;
use crate::model::{
    Area, Board, Constraint, Model, Number, Piece, Placed, Shape, Terrain, Topology,
};
use crate::search::frontier::{self, Diagram};

/// A limit on pieces is kept on a part of its area if it is at most this. A higher one seldom
/// binds there, and multiplies the states.
pub const LOW_CAP: u32 = 4;

/// A box of positions, by axis and counted from 0. It may run across a joined edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub origin: [i32; 3],
    pub size: [i32; 3],
}

/// All that a block's optimum depends on, so equal tiles are solved once.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tile {
    model: Model,
    /// The cells that a piece outside the block may cover.
    exempt: Vec<usize>,
}

impl Tile {
    /// The tile, and the cell of `whole` for each of its positions. `whole` needs no attack but for
    /// plain cover. Unless `stays_joined`, the board is cut open at its joined edges.
    pub fn new(whole: &Model, block: Block, stays_joined: bool) -> (Tile, Vec<Option<usize>>) {
        let cut = Cut::new(whole, block, stays_joined);
        let board = &cut.board;
        let placed = board.cell_indices().filter_map(|index| {
            let piece = whole.placed.at(whole.board.cell(cut.sources[index]?))?;
            Some(Placed::new(board.cell(index), piece))
        });
        let within = |piece: &Piece| Piece { only: cut.area(&piece.only).0, ..piece.clone() };
        let exempt = whole.cover.map_or(Vec::new(), |_| cut.near_an_edge());
        let model = Model {
            title: None,
            description: None,
            params: Vec::new(),
            pieces: whole.pieces.iter().map(within).collect(),
            placed: placed.collect(),
            non_attacking: whole.non_attacking,
            blocking: whole.blocking,
            cover: whole.cover.filter(|_| exempt.len() < board.cell_indices().count()),
            constraints: whole.constraints.iter().filter_map(|c| cut.constraint(c)).collect(),
            symmetric: Vec::new(),
            interchangeable: Vec::new(),
            objective: whole.objective.clone(),
            later_objectives: Vec::new(),
            board: cut.board,
        };
        (Tile { model, exempt }, cut.sources)
    }

    /// A smaller tile with the same optimum.
    pub fn without_dominated_types(self) -> Tile {
        Tile { model: relax::without_dominated_types(self.model), ..self }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let Model { board, pieces, constraints, placed, .. } = &self.model;
        let numbers =
            board.weights.as_ref().map_or(0, |weights| weights.len()) + 2 * constraints.len();
        let listed = self.exempt.len() + 2 * placed.pieces().len() + listed_cells(&self.model);
        board.positions() + size_of::<usize>() * listed + 128 * numbers + 512 * pieces.len()
    }

    /// Its valid boards, and the numbering of their slots.
    pub fn diagram(&self, effort: &mut Effort) -> Attempt<(Diagram, Arc<Geometry>)> {
        let instance = Instance::with_every_slot(&self.model)?;
        Ok((Diagram::new(instance.relations()?, &self.exempt, effort)?, instance.geometry))
    }

    /// The best value; `None` if no board is valid.
    pub fn optimum(&self, effort: &mut Effort) -> Attempt<Option<Number>> {
        let instance = Instance::with_every_slot(&self.model)?;
        let best = frontier::best_score(instance.relations()?, &self.exempt, effort)?;
        Ok(best.map(|score| instance.objective.value(score)))
    }
}

/// How many cells the areas of `model` list.
pub fn listed_cells(model: &Model) -> usize {
    let areas = model.constraints.iter().map(|constraint| &constraint.area);
    let areas = areas.chain(model.pieces.iter().map(|piece| &piece.only));
    areas.map(|area| if let Area::Part { cells, .. } = area { cells.len() } else { 0 }).sum()
}

/// A block as a board of its own.
struct Cut<'m> {
    whole: &'m Model,
    block: Block,
    board: Board,
    /// For each position, the one of the whole board that it stands for.
    sources: Vec<Option<usize>>,
}

impl<'m> Cut<'m> {
    fn new(whole: &'m Model, block: Block, stays_joined: bool) -> Cut<'m> {
        let (old, old_sides) = (&whole.board, axes::sides(&whole.board));
        // Walls that no step can clear keep apart the ends of an axis that is only partly there.
        let [rows, columns, layers] =
            [0, 1, 2].map(|axis| match stays_joined && axes::wraps(old, axis) {
                true => old_sides[axis].min(block.size[axis] + longest_step(whole, axis)),
                false => block.size[axis],
            });
        let mut board = Board {
            rows,
            columns,
            layers,
            lattice: old.lattice,
            topology: if stays_joined { old.topology } else { Topology::Plane },
            shape: Shape::Full,
            terrain: Vec::new(),
            regions: None,
            weights: None,
            clues: Default::default(),
        };
        let source = |index| {
            let at = axes::coordinates(&board, index);
            let there = [0, 1, 2].map(|axis| (block.origin[axis] + at[axis]) % old_sides[axis]);
            let is_inside = (0..3).all(|axis| at[axis] < block.size[axis]);
            Some(old.index(axes::cell(there)))
                .filter(|&cell| is_inside && old.terrain[cell].is_cell())
        };
        let sources: Vec<Option<usize>> =
            (0..(rows * columns * layers) as usize).map(source).collect();
        board.terrain =
            sources.iter().map(|cell| cell.map_or(Terrain::Wall, |c| old.terrain[c])).collect();
        let within = |weights: &[Number]| {
            sources
                .iter()
                .map(|cell| cell.map(|c| weights[c].clone()).unwrap_or_default())
                .collect()
        };
        board.weights = old.weights.as_deref().map(within);
        Cut { whole, block, board, sources }
    }

    /// The part of `area` in the block, and whether that is all of it.
    fn area(&self, area: &Area) -> (Area, bool) {
        let Area::Part { cells, .. } = area else { return (Area::Everywhere, false) };
        let sides = axes::sides(&self.whole.board);
        let mut inside: Vec<usize> = cells
            .iter()
            .filter_map(|&cell| {
                let there = axes::coordinates(&self.whole.board, cell);
                let at = [0, 1, 2].map(|a| (there[a] - self.block.origin[a]).rem_euclid(sides[a]));
                let is_inside = (0..3).all(|axis| at[axis] < self.block.size[axis]);
                is_inside.then(|| self.board.index(axes::cell(at)))
            })
            .collect();
        inside.sort_unstable();
        let is_all = inside.len() == cells.len();
        (Area::Part { name: String::new(), cells: Arc::from(inside) }, is_all)
    }

    fn constraint(&self, constraint: &Constraint) -> Option<Constraint> {
        let (area, is_all) = self.area(&constraint.area);
        let kept = match &area {
            _ if is_all => constraint.clone(),
            Area::Part { cells, .. } if cells.is_empty() => return None,
            _ => relax::cap(constraint, LOW_CAP)?,
        };
        Some(Constraint { area, ..kept })
    }

    /// The cells within a piece's reach of a face where the board was cut.
    fn near_an_edge(&self) -> Vec<usize> {
        let (old, Block { origin, size }) = (&self.whole.board, self.block);
        let margins = [0, 1, 2].map(|axis| {
            let reach = longest_reach(self.whole, axis);
            let side = axes::sides(old)[axis];
            let is_cut = match axes::wraps(old, axis) {
                true => [size[axis] < side || !axes::wraps(&self.board, axis); 2],
                false => [origin[axis] > 0, origin[axis] + size[axis] < side],
            };
            is_cut.map(|is_cut| if is_cut { reach } else { 0 })
        });
        let is_near = |&index: &usize| {
            let at = axes::coordinates(&self.board, index);
            (0..3).any(|axis| {
                let [before, after] = [at[axis], size[axis] - 1 - at[axis]].map(i64::from);
                before < margins[axis][0] || after < margins[axis][1]
            })
        };
        self.board.cell_indices().filter(is_near).collect()
    }
}
