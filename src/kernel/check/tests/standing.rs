//! Where pieces may stand, and how many.

use super::assert_verdict;

#[test]
fn a_piece_needs_a_free_cell_of_its_own() {
    let kings = "board: {map: '. # x .'}\npieces: [king, rook]";
    assert_verdict(kings, "Ka1 Kd1", &[]);
    assert_verdict(kings, "Kb1", &["wall: king on b1 stands on a wall"]);
    assert_verdict(kings, "Kc1", &["barred: king on c1 stands on a barred cell"]);
    assert_verdict(kings, "Ke1", &["off_board: king on e1 is off the board"]);
    assert_verdict(kings, "K[0, 1]", &["off_board: king on [0, 1] is off the board"]);
    assert_verdict(kings, "K[1, 1, 2]", &["off_board: king on [1, 1, 2] is off the board"]);
    assert_verdict(kings, "Ka1 Ra1", &["shared_cell: king and rook share a1"]);
    assert_verdict(kings, "Ka1 Ka1", &["shared_cell: king and king share a1"]);
}

#[test]
fn a_shape_ends_the_board_and_wrapping_does_not_extend_it() {
    let triangle = "board: {size: 3, shape: triangle}\npieces: [king]";
    assert_verdict(triangle, "Kb2", &[]);
    assert_verdict(triangle, "Ka2", &["off_board: king on a2 is off the board"]);
    let torus = "board: {size: 3, topology: torus}\npieces: [king]";
    assert_verdict(torus, "Kd1", &["off_board: king on d1 is off the board"]);
}

#[test]
fn a_type_keeps_to_its_area() {
    let rooks = "board: 3\npieces: {rook: {only: border}}";
    assert_verdict(rooks, "Rb1", &[]);
    assert_verdict(rooks, "Rb2", &["only: rook on b2 may stand only in border"]);
}

#[test]
fn placed_pieces_stay_and_an_unlisted_type_does_not_grow() {
    let model = "board: {map: 'N . .'}\npieces: [king]";
    assert_verdict(model, "N . K", &[]);
    assert_verdict(model, ". . K", &["missing: the placed knight on a1 is missing"]);
    assert_verdict(model, "K . .", &["missing: the placed knight on a1 is missing"]);
    let added = "added: knight on c1 may not be added, since `pieces` does not list its type";
    assert_verdict(model, "N . N", &[added]);
    assert_verdict("board: {map: 'N . .'}\npieces: [knight]", "N . N", &[]);
}

#[test]
fn counts_hold_and_take_in_placed_pieces() {
    let two = "board: {map: 'N . .'}\npieces: {knight: 2}";
    assert_verdict(two, "N . N", &[]);
    assert_verdict(two, "N . .", &["count: `knight = 2` does not hold: the board has knight = 1"]);
    assert_verdict(two, "N N N", &["count: `knight = 2` does not hold: the board has knight = 3"]);
}

#[test]
fn a_blocker_does_not_make_a_board_mixed() {
    let mixed = "board: [1, 3]\npieces: [knight, bishop, blocker]\nmixed: true";
    assert_verdict(mixed, "N B .", &[]);
    assert_verdict(mixed, "N o N", &["mixed: `types >= 2` does not hold: the board has types = 1"]);
}

#[test]
fn each_relation_holds_up_to_its_edge() {
    let cases = [
        ("<", [true, false, false]),
        ("<=", [true, true, false]),
        ("=", [false, true, false]),
        (">=", [false, true, true]),
        (">", [false, false, true]),
    ];
    for (relation, holds) in cases {
        // In floating point, 0.1 * 3 is more than 0.3.
        let rule = format!("0.1*knight {relation} 0.3");
        let model = format!("board: [1, 4]\npieces: [knight]\nrequire: [{rule}]");
        for ((board, count), holds) in ["NN..", "NNN.", "NNNN"].into_iter().zip(2..).zip(holds) {
            let broken = format!("require: `{rule}` does not hold: the board has knight = {count}");
            assert_verdict(&model, board, &[broken.as_str()][..usize::from(!holds)]);
        }
    }
}

#[test]
fn a_constraint_counts_within_its_area() {
    let model = "board: 2\npieces: [knight]\nrequire: [pieces = 1 in each row]";
    assert_verdict(model, "N .\nN .", &[]);
    let broken = [
        "require: `pieces = 1 in row 1` does not hold: the board has pieces = 0",
        "require: `pieces = 1 in row 2` does not hold: the board has pieces = 2",
    ];
    assert_verdict(model, "N N\n. .", &broken);
}
