//! Rules on the board as a whole: its symmetry, a minimal cover, clues, blocks and terms with areas.

use super::assert_verdict;
use crate::kernel::check::check;
use crate::kernel::model::whole;
use crate::testing::{board, model};

#[test]
fn each_map_takes_a_piece_to_its_image() {
    let hexagon = "{size: 3, cells: hex, shape: hexagon}";
    let cases = [
        ("4", "half_turn", "b1 c4"),
        ("4", "quarter_turn", "b1 a3 c4 d2"),
        ("4", "left_right", "b1 c1"),
        ("4", "up_down", "b1 b4"),
        ("4", "diagonal", "b1 a2"),
        ("4", "antidiagonal", "b1 d3"),
        (hexagon, "sixth_turn", "b1 a2 b4 d5 e4 d2"),
        (hexagon, "third_turn", "b1 b4 e4"),
        ("{size: 4, cells: hex, shape: triangle}", "third_turn", "a1 d1 d4"),
        ("{size: [2, 6], topology: cylinder}", "{shift: [0, 2]}", "b1 d1 f1"),
        ("{size: 5, topology: torus}", "{shift: [1, 2]}", "a1 c2 e3 b4 d5"),
    ];
    for (grid, map, orbit) in cases {
        let model = model(&format!(
            "board: {grid}\npieces: [rook, king]\nnon_attacking: none\nsymmetric: {map}"
        ));
        let kinds = |first: &str| {
            let cells = orbit.split(' ').skip(1).map(|cell| format!(" R{cell}"));
            let rejected =
                check(&model, &board(&model, &cells.fold(first.to_owned(), |all, one| all + &one)))
                    .err();
            rejected.map(|rejected| rejected.violations()[0].kind())
        };
        assert_eq!(kinds(&format!("R{}", &orbit[..2])), None, "{map}");
        assert_eq!(kinds(&format!("K{}", &orbit[..2])), Some("symmetric"), "{map}");
        assert_eq!(kinds(""), Some("symmetric"), "{map}");
    }
    let both = "board: 3\npieces: [king]\nsymmetric: [half_turn, left_right]";
    let lone = |from, to| {
        format!("symmetric: `left_right` takes king on {from} to {to}, where there is no king")
    };
    assert_verdict(both, "Ka1 Kc3", &[&lone("a1", "c1"), &lone("c3", "a3")]);
}

#[test]
fn a_minimal_cover_has_no_piece_to_spare() {
    let minimal = |board: &str, pieces: &str, cells: &str| {
        format!(
            "board: {board}\npieces: [{pieces}]\nnon_attacking: none\ncover: {{cells: {cells}, minimal: true}}"
        )
    };
    let kings = minimal("[1, 4]", "king, blocker", "empty");
    assert_verdict(&kings, ". K K .", &[]);
    assert_verdict(
        &kings,
        "K K K .",
        &[
            "minimal: the cover still holds without king on a1",
            "minimal: the cover still holds without king on b1",
        ],
    );
    assert_verdict(&kings, "o K . o", &[]);
    assert_verdict(&minimal("[1, 3]", "king", "all"), "K K .", &[]);
    assert_verdict(&minimal("{map: 'K . .'}", "king", "empty"), "K K .", &[]);
    // The rook behind takes over what the one in front has covered.
    let rooks = minimal("[1, 3]", "rook", "empty");
    assert_verdict(
        &rooks,
        "R R .",
        &[
            "minimal: the cover still holds without rook on a1",
            "minimal: the cover still holds without rook on b1",
        ],
    );
    // The middle grasshopper attacks nothing, but the others need it to hop over.
    assert_verdict(&minimal("[1, 3]", "grasshopper", "empty"), "G G .", &[]);
}

#[test]
fn a_clue_counts_the_pieces_beside_it() {
    let model = "board: {map: ['. . .', '. 2 .', '. . .']}\npieces: [rook, blocker]";
    assert_verdict(model, "Rb1 Rb3 oa2", &[]);
    let broken = |count| {
        format!(
            "clue: `pieces = 2 in the cells beside b2` does not hold: the board has pieces = {count}"
        )
    };
    assert_verdict(model, "Rb1 Ra3", &[&broken(1)]);
    assert_verdict(model, "Rb1 Rb3 Ra2", &[&broken(3)]);
}

#[test]
fn every_block_is_judged_and_none_wraps() {
    let model = "board: {size: [2, 4], topology: torus}\npieces: [rook]\nnon_attacking: none\n\
                 require: [rook <= 1 in each block 2x2]";
    assert_verdict(model, "Ra1 Rd2", &[]);
    let broken =
        "require: `rook <= 1 in the block from b1 to c2` does not hold: the board has rook = 2";
    assert_verdict(model, "Rb1 Rc2", &[broken]);
}

#[test]
fn a_term_counts_within_its_own_area() {
    let model = "board: 4\npieces: [queen]\nrequire: ['(queen in dark) = (queen in light)']";
    assert_verdict(model, "Qa1 Qb3", &[]);
    let broken = "require: `(queen in dark) = (queen in light)` does not hold: the board has \
                  (queen in dark) = 2, (queen in light) = 0";
    assert_verdict(model, "Qa1 Qd2", &[broken]);
}

#[test]
fn each_objective_has_its_value() {
    let model =
        model("board: 3\npieces: [rook, king]\nobjectives: [maximize: pieces, minimize: rook]");
    let board = check(&model, &board(&model, "Ra1 Kc3")).unwrap();
    assert_eq!((board.value(), board.values()), (&whole(2), &[whole(2), whole(1)][..]));
}
