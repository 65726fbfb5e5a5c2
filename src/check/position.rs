//! Who stands where and who attacks what, found by stepping each piece's moves.

use crate::model::{Cell, Model, PieceId, Placed, Placement, Step, Topology};

/// A placement laid out on its board.
pub struct Position {
    /// The pieces that stand on cells, one to a cell. The rest attack nothing and count for nothing.
    pub pieces: Vec<Placed>,
    /// Those of them that attack a piece.
    aggressors: Vec<Placed>,
    occupant: Vec<Option<PieceId>>,
    attackers: Vec<u32>,
}

impl Position {
    pub fn new(model: &Model, placement: &Placement) -> Position {
        let board = &model.board;
        let mut pieces = placement.pieces().to_vec();
        pieces.retain(|placed| board.terrain_at(placed.cell).is_cell());
        pieces.dedup_by_key(|placed| placed.cell);
        let mut occupant = vec![None; board.positions()];
        for placed in &pieces {
            occupant[board.index(placed.cell)] = Some(placed.piece);
        }

        let mut aggressors = Vec::new();
        let mut attackers = vec![0; board.positions()];
        // A piece that reaches a cell by two ways attacks it once.
        let mut last_attacker = vec![None; board.positions()];
        for (number, &attacker) in (0u32..).zip(&pieces) {
            let mut hits_a_piece = false;
            for cell in reached_cells(model, &occupant, attacker) {
                let index = board.index(cell);
                if last_attacker[index].replace(number) != Some(number) {
                    attackers[index] += 1;
                    hits_a_piece |= occupant[index].is_some();
                }
            }
            aggressors.extend(hits_a_piece.then_some(attacker));
        }
        Position { pieces, aggressors, occupant, attackers }
    }

    /// Each attacker with each piece that it attacks, once, in rising order.
    /// They are found anew, since a crowded board has too many to keep.
    pub fn attacks(&self, model: &Model) -> impl Iterator<Item = (Placed, Placed)> {
        self.aggressors.iter().flat_map(move |&attacker| {
            let on = |cell| Some(Placed::new(cell, self.occupant(model.board.index(cell))?));
            let cells = reached_cells(model, &self.occupant, attacker).into_iter();
            let mut targets: Vec<Placed> = cells.filter_map(on).collect();
            targets.sort_unstable();
            targets.dedup();
            targets.into_iter().map(move |target| (attacker, target))
        })
    }

    pub fn occupant(&self, index: usize) -> Option<PieceId> {
        self.occupant[index]
    }

    /// How many pieces attack the cell.
    pub fn attackers(&self, index: usize) -> usize {
        self.attackers[index] as usize
    }
}

/// The cells that one piece attacks, once for each way there.
fn reached_cells(model: &Model, occupant: &[Option<PieceId>], attacker: Placed) -> Vec<Cell> {
    let piece = model.piece(attacker.piece);
    let stops_riders = |cell| {
        occupant[model.board.index(cell)]
            .is_some_and(|id| model.blocking || model.piece(id).blocker)
    };
    let mut cells: Vec<Cell> =
        piece.leaps.iter().filter_map(|&leap| moved(model, attacker.cell, leap)).collect();
    for &ride in &piece.rides {
        let mut here = attacker.cell;
        for _ in 0..piece.range.unwrap_or(u32::MAX) {
            let Some(next) = moved(model, here, ride) else { break };
            cells.push(next);
            if next == attacker.cell || stops_riders(next) {
                break;
            }
            here = next;
        }
    }
    cells.retain(|&cell| cell != attacker.cell);
    cells
}

/// Where one step lands, unless that is a wall or off the board.
fn moved(model: &Model, from: Cell, step: Step) -> Option<Cell> {
    let board = &model.board;
    let around = |coordinate: i32, length: i32| (coordinate - 1).rem_euclid(length) + 1;
    let mut to = Cell {
        layer: from.layer + step.layers,
        row: from.row + step.rows,
        column: from.column + step.columns,
    };
    if board.topology != Topology::Plane {
        to.column = around(to.column, board.columns);
    }
    if board.topology == Topology::Torus {
        to.row = around(to.row, board.rows);
        to.layer = around(to.layer, board.layers);
    }
    board.terrain_at(to).is_cell().then_some(to)
}
