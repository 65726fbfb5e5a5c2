//! The checker's own reading of how pieces move, one step at a time.

use crate::kernel::model::{
    Board, Cell, Piece, PieceId, Placed, Screened, Setting, Step, Topology,
};

/// Most pieces attack no more cells than this.
const USUAL_REACH: usize = 32;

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

    let mut cells = Vec::with_capacity(USUAL_REACH);
    cells.extend(piece.leaps.iter().filter_map(|&leap| moved(board, start, leap)));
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

/// The cells that `piece` would attack from the position `from` with no piece in its way, in rising order.
pub fn cells_in_reach(board: &Board, piece: &Piece, from: usize) -> Vec<usize> {
    let setting = Setting { board, pieces: std::slice::from_ref(piece), blocking: true };
    let alone = Placed::new(board.cell(from), PieceId::new(0));
    let cells = reached_cells(setting, |_| None, alone);
    let mut cells = Vec::from_iter(cells.into_iter().map(|cell| board.index(cell)));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The cells that up to `range` steps reach on an empty board, short of coming back to the `start`.
pub fn line(
    board: &Board,
    start: Cell,
    step: Step,
    range: Option<u32>,
) -> impl Iterator<Item = Cell> {
    let next = move |&(here, step): &(Cell, Step)| {
        let to = moved(board, here, step).filter(|&to| to != start)?;
        let is_turned = is_upside_down(board, here.plus(step).column.into());
        Some((to, if is_turned { step.flipped() } else { step }))
    };
    let most_steps = range.map_or(usize::MAX, |range| range as usize);
    std::iter::successors(next(&(start, step)), next).map(|(cell, _)| cell).take(most_steps)
}

/// Where one step lands, unless that is a wall or off the board.
pub fn moved(board: &Board, from: Cell, step: Step) -> Option<Cell> {
    let to = wrapped(board, from.plus(step));
    if board.terrain_at(to).is_cell() { Some(to) } else { None }
}

/// Whether the way to this `column` crosses a twisted seam an odd number of times.
fn is_upside_down(board: &Board, column: i64) -> bool {
    board.topology.is_twisted() && (column - 1).div_euclid(board.columns.into()) % 2 != 0
}

/// `cell` with the board's joined edges applied.
#[inline]
pub fn wrapped(board: &Board, mut cell: Cell) -> Cell {
    if board.topology == Topology::Plane {
        return cell;
    }
    let around = |coordinate: i32, length: i32| (coordinate - 1).rem_euclid(length) + 1;
    if is_upside_down(board, cell.column.into()) {
        cell.row = board.rows + 1 - cell.row;
    }
    cell.column = around(cell.column, board.columns);
    if board.wraps(0) {
        cell.row = around(cell.row, board.rows);
    }
    if board.wraps(2) {
        cell.layer = around(cell.layer, board.layers);
    }
    cell
}

/// The position at any row, column and layer, once the joined edges are applied.
#[inline(always)]
pub fn position_at(board: &Board, coordinates: [i64; 3]) -> Option<usize> {
    let mut near = [0; 3];
    for (axis, side) in board.sides().into_iter().enumerate() {
        near[axis] = match coordinates[axis] {
            inside if (1..=side.into()).contains(&inside) => inside as i32,
            // Two laps undo any twist.
            far if board.wraps(axis) => far.rem_euclid(2 * i64::from(side)) as i32,
            _ => return None,
        };
    }
    let [row, column, layer] = near;
    Some(board.index(wrapped(board, Cell { layer, row, column })))
}
