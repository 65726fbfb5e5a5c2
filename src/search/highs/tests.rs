use super::*;
use crate::kernel::control::Control;
use crate::search::solver::{MAX_LONE_FACTOR, MAX_OBJECTIVE_FACTOR, MAX_ROW_FACTOR, is_trusted};
use crate::testing::programs::{Shape, solutions};
use crate::testing::random;

fn limit(shape: Shape) -> i64 {
    match shape {
        Shape::SubsetSum | Shape::Rows => MAX_ROW_FACTOR,
        Shape::Lone => MAX_LONE_FACTOR,
        Shape::Objective => MAX_OBJECTIVE_FACTOR,
    }
}

/// For how many of `seeds` HiGHS does not claim the optimum of brute force.
fn misses(shape: Shape, size: i64, seeds: std::ops::Range<u64>) -> usize {
    let is_missed = |&seed: &u64| {
        let ilp = shape.draw(size, seed);
        let best = solutions(&ilp).map(|(_, score)| score).max();
        let mut run = Highs { worker: None }.start(Job::new(&ilp, true, 0, &Control::new()));
        run.tell(Order::Work(u64::MAX));
        loop {
            match run.hear() {
                None | Some(Event::Solution(_) | Event::Bound(_)) => {}
                Some(Event::Optimal { ones, .. }) => {
                    return best.is_none() || ilp.score(&ones) != best;
                }
                Some(Event::Infeasible { .. }) => return best.is_some(),
                Some(_) => return true,
            }
        }
    };
    seeds.filter(is_missed).count()
}

#[test]
fn highs_equals_brute_force_as_far_as_it_is_trusted() {
    for shape in Shape::ALL {
        assert!(is_trusted(&shape.draw(limit(shape), 0)), "{shape:?}");
        assert!(!is_trusted(&shape.draw(limit(shape) + 11, 0)), "{shape:?}");
        assert_eq!(misses(shape, limit(shape), random::seeds(100)), 0, "{shape:?}");
    }
}

/// Prints the table of `docs/trust.md`.
#[test]
#[ignore = "takes about a quarter of an hour"]
fn highs_is_right_well_beyond_where_it_is_trusted() {
    for shape in Shape::ALL {
        for size in [1, 10, 100, 1_000].map(|times| times * limit(shape)) {
            let misses = misses(shape, size, random::seeds(10_000));
            println!("{shape:?} with factors near {size}: {misses} wrong");
            assert!(misses == 0 || size > 10 * limit(shape));
        }
    }
}
