//! What one piece attacks on each kind of board. `*` marks the attacked cells.

use crate::kernel::check::attacked_cells;
use crate::testing::{board, model};

/// `picture` has `*` on exactly the cells that its pieces attack; blockers are not judged.
#[track_caller]
pub fn assert_attacks(board_key: &str, piece: &str, picture: &str) {
    let model = model(&format!("board: {board_key}\npieces: {{{piece}, blocker: }}"));
    let placement = board(&model, &picture.replace('*', "."));
    let marked = board(&model, &picture.replace('*', "o"));
    let marked = marked.pieces().iter().map(|placed| placed.cell);
    let expected: Vec<_> = marked.filter(|&cell| placement.at(cell).is_none()).collect();
    let mut attacked = attacked_cells(&model, &placement);
    attacked.retain(|&cell| placement.at(cell).is_none_or(|id| !model.piece(id).blocker));
    assert_eq!(attacked, expected, "{board_key}, {piece}\n{picture}");
}

#[test]
fn a_cylinder_joins_columns_and_a_torus_rows_too() {
    assert_attacks("{size: [3, 4], topology: cylinder}", "king: ", "....\n**.*\nK*.*");
    assert_attacks("{size: [3, 4], topology: torus}", "king: ", "**.*\n**.*\nK*.*");
    assert_attacks("{size: [3, 5], topology: cylinder}", "bishop: ", "..**.\n.*..*\nB....");
}

#[test]
fn a_rider_goes_round_until_it_is_home() {
    assert_attacks("{size: [2, 3], topology: torus}", "bishop: ", "***\nB**");
    assert_attacks("{size: [2, 4], topology: torus}", "bishop: ", ".*.*\nB.*.");
    assert_attacks("{size: 1, topology: torus}", "amazon: ", "A");
}

#[test]
fn range_and_direction_limit_a_ride() {
    assert_attacks("[1, 6]", "rook: {range: 2}", "*R**..");
    let lance = "lance: {ride: [[0, 1]], directed: true, range: 3, letter: L}";
    assert_attacks("{size: [1, 6], topology: cylinder}", lance, "**..L*");
}

#[test]
fn a_long_ride_is_stopped_only_where_it_lands() {
    let rider = "hopper: {ride: [[0, 2]], letter: D}";
    assert_attacks("{map: '.#.....'}", rider, "D#*o*.*");
    assert_attacks("[1, 7]", rider, "D.*.o..");
    assert_attacks("{map: '....#..'}", rider, "D.*.#..");
    assert_attacks("{map: '.#.#.'}", "jumper: {leap: [[0, 2]], letter: J}", "J#*#.");
}

#[test]
fn hexagons_have_their_own_moves() {
    let hexagon = "{size: 3, cells: hex, shape: hexagon}";
    assert_attacks(hexagon, "rook: ", "  * . *\n . * * .\n* * R * *\n . * * .\n  * . *");
    assert_attacks(hexagon, "bishop: ", "  . * .\n * . . *\n. . B . .\n * . . *\n  . * .");
    assert_attacks(hexagon, "knight: ", "  . . .\n * * . .\n. . . * .\n . . . *\n  N . .");
}

#[test]
fn cubes_have_face_and_space_diagonals() {
    assert_attacks("[2, 2, 2]", "rook: ", "*.\nR*\n\n..\n*.");
    assert_attacks("[2, 2, 2]", "bishop: ", ".*\nB.\n\n*.\n.*");
    assert_attacks("[2, 2, 2]", "queen: ", "**\nQ*\n\n**\n**");
    assert_attacks("[2, 2, 2]", "pawn: ", ".*\nP.\n\n*.\n..");
    assert_attacks("{size: [1, 1, 4], topology: torus}", "king: ", "K\n\n*\n\n.\n\n*");
    assert_attacks("{size: [1, 1, 4], topology: cylinder}", "king: ", "K\n\n*\n\n.\n\n.");
}
