//! The rules about attacks: who may attack whom, cover, attack counts, and the terms.

use super::assert_verdict;
use crate::kernel::check::check;
use crate::testing::{board, model};

const ROOKS: [&str; 2] =
    ["attack: rook on a1 attacks rook on c1", "attack: rook on c1 attacks rook on a1"];

#[test]
fn one_way_attacks_are_attacks() {
    let model = "board: 2\npieces: [pawn, black_pawn, knight]";
    assert_verdict(model, ". N\nP .", &["attack: pawn on a1 attacks knight on b2"]);
    assert_verdict(model, ". P\nN .", &[]);
    assert_verdict(model, ". p\nN .", &["attack: black_pawn on b2 attacks knight on a1"]);
}

#[test]
fn walls_and_blockers_stop_riders_but_barred_cells_do_not() {
    for blocking in [true, false] {
        let model =
            |map| format!("board: {{map: '{map}'}}\npieces: [rook, blocker]\nblocking: {blocking}");
        assert_verdict(&model("..."), "R . R", &ROOKS);
        assert_verdict(&model(".x."), "R x R", &ROOKS);
        assert_verdict(&model(".#."), "R # R", &[]);
        assert_verdict(&model("..."), "R o R", &[]);
        assert_verdict(&model(".o."), "R o R", &[]);
    }
}

#[test]
fn a_blocker_parts_riders_on_one_side_of_a_ring_only() {
    let ring = "board: {size: [1, 4], topology: cylinder}\npieces: [rook, blocker]";
    assert_verdict(ring, "R o R .", &ROOKS);
    assert_verdict(ring, "R o R o", &[]);
}

#[test]
fn only_the_same_type_matters_and_others_block_unless_told_not_to() {
    let model = "board: [1, 3]\npieces: [rook, black_rook, knight]\nnon_attacking: same_type";
    assert_verdict(model, "R . R", &ROOKS);
    assert_verdict(model, "R . r", &[]);
    assert_verdict(model, "R N R", &[]);
    assert_verdict(&format!("{model}\nblocking: false"), "R N R", &ROOKS);
    assert_verdict("board: [1, 3]\npieces: [rook]\nnon_attacking: none", "R R R", &[]);
}

#[test]
fn armies_are_at_peace_behind_their_own_pieces() {
    let model = "board: [1, 4]\nnon_attacking: enemies\npieces: {rook: , knight: , black_rook: , \
                 black_knight: , blocker: , red_rook: {like: rook, army: red, letter: E}}";
    for peaceful in ["R N n r", "R o r .", "R R R R", "E E o r"] {
        assert_verdict(model, peaceful, &[]);
    }
    let exposed = "attack: rook on a1 attacks black_knight on c1";
    assert_verdict(model, "R . n r", &[exposed]);
    assert_verdict(model, "E . n .", &["attack: red_rook on a1 attacks black_knight on c1"]);
    assert_verdict(model, "E . N .", &["attack: red_rook on a1 attacks knight on c1"]);
    assert_verdict(&format!("{model}\nblocking: false"), "R N n .", &[exposed]);
}

#[test]
fn domination_covers_empty_and_barred_cells_but_not_walls() {
    let model = "board: {map: '. . x # .'}\npieces: [king]\nnon_attacking: none\ncover: empty";
    assert_verdict(model, ". K x # K", &[]);
    assert_verdict(
        model,
        "K . x # K",
        &["cover: c1 is attacked by no piece, and needs at least 1"],
    );
    assert_verdict(
        model,
        ". K x # .",
        &["cover: e1 is attacked by no piece, and needs at least 1"],
    );
}

#[test]
fn a_placed_knight_hides_a_cell_from_a_rook() {
    let model = "board: {map: '. N .'}\npieces: [rook]\nnon_attacking: none\ncover: empty";
    assert_verdict(model, "R N .", &["cover: c1 is attacked by no piece, and needs at least 1"]);
    assert_verdict(model, "R N R", &[]);
    assert_verdict(&format!("{model}\nblocking: false"), "R N .", &[]);
}

#[test]
fn independent_domination_needs_both_rules() {
    let model = "board: [1, 3]\npieces: [rook]\ncover: empty";
    assert_verdict(model, "R . .", &[]);
    assert_verdict(model, "R . R", &ROOKS);
}

#[test]
fn total_domination_covers_pieces_but_not_blockers() {
    let model = "board: {size: [1, 3], topology: torus}\npieces: [rook, blocker]\n\
                 non_attacking: none\ncover: all";
    assert_verdict(model, "R R .", &[]);
    assert_verdict(model, "o o o", &[]);
    assert_verdict(model, "R . .", &["cover: a1 is attacked by no piece, and needs at least 1"]);
}

#[test]
fn multiple_cover_counts_each_attacker_once() {
    let model = |limits| {
        format!(
            "board: {{size: [1, 4], topology: cylinder}}\npieces: [rook]\nnon_attacking: none\n\
             cover: {{cells: empty, {limits}}}"
        )
    };
    assert_verdict(&model("min: 2"), "R R . .", &[]);
    let short = ["b1", "c1", "d1"]
        .map(|c| format!("cover: {c} is attacked by 1 piece, and needs at least 2"));
    assert_verdict(&model("min: 2"), "R . . .", &short.each_ref().map(String::as_str));
    assert_verdict(&model("max: 1"), "R . . .", &[]);
    assert_verdict(
        &model("max: 1"),
        "R R R .",
        &["cover: d1 is attacked by 2 pieces, and needs exactly 1"],
    );
    assert_verdict(&model("max: 2"), "R R R .", &[]);
    let through = model("max: 2") + "\nblocking: false";
    assert_verdict(&through, "R R R .", &["cover: d1 is attacked by 3 pieces, and needs 1 to 2"]);
}

fn line_with(options: &str) -> String {
    format!("board: [1, 3]\nnon_attacking: none\npieces: {{{options}, black_knight: , blocker: }}")
}

#[test]
fn attack_counts_leave_out_blockers() {
    let model = &line_with("rook: {attacks: 2}, knight: ");
    assert_verdict(model, "N R n", &[]);
    assert_verdict(
        model,
        "N R o",
        &["attacks: rook on b1 attacks 1 piece, and must attack exactly 2"],
    );
    assert_verdict(
        model,
        "R N n",
        &["attacks: rook on a1 attacks 1 piece, and must attack exactly 2"],
    );
    assert_verdict(&format!("{model}\nblocking: false"), "R N n", &[]);
}

#[test]
fn attack_counts_may_name_a_type_or_a_side() {
    let model =
        &line_with("rook: {attacks: [{min: 1, of: enemies}, {max: 0, of: friends}]}, knight: ");
    assert_verdict(model, "n R n", &[]);
    let lonely = "attacks: rook on b1 attacks no enemy piece, and must attack at least 1";
    assert_verdict(model, "o R .", &[lonely]);
    let friendly = "attacks: rook on b1 attacks 1 friendly piece, and must attack exactly 0";
    assert_verdict(model, "n R N", &[friendly]);

    let model = &line_with("rook: {attacks: {max: 1, of: knight}}, knight: ");
    assert_verdict(model, "N R n", &[]);
    let greedy = "attacks: rook on b1 attacks 2 pieces of type knight, and must attack at most 1";
    assert_verdict(model, "N R N", &[greedy]);
}

#[test]
fn attacked_by_counts_the_other_way() {
    let model = &line_with("rook: , black_rook: , knight: {attacked_by: 2}");
    assert_verdict(model, "R N r", &[]);
    let short = "attacked_by: knight on b1 is attacked by 1 piece, and needs exactly 2";
    assert_verdict(model, "R N n", &[short]);

    let model = &line_with("rook: , black_rook: , knight: {attacked_by: {count: 1, of: enemies}}");
    assert_verdict(model, "R N r", &[]);
    let unopposed = "attacked_by: knight on b1 is attacked by no enemy piece, and needs exactly 1";
    assert_verdict(model, "R N R", &[unopposed]);
}

#[test]
fn a_piece_reached_by_two_ways_counts_once() {
    let model = "board: {size: 2, topology: torus}\nnon_attacking: none\n\
                 pieces: {queen: {attacks: 1, attacked_by: 1}}";
    assert_verdict(model, "Q Q\n. .", &[]);
    assert_verdict(model, ". Q\nQ .", &[]);
}

#[test]
fn every_term_has_its_value() {
    let text = "R . o . #\nN x . . p";
    let terms = [
        ("rook", "1"),
        ("blocker", "1"),
        ("pieces", "3"),
        ("types", "3"),
        // The rook reaches a1, b2 and c2; the knight reaches c2 as well.
        ("attacked", "3"),
        // b1, c1, d1 and d2.
        ("safe", "4"),
        ("weight", "19/2"),
        ("pawn", "0"),
        ("1 - safe/3 + 2*rook", "5/3"),
    ];
    for (term, value) in terms {
        let model = model(&format!(
            "board: {{map: \"....#\\n.x...\", weights: [[0.5, 2, 4, 8, 0], [-1, 16, 32, 64, 10]]}}\n\
             pieces: [rook, knight, pawn, black_pawn, blocker]\nnon_attacking: none\nmaximize: {term}"
        ));
        let verified = check(&model, &board(&model, text)).unwrap();
        assert_eq!(verified.value().to_string(), value, "{term}");
    }
}

#[test]
fn attacked_and_safe_count_an_areas_cells_whoever_attacks_them() {
    let model = "board: 2\npieces: [rook]\nrequire: [attacked = 1 in row 2, safe = 0 in column 2]";
    assert_verdict(model, "Rb1", &[]);
    let safe = "require: `safe = 0 in column 2` does not hold: the board has safe = 1";
    assert_verdict(model, "Ra1", &[safe]);
    let attacked = "require: `attacked = 1 in row 2` does not hold: the board has attacked = 2";
    assert_verdict(&model.replace("[rook]", "[queen]"), "Qa1", &[attacked]);
}

#[test]
fn a_rejected_board_has_its_value_and_every_violation() {
    let model = model("board: {map: '. . . #'}\npieces: {rook: 1}\nmaximize: 5*rook");
    let rejected = check(&model, &board(&model, "R . R R")).unwrap_err();
    assert_eq!(rejected.value().to_string(), "10");
    let kinds: Vec<&str> = rejected.violations.iter().map(|one| one.kind()).collect();
    assert_eq!(kinds, ["wall", "attack", "attack", "count"]);
}
