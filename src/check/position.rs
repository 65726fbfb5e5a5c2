//! Who stands where and who attacks what, found by stepping each piece's moves.

use crate::model::{Cell, Model, PieceId, Placed, Placement, Screened, Step, Topology};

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
            for cell in reached_cells(model, |index| occupant[index], attacker) {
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
            let cells = reached_cells(model, |index| self.occupant(index), attacker).into_iter();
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

/// The cells that one piece attacks, once for each way there. It asks for the `occupant` of just
/// those cells on which that depends.
pub fn reached_cells(
    model: &Model,
    mut occupant: impl FnMut(usize) -> Option<PieceId>,
    attacker: Placed,
) -> Vec<Cell> {
    let piece = model.piece(attacker.piece);
    let mut piece_on = |cell| occupant(model.board.index(cell));
    let line = |step| line(model, attacker.cell, step, piece.range);
    let mut cells: Vec<Cell> =
        piece.leaps.iter().filter_map(|&leap| moved(model, attacker.cell, leap)).collect();
    for &ride in &piece.rides {
        for cell in line(ride) {
            cells.push(cell);
            if piece_on(cell).is_some_and(|id| model.blocking || model.piece(id).blocker) {
                break;
            }
        }
    }
    for &screened in &piece.screened {
        if let Screened::Lame { leap, leg } = screened {
            let is_free = moved(model, attacker.cell, leg).is_some_and(|on| piece_on(on).is_none());
            cells.extend(moved(model, attacker.cell, leap).filter(|_| is_free));
            continue;
        }
        let mut pieces_passed = 0;
        for cell in line(screened.step()) {
            cells.extend((pieces_passed == 1).then_some(cell));
            if pieces_passed == 1 && matches!(screened, Screened::Hop(_)) {
                break;
            }
            pieces_passed += usize::from(piece_on(cell).is_some());
            if pieces_passed == 2 {
                break;
            }
        }
    }
    cells.retain(|&cell| cell != attacker.cell);
    cells
}

/// The cells that up to `range` steps reach on an empty board, short of coming back to the `start`.
pub fn line(
    model: &Model,
    start: Cell,
    step: Step,
    range: Option<u32>,
) -> impl Iterator<Item = Cell> {
    let next = move |&here: &Cell| moved(model, here, step).filter(|&to| to != start);
    std::iter::successors(next(&start), next).take(range.map_or(usize::MAX, |range| range as usize))
}

/// Where one step lands, unless that is a wall or off the board.
pub fn moved(model: &Model, from: Cell, step: Step) -> Option<Cell> {
    let to = Cell {
        layer: from.layer + step.layers,
        row: from.row + step.rows,
        column: from.column + step.columns,
    };
    Some(wrapped(model, to)).filter(|&to| model.board.terrain_at(to).is_cell())
}

/// `cell` with the board's joined edges applied.
pub fn wrapped(model: &Model, mut cell: Cell) -> Cell {
    let board = &model.board;
    let around = |coordinate: i32, length: i32| (coordinate - 1).rem_euclid(length) + 1;
    if board.topology != Topology::Plane {
        cell.column = around(cell.column, board.columns);
    }
    if board.topology == Topology::Torus {
        cell.row = around(cell.row, board.rows);
        cell.layer = around(cell.layer, board.layers);
    }
    cell
}
