//! The methods for large boards, against published values and against other methods.

use fastrand::Rng;

use crate::ask::count::{Selection, count};
use crate::engines::options::{EngineChoice, Options};
use crate::kernel::model::{Number, whole};
use crate::problem::effort::MILLISECOND;
use crate::run::ledger::Entries;
use crate::testing::{engine, entries_by, model, on_one_thread, random};

const DOMINATION: &str = "non_attacking: none\ncover: empty\nminimize: pieces";
const CHESSMEN: &str = "pieces: [king, queen, rook, bishop, knight, pawn]\nmixed: true";

/// What some engines find within so many milliseconds of counted work.
fn found_by(names: &[&str], yaml: &str, work: u64) -> Entries {
    let team = names.iter().map(|name| engine(name));
    entries_by(team, &model(yaml), &on_one_thread(), work * MILLISECOND).unwrap()
}

fn value_by(name: &str, yaml: &str, work: u64) -> Option<Number> {
    found_by(&[name], yaml, work).verified().map(|board| board.value().clone())
}

fn count_by(name: &'static str, yaml: &str) -> String {
    let options = Options { engine: EngineChoice::Named(name), ..on_one_thread() };
    count(&model(yaml), Selection { all: true, ..Selection::default() }, &options)
        .unwrap()
        .placements
        .to_string()
}

fn pick(dice: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[dice.usize(..choices.len())]
}

/// The keys of a board with a few walls, barred cells or placed pieces.
fn broken_board(dice: &mut Rng, sides: std::ops::RangeInclusive<usize>, placed: &str) -> String {
    let (rows, columns) = (dice.usize(sides.clone()), dice.usize(sides));
    let mut map = vec![vec!['.'; columns]; rows];
    for _ in 0..dice.usize(..3) {
        map[dice.usize(..rows - 2)][dice.usize(..columns)] = if dice.bool() { '#' } else { 'x' };
    }
    let map = Vec::from_iter(map.iter().map(String::from_iter)).join("\\n");
    let place =
        if dice.usize(..3) == 0 { format!(", place: {{{placed}: [b2]}}") } else { String::new() };
    format!("map: \"{map}\"{place}")
}

#[test]
fn the_loss_at_the_border_gives_changs_formula() {
    // OEIS A104519.
    for (side, fewest) in [(16, 60), (18, 76)] {
        let yaml = format!("board: {side}\npieces: [wazir]\n{DOMINATION}");
        assert_eq!(
            found_by(&["border", "weighting", "stretching"], &yaml, 20_000).bound_value,
            Some(whole(fewest))
        );
    }
}

#[test]
fn the_loss_at_the_border_never_passes_the_optimum() {
    let mut tight = 0;
    for seed in random::seeds(80) {
        let dice = &mut Rng::with_seed(seed);
        let piece = pick(dice, &["wazir", "king", "knight", "pawn"]);
        let board = broken_board(dice, 4..=7, piece);
        let (others, objective) = if dice.bool() {
            ("", "pieces".into())
        } else {
            (", ferz", format!("3 * {piece} + 2 * ferz"))
        };
        let cover = pick(dice, &["empty", "all", "{cells: empty, min: 2}"]);
        let yaml = format!(
            "board: {{{board}}}\npieces: [{piece}{others}]\nnon_attacking: none\ncover: {cover}\nminimize: {objective}"
        );
        let exact = found_by(&["frontier", "lp"], &yaml, 5_000);
        let bound = found_by(&["border"], &yaml, 200).bound;
        assert!(
            exact.is_closed && bound >= exact.bound,
            "{bound} against {} for\n{yaml}",
            exact.bound
        );
        tight += usize::from(bound == exact.bound);
    }
    assert!(tight >= 3, "{tight}");
}

#[test]
fn joined_bands_settle_the_last_unit_of_mixed() {
    // The strip of nine columns has m (n + 1) / 2 - 1, by a method that shares nothing with the engines.
    let found = found_by(&["tiling", "tabu"], &format!("board: [13, 9]\n{CHESSMEN}"), 5_000);
    assert_eq!(found.bound_value, Some(whole(64)));
}

#[test]
fn joined_bands_never_pass_the_optimum() {
    let mut tight = 0;
    for seed in random::seeds(40) {
        let dice = &mut Rng::with_seed(seed);
        let placed = pick(dice, &["pawn", "king"]);
        let board = broken_board(dice, 4..=6, placed);
        let topology = pick(dice, &["plane", "plane", "cylinder", "torus"]);
        let others = pick(dice, &["knight", "rook, bishop", "black_pawn, queen"]);
        let rule = pick(
            dice,
            &[
                "mixed: true",
                "require: [king >= 2]",
                "require: [types >= 3]",
                "maximize: pieces + king",
            ],
        );
        let yaml = format!(
            "board: {{{board}, topology: {topology}}}\npieces: [pawn, king, {others}]\n{rule}"
        );
        let exact = found_by(&["frontier", "lp"], &yaml, 20_000);
        let bound = found_by(&["tiling"], &yaml, 500).bound;
        assert!(
            exact.is_closed && bound >= exact.bound,
            "{bound} against {} for\n{yaml}",
            exact.bound
        );
        tight += usize::from(bound == exact.bound);
    }
    assert!(tight >= 20, "{tight}");
}

#[test]
fn counts_of_attacks_bound_the_riders_and_a_walk_meets_that() {
    // OEIS A260113.
    let queens = |side| {
        format!("board: {side}\npieces: {{queen: {{attacks: {{max: 1}}}}}}\nnon_attacking: none")
    };
    for (side, most) in [(8, 10), (9, 12), (18, 24), (30, 40)] {
        assert_eq!(found_by(&["counts"], &queens(side), 100).bound_value, Some(whole(most)));
    }
    assert_eq!(value_by("violations", &queens(8), 500), Some(whole(10)));
    assert_eq!(
        value_by("violations", &(queens(18) + "\nsymmetric: quarter_turn"), 1_000),
        Some(whole(24))
    );
}

#[test]
fn crossing_lines_bound_a_cover_along_two_axes() {
    // Yaglom and Yaglom, Challenging Mathematical Problems.
    for (piece, side) in [("rook", 70), ("bishop", 70), ("bishop", 71)] {
        let yaml = format!("board: {side}\npieces: [{piece}]\n{DOMINATION}");
        assert_eq!(found_by(&["counts"], &yaml, 100).bound_value, Some(whole(side)));
    }
    let mut tight = 0;
    for seed in random::seeds(150) {
        let yaml = &random::cover_along_two_axes(seed);
        let exact = found_by(&["propagation", "lp"], yaml, 5_000);
        let bound = found_by(&["counts"], yaml, 100).bound;
        assert!(
            exact.is_closed && bound >= exact.bound,
            "{bound} against {} for\n{yaml}",
            exact.bound
        );
        tight += usize::from(bound == exact.bound);
    }
    assert!(tight >= 30, "{tight}");
}

#[test]
fn a_walk_puts_blockers_between_the_riders() {
    // Chatham et al. show that such boards exist for every large n. The checker has seen these.
    for (side, blockers) in [(27, 1), (39, 1), (20, 3)] {
        let queens = side + blockers;
        let yaml = format!("board: {side}\npieces: {{queen: {queens}, blocker: {blockers}}}");
        assert_eq!(value_by("violations", &yaml, 3_000), Some(whole(queens)), "{yaml}");
    }
}

#[test]
fn regular_boards_are_found_unasked() {
    // OEIS A068940, A085801 and A104519.
    assert_eq!(
        value_by("lattice", "board: [11, 11, 11]\npieces: [queen]", 5_000),
        Some(whole(121))
    );
    let torus = "board: {size: 35, topology: torus}\npieces: [queen]";
    assert_eq!(value_by("lattice", torus, 1_000), Some(whole(35)));
    let kings = format!("board: [100, 61]\npieces: [king]\n{DOMINATION}");
    assert_eq!(value_by("stretching", &kings, 1_000), Some(whole(34 * 21)));
}

#[test]
fn columns_that_differ_only_by_name_are_counted_as_one() {
    let factorial: num_bigint::BigUint = (1..=22_u32).product();
    assert_eq!(count_by("frontier", "board: 22\npieces: {rook: 22}"), factorial.to_string());
    // OEIS A002465.
    assert_eq!(count_by("frontier", "board: 8\npieces: {bishop: 8}"), "22522960");
    // The most bishops can stand in 2^n ways, as in Yaglom and Yaglom.
    let bishops = &model("board: 80\npieces: [bishop]");
    let most = count(bishops, Selection::default(), &on_one_thread()).unwrap();
    assert_eq!(most.placements, (1_u128 << 80).into());
    for seed in random::seeds(30) {
        let dice = &mut Rng::with_seed(seed);
        let piece = pick(dice, &["rook", "bishop"]);
        let board = broken_board(dice, 4..=6, piece).replace('#', "x");
        let rule = pick(
            dice,
            &["pieces <= 4", "pieces = 3", "pieces >= 2 in border", "pieces <= 1 in dark"],
        );
        let yaml = format!("board: {{{board}}}\npieces: [{piece}]\nrequire: [{rule}]");
        assert_eq!(count_by("frontier", &yaml), count_by("propagation", &yaml), "{yaml}");
    }
}

#[test]
#[cfg(feature = "system")]
fn the_searches_on_bits_go_on_past_a_thousand_slots() {
    // OEIS A047659, and A036464 by its formula.
    assert_eq!(count_by("cliques", "board: 33\npieces: {queen: 3}"), "157388960");
    for n in [46_u64, 65] {
        let pairs = n * (n - 1) * (n - 2) * (3 * n - 1) / 6;
        assert_eq!(
            count_by("cliques", &format!("board: {n}\npieces: {{queen: 2}}")),
            pairs.to_string()
        );
    }
}
