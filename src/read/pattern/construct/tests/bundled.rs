//! Every bundled pattern holds at exactly the sizes stated here, which are those of its source
//! wherever the file does not say that it goes further.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_integer::Integer;

use super::*;

const MIXED: &str = "pieces: [king, queen, rook, bishop, knight, pawn]\nmixed: true";
const TWO_PAWNS: &str = "pieces: [rook, knight, white_pawn, black_pawn]\nmixed: true";
const DOMINATING: &str = "cover: empty\nminimize: pieces";

/// The sizes (m, n) at which a pattern holds on a plane, a cylinder and a torus.
type Sizes = [fn(i64, i64) -> bool; 3];

const NEVER: fn(i64, i64) -> bool = |_, _| false;
const ALWAYS: fn(i64, i64) -> bool = |_, _| true;

/// Patterns for rectangles of squares, each with its model's rules.
fn for_rectangles() -> Vec<(&'static str, String, Sizes)> {
    let flat = |sizes: fn(i64, i64) -> bool| [sizes, NEVER, NEVER];
    let even: Sizes = [ALWAYS, |_, n| n % 2 == 0, |m, n| m % 2 == 0 && n % 2 == 0];
    let only = |piece: &str| format!("pieces: [{piece}]");
    let dominating = |piece: &str| format!("pieces: [{piece}]\n{DOMINATING}\nnon_attacking: none");
    let prop_1: Sizes = [|m, n| m != 3 && m * n > 1, |m, n| m != 3 && n % 2 == 0, NEVER];
    let props_5_to_7: Sizes =
        [|m, n| m > 2 || m == 2 && n > 1, |m, n| m % 3 == 2 && n % 2 == 0, NEVER];
    let narrow: Sizes = [
        NEVER,
        |m, n| n == 1 && m >= 3 || m == 3 && (n == 2 || n == 4),
        |m, n| match (m, n) {
            (1, side) | (side, 1) => side >= 4,
            (2, _) | (3, ..=5) | (4, 4) | (5, 3 | 5) => true,
            _ => n == 2 && (m % 2 == 0 || m <= 7),
        },
    ];
    vec![
        ("pawn-rows", MIXED.into(), prop_1),
        (
            "mixed-cylinder-rows",
            MIXED.into(),
            [NEVER, |m, n| n >= 3 && (n % 2 == 1 || m == 3), NEVER],
        ),
        ("mixed-torus-lines", MIXED.into(), [NEVER, NEVER, |m, n| m.min(n) >= 3 && m * n > 9]),
        ("mixed-torus-half", MIXED.into(), [NEVER, NEVER, |m, n| m % 6 == 0 && n % 2 == 0]),
        ("mixed-wrapped-narrow", MIXED.into(), narrow),
        ("mixed-three-by-three", MIXED.into(), flat(|m, n| m == 3 && (n == 2 || n == 3))),
        ("mixed-three-rows", MIXED.into(), flat(|m, n| m == 3 && n >= 2)),
        ("mixed-two-columns", MIXED.into(), flat(|m, n| n == 2 && (m == 4 || m >= 6))),
        ("mixed-three-columns", MIXED.into(), flat(|m, n| n == 3 && m >= 2)),
        ("barlow", only("pawn, black_pawn"), [ALWAYS, ALWAYS, |m, _| m % 3 == 0]),
        ("barlow-improved", TWO_PAWNS.into(), props_5_to_7),
        ("pawns-odd-rows", only("pawn"), [ALWAYS, ALWAYS, |m, _| m % 2 == 0]),
        ("pawns-odd-columns", only("pawn"), [ALWAYS, even[1], even[1]]),
        ("rooks-diagonal", format!("pieces: [rook]\n{DOMINATING}"), [ALWAYS; 3]),
        ("kings-odd-cells", only("king"), even),
        ("kings-block-centres", dominating("king"), [ALWAYS; 3]),
        ("knights-one-colour", only("knight"), even),
        ("knights-two-rows", only("knight"), flat(|m, n| m == 2 || n == 2)),
        ("knights-dominating-8", dominating("knight"), flat(|m, n| (m, n) == (8, 8))),
        ("queens-dominating-8", dominating("queen"), flat(|m, n| (m, n) == (8, 8))),
    ]
}

type OneSize = (&'static str, String, fn(i64) -> bool);

/// Patterns for boards of n by n, each with its model.
fn for_one_size() -> Vec<OneSize> {
    let with = |pieces: &str| format!("board: n\npieces: {pieces}");
    let dominating = |pieces: &str| format!("{}\n{DOMINATING}", with(pieces));
    let hex = |piece: &str, topology: &str| {
        format!("board: {{size: n, cells: hex, topology: {topology}}}\npieces: [{piece}]")
    };
    let odd = |n: i64| n >= 3 && n % 2 == 1;
    let rhombus = |n: i64| n.gcd(&30) == 1 || (n + 1).gcd(&30) == 1 || n == 9;
    let repaired = |n: i64| {
        let without_formula = [3, 5, 9, 25, 35, 55, 65, 85, 115, 145];
        n % 2 == 1 && n.gcd(&15) > 1 && !without_formula.contains(&n)
    };
    vec![
        ("queens-staircase", with("[queen]"), |n| n >= 4),
        ("bishops-edges", with("[bishop]"), |n| n >= 2),
        ("bishops-middle-row", dominating("[bishop]"), |_| true),
        ("hex-rooks-antidiagonal", hex("rook", "plane"), |_| true),
        ("hex-rooks-antidiagonal", hex("rook", "torus"), |_| true),
        ("hex-queens-linear", hex("queen", "plane"), rhombus),
        ("hex-queens-linear", hex("queen", "torus"), |n| n.gcd(&30) == 1),
        ("hex-queens-shifted", hex("queen", "plane"), repaired),
        ("bishops-blocker-near-corner", with("{bishop: 2*n - 1, blocker: 1}"), |n| n >= 3),
        ("bishops-blocker-in-centre", with("{bishop: 2*n, blocker: 1}"), odd),
        ("bishops-dominating-on-blocker", dominating("{bishop: n - 1, blocker: 1}"), odd),
        ("rooks-walled-in", dominating("{rook: 9, blocker: 16}"), |n| n == 5),
    ]
}

/// The patterns with a test of their own below.
const OTHERS: [&str; 5] = [
    "queens-separated",
    "rooks-separated",
    "rooks-dominating-block",
    "rooks-dominating-any-blocker",
    "bishops-dominating-any-blocker",
];

/// A bundled pattern, and a model file with the params m, n, k and j.
struct Trial(&'static Pattern, ModelFile);

impl Trial {
    fn new(name: &str, rules: &str) -> Trial {
        let text = format!("params: {{m: 1, n: 1, k: 1, j: 1}}\n{rules}");
        let pattern =
            pattern::bundled().unwrap().iter().find(|pattern| pattern.name == name).unwrap();
        Trial(pattern, ModelFile::parse("model", &text).unwrap())
    }

    /// The construction, if the pattern fits. It must then hold.
    fn at(&self, params: &[(&str, i64)]) -> Option<Drawn> {
        match outcome(&self.1.model(params).unwrap(), self.0) {
            Built::Nothing(_) => None,
            Built::Valid(found) if found.keeps_claim() => Some(found),
            failure => panic!("{} fails at {params:?}: {failure:?}", self.0.name),
        }
    }

    fn value_at(&self, params: &[(&str, i64)]) -> Option<Number> {
        self.at(params).map(|found| found.board.value().clone())
    }
}

fn check_rectangles(largest: i64) {
    for (name, rules, sizes) in for_rectangles() {
        for (topology, holds) in ["plane", "cylinder", "torus"].into_iter().zip(sizes) {
            let board = format!("board: {{size: [m, n], topology: {topology}}}");
            let trial = Trial::new(name, &format!("{board}\n{rules}"));
            for (m, n) in (1..=largest).flat_map(|m| (1..=largest).map(move |n| (m, n))) {
                let found = trial.at(&[("m", m), ("n", n)]);
                assert_eq!(found.is_some(), holds(m, n), "{name} on the {topology} of {m}x{n}");
            }
        }
    }
}

fn check_one_size(largest: i64) {
    for (name, rules, holds) in for_one_size() {
        let trial = Trial::new(name, &rules);
        for n in 1..=largest {
            assert_eq!(trial.at(&[("n", n)]).is_some(), holds(n), "{name} at {n}");
        }
    }
}

fn check_many_blockers(largest: i64) {
    let separated = Trial::new("rooks-separated", "board: n\npieces: [rook, blocker: k]");
    let rules = format!("board: n\npieces: [rook, blocker: k * k]\n{DOMINATING}");
    let block = Trial::new("rooks-dominating-block", &rules);
    for (n, k) in (1..=largest).flat_map(|n| (1..=n + 1).map(move |k| (n, k))) {
        let params = [("n", n), ("k", k)];
        assert_eq!(separated.value_at(&params), (n >= k + 2).then(|| whole(n + k)), "{params:?}");
        assert_eq!(block.value_at(&params), (n >= k).then(|| whole(n - k)), "{params:?}");
    }
}

/// With the blocker on one cell in every `stride`.
fn check_blocker_cells(sizes: RangeInclusive<i64>, stride: usize) {
    let trial = |name: &str, piece: &str| {
        let board = "board: {size: n, place: {blocker: [[k, j]]}}";
        Trial::new(name, &format!("{board}\npieces: [{piece}]\n{DOMINATING}"))
    };
    let rooks = trial("rooks-dominating-any-blocker", "rook");
    let bishops = trial("bishops-dominating-any-blocker", "bishop");
    for n in sizes {
        let cells = (1..=n).flat_map(|row| (1..=n).map(move |column| (row, column)));
        for (row, column) in cells.step_by(stride) {
            let params = [("n", n), ("k", row), ("j", column)];
            assert_eq!(rooks.value_at(&params), Some(whole(n - 1)), "{params:?}");
            let most = n + if 2 * row == n + 1 && row == column { 1 } else { 2 };
            assert!(bishops.value_at(&params).unwrap() <= whole(most), "{params:?}");
        }
    }
}

#[test]
fn each_pattern_is_tested_and_has_a_title() {
    let tested = for_rectangles().into_iter().map(|entry| entry.0);
    let tested = tested.chain(for_one_size().into_iter().map(|entry| entry.0)).chain(OTHERS);
    let titled = pattern::bundled().unwrap().iter().filter(|pattern| pattern.title.is_some());
    assert_eq!(titled.map(|p| p.name.as_str()).collect::<BTreeSet<_>>(), tested.collect());
}

#[test]
fn patterns_hold_on_small_boards() {
    check_rectangles(16);
    check_one_size(60);
    check_many_blockers(20);
    check_blocker_cells(4..=11, 1);
}

#[test]
#[ignore = "slow"]
fn patterns_hold_at_all_sizes_up_to_60() {
    check_rectangles(60);
    check_one_size(210);
    check_many_blockers(60);
    check_blocker_cells(4..=25, 1);
    check_blocker_cells(26..=60, 13);
}

#[test]
fn separated_queens_cover_60_sizes_from_the_threshold() {
    let trial = Trial::new("queens-separated", "board: n\npieces: {queen: n + k, blocker: k}");
    let mut cases = BTreeSet::new();
    for k in 1..=5 {
        for n in (1 + (87 + k).max(25 * k)..).take(60) {
            let found = trial.at(&[("n", n), ("k", k)]).unwrap_or_else(|| panic!("{n} + {k}"));
            assert_eq!(found.board.value(), &whole(n + k));
            cases.extend(found.case);
        }
    }
    assert_eq!(cases.len(), 7);
}

#[test]
fn separated_queens_hold_wherever_they_are_stated_below_the_threshold() {
    let trial = Trial::new("queens-separated", "board: n\npieces: {queen: n + k, blocker: k}");
    for (size, k) in (1..=100).flat_map(|size| (1..=12).map(move |k| (size, k))) {
        let n: i64 = size - k;
        let is_stated = match n % 6 {
            0 => n >= 30 && 8 * k < n,
            4 => n >= 22 && 8 * k < n,
            1 | 5 => n >= 23 && 8 * k < n - 1,
            2 => n >= 56 && 10 * k <= n,
            _ => n >= 87 && 24 * k <= n,
        };
        assert_eq!(trial.at(&[("n", size), ("k", k)]).is_some(), is_stated, "{size} + {k}");
    }
}
