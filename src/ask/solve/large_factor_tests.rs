//! Models whose factors are too large and too close for HiGHS, against plain arithmetic.

use fastrand::Rng;

use super::cross_check::cross_check;
use super::solve;
use super::tests::by_highs;
use crate::ask::count::{Selection, count};
use crate::ask::relaxation::Lp;
use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::model::{Model, Number, whole};
use crate::problem::compile::{Formulation, compile};
use crate::testing::lowered;
use crate::testing::{brute_force, model, random};

/// Both engines prove `optimum`.
#[track_caller]
fn assert_optimum(yaml: &str, optimum: Option<Number>) -> Model {
    let model = model(yaml);
    for options in [by_highs(Formulation::Strong), Options::default()] {
        let solution = solve(&model, &options).unwrap_or_else(|error| panic!("{error}\n{yaml}"));
        assert!(solution.status.is_proven(), "{:?} on\n{yaml}", options.engine);
        assert_eq!((solution.value(), &solution.bound), (optimum.as_ref(), &optimum), "{yaml}");
    }
    model
}

fn subset_sum(weights: &[Vec<i64>], limit: i64) -> String {
    format!(
        "board: {{size: {}, weights: {weights:?}}}\npieces: [rook]\nnon_attacking: none\n\
         require: [weight <= {limit}]\nmaximize: weight",
        weights.len()
    )
}

#[test]
fn subset_sums_equal_brute_force() {
    for (seed, size) in random::seeds(100).flat_map(|seed| [(seed, 10_000), (seed, 100_000)]) {
        let mut dice = Rng::with_seed(seed);
        let weights = [(); 3].map(|()| (0..3).map(|_| size - dice.i64(0..=10)).collect::<Vec<_>>());
        let sums = weights.concat().iter().fold(vec![0], |sums, weight| {
            sums.iter().flat_map(|sum| [*sum, sum + weight]).collect()
        });
        let limit = sums[dice.usize(1..sums.len())] + dice.i64(-2..=2);
        let best = sums.into_iter().filter(|&sum| sum <= limit).max();
        assert_optimum(&subset_sum(&weights, limit), best.map(whole));
    }
}

#[test]
fn weights_that_differ_in_the_last_digit_are_told_apart() {
    for seed in random::seeds(30) {
        let mut dice = Rng::with_seed(seed);
        let base = [99_990, 10_000_000, 999_999_999_990_i64][dice.usize(..3)];
        let rules = match seed % 5 {
            0 => "maximize: weight".into(),
            1 => "minimize: weight\ncover: empty".into(),
            2 => format!("require: [weight <= {}]", 3 * base + 3),
            3 => format!("require: [weight = {}]\nmaximize: safe", 2 * base + 6),
            _ => format!(
                "require: [weight >= {} in each row]\nnon_attacking: none\nminimize: weight",
                base + 3
            ),
        };
        let weights = [(); 3].map(|()| [(); 4].map(|()| base + dice.i64(0..4)));
        let yaml =
            format!("board: {{size: [3, 4], weights: {weights:?}}}\npieces: [king]\n{rules}");
        assert_optimum(&yaml, brute_force::optimum(&model(&yaml)));
    }
}

#[test]
fn a_subset_sum_that_highs_gets_wrong_is_right_on_a_board_that_no_other_search_takes() {
    let nine = [[9999, 9995, 9996], [10000, 9995, 9997], [9993, 9994, 9999]];
    assert_optimum(&subset_sum(&nine.map(Vec::from), 19_994), Some(whole(9999 + 9995)));

    let mut weights = vec![vec![0; 40]; 40];
    for (row, three) in weights[20..].iter_mut().zip(nine) {
        row[5..8].copy_from_slice(&three);
    }
    let lines = "[pieces <= 20 in each row, pieces <= 20 in each column, weight";
    assert_optimum(&subset_sum(&weights, 19_994).replace("[weight", lines), Some(whole(19_994)));

    // Any three pass the limit, which the LP fills with two and a half.
    let weight = |cell: i64| 10_000 - cell % 11;
    let weights: Vec<Vec<i64>> = (0..40).map(|row| (row..row + 40).map(weight).collect()).collect();
    assert_optimum(&subset_sum(&weights, 25_000), Some(whole(2 * 10_000)));
}

#[test]
fn near_equal_costs_that_highs_gets_wrong_are_solved_counted_and_cross_checked() {
    let digits = ["00212", "21013", "32320", "02323", "31111"];
    let weights = digits.map(|row| row.bytes().map(|digit| format!("1.000000{}", digit as char)));
    let yaml = format!(
        "board: {{size: 5, weights: {:?}}}\npieces: [queen]\nnon_attacking: none\n\
         cover: empty\nminimize: weight",
        weights.map(Vec::from_iter)
    );
    // No two queens cover 5x5, and of the triples that do, six have a single 1 among their digits.
    let optimum = whole(30_000_001) / whole(10_000_000);
    let model = assert_optimum(&yaml, Some(optimum));
    let options = by_highs(Formulation::Strong);
    let solution = solve(&model, &options).unwrap();
    assert_eq!((solution.status, solution.proved_by), (Status::Optimal, Some("safe search")));
    assert!(cross_check(&solution, &options).unwrap().engine().is_some());
    assert_eq!(count(&model, Selection::default(), &options).unwrap().placements, 6_u8.into());
}

#[test]
fn the_lp_bound_fills_a_limit_with_fractions_of_pieces() {
    let bound = |rule: &str| {
        let weights = "[[10000000, 10000001, 10000003]]";
        let rules = format!("pieces: [rook]\nnon_attacking: none\nrequire: [{rule}]");
        let model = model(&format!("board: {{size: 1x3, weights: {weights}}}\n{rules}"));
        let options = Options::default();
        let compiled = compile(lowered(&model), Formulation::Strong, &options.control).unwrap();
        Lp::of(&compiled, &options).unwrap().bound().cloned()
    };
    assert_eq!(bound("weight <= 5000000"), Some(whole(1) / whole(2)));
    assert_eq!(bound("weight >= 30000004"), Some(whole(3)));
    assert_eq!(bound("weight >= 25000000, pieces <= 2"), None);
}
