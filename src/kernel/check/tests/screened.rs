//! Hops, shots and lame leaps, whose attacks depend on what stands in their way.

use super::assert_verdict;
use super::moves::assert_attacks;

#[test]
fn a_hop_attacks_just_the_cell_behind_the_first_piece() {
    assert_attacks("[1, 7]", "grasshopper: ", "..G.o*.");
    assert_attacks("4", "grasshopper: ", "*..*\no.o.\n....\nG..o");
    assert_attacks("{size: [1, 5], topology: cylinder}", "grasshopper: ", "G.*o*");
    assert_attacks("[1, 7]", "grasshopper: {range: 2}", "*oG.o..");
}

#[test]
fn a_shot_attacks_from_behind_the_first_piece_up_to_the_next() {
    assert_attacks("[1, 8]", "cannon: ", "T.o**o..");
    assert_attacks("3", "cannon: ", "*..\noo.\nT..");
    assert_attacks("{size: [1, 5], topology: cylinder}", "cannon: ", "T*o**");
}

#[test]
fn a_lame_leap_is_stopped_along_its_longer_side_or_its_diagonal() {
    assert_attacks("3", "horse: ", ".*.\n..*\nM..");
    assert_attacks("3", "horse: ", "...\no.*\nM..");
    assert_attacks("3", "horse: ", ".*.\n.o*\nM..");
    let elephant = "elephant: {leap: [[2, 2]], lame: true}";
    assert_attacks("3", elephant, "..*\no..\nEo.");
    assert_attacks("3", elephant, "...\n.o.\nE..");
    assert_attacks("2", "king: {lame: true}", "**\nK*");
}

#[test]
fn a_wall_stops_them_all_and_is_no_screen() {
    assert_attacks("{map: '. # . . .'}", "grasshopper: ", "G#.o.");
    assert_attacks("{map: '. . # .'}", "grasshopper: ", "Go#.");
    assert_attacks("{map: '. . . # .'}", "cannon: ", "To*#.");
    assert_attacks("{map: ['. . .', '# . .', '. . .']}", "horse: ", "...\n#.*\nM..");
}

#[test]
fn one_more_piece_makes_an_attack_or_lifts_one() {
    let line = "board: [1, 5]\npieces: [grasshopper, cannon, blocker]\nblocking: false";
    assert_verdict(line, "G . . T .", &[]);
    assert_verdict(
        line,
        "G . o T .",
        &[
            "attack: grasshopper on a1 attacks cannon on d1",
            "attack: cannon on d1 attacks grasshopper on a1",
        ],
    );
    assert_verdict(line, "G o . T .", &["attack: cannon on d1 attacks grasshopper on a1"]);
    assert_verdict(line, "G o o T .", &[]);

    let horses = "board: [2, 3]\npieces: [horse, blocker]";
    assert_verdict(horses, ". . M\nM o .", &["attack: horse on c2 attacks horse on a1"]);
    assert_verdict(horses, ". o M\nM o .", &[]);
}
