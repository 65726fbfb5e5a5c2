//! The checker's own reading of how pieces move, one step at a time.

use crate::kernel::model::{Board, Cell, PieceId, Placed, Screened, Setting, Step, Topology};

/// The cells that one piece attacks, once for each way there. It asks for the `occupant` of just
/// those cells on which that depends.
pub fn reached_cells(
    setting: Setting,
    mut occupant: impl FnMut(usize) -> Option<PieceId>,
    attacker: Placed,
) -> Vec<Cell> {
    let board = setting.board;
    let piece = setting.piece(attacker.piece);
    let start = attacker.cell;
    let mut piece_on = |cell| occupant(board.index(cell));

    let mut cells =
        Vec::from_iter(piece.leaps.iter().filter_map(|&leap| moved(board, start, leap)));
    for &ride in &piece.rides {
        for cell in line(board, start, ride, piece.range) {
            cells.push(cell);
            if piece_on(cell).is_some_and(|id| setting.blocking || setting.piece(id).blocker) {
                break;
            }
        }
    }
    for &screened in &piece.screened {
        if let Screened::Lame { leap, leg } = screened {
            if moved(board, start, leg).is_some_and(|cell| piece_on(cell).is_none()) {
                cells.extend(moved(board, start, leap));
            }
            continue;
        }
        let mut is_behind_screen = false;
        for cell in line(board, start, screened.step(), piece.range) {
            if !is_behind_screen {
                is_behind_screen = piece_on(cell).is_some();
                continue;
            }
            cells.push(cell);
            if matches!(screened, Screened::Hop(_)) || piece_on(cell).is_some() {
                break;
            }
        }
    }
    cells.retain(|&cell| cell != start);
    cells
}

/// The cells that up to `range` steps reach on an empty board, short of coming back to the `start`.
pub fn line(
    board: &Board,
    start: Cell,
    step: Step,
    range: Option<u32>,
) -> impl Iterator<Item = Cell> {
    let next = move |&here: &Cell| moved(board, here, step).filter(|&to| to != start);
    let most_steps = range.map_or(usize::MAX, |range| range as usize);
    std::iter::successors(next(&start), next).take(most_steps)
}

/// Where one step lands, unless that is a wall or off the board.
pub fn moved(board: &Board, from: Cell, step: Step) -> Option<Cell> {
    let to = wrapped(board, from.plus(step));
    if board.terrain_at(to).is_cell() { Some(to) } else { None }
}

/// `cell` with the board's joined edges applied.
pub fn wrapped(board: &Board, mut cell: Cell) -> Cell {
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
