use super::trust::{MAX_LONE_FACTOR, MAX_OBJECTIVE_FACTOR, MAX_ROW_FACTOR};
use super::*;
use crate::testing::programs::{Shape, solutions};
use crate::testing::random;

const HIGHS: Highs = Highs { threads: 1, seed: 0, presolve: true, most_nodes: None, worker: None };

struct Deaf;

impl Listener for Deaf {
    fn solution(&mut self, _: &[Variable]) -> Result<()> {
        Ok(())
    }

    fn pending_bound(&mut self, _: i64) {}

    fn best_score(&self) -> i64 {
        i64::MIN
    }
}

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
        let claim = HIGHS.solve(&ilp, &Control::new(), &mut Deaf).unwrap();
        !matches!(claim, Claim::Settled { optimum, .. } if optimum == best)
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

/// What [`follow`] makes of a run that has sent `events`.
fn claim_of(events: Vec<Event>) -> Claim {
    let ((reached, _), (sender, receiver)) = (mpsc::channel(), mpsc::channel());
    events.into_iter().for_each(|event| sender.send(event).unwrap());
    let link = Link { reached, events: receiver, process: None };
    follow(&link, &Shape::SubsetSum.draw(100, 0), &Control::new(), &mut Deaf).unwrap()
}

#[test]
fn the_bounds_of_a_run_that_fails_are_dropped() {
    let mut runs = vec![
        vec![Event::Bound(9), Event::Stopped],
        vec![Event::Bound(5), Event::Failed("an error".into())],
    ];
    let claim = HIGHS.with_second_try(|_| Ok(claim_of(runs.pop().unwrap())));
    assert_eq!(claim.unwrap(), Claim::Ended { bound: Some(9) });
}

#[test]
fn an_optimum_that_breaks_a_row_or_has_another_value_is_a_failure() {
    for ones in [(0..9).collect(), vec![]] {
        let claim = claim_of(vec![Event::Optimal { ones, objective: 7.0, nodes: 1 }]);
        assert!(matches!(claim, Claim::Failed(_)), "{claim:?}");
    }
}

#[test]
fn a_run_that_has_passed_a_false_solution_has_not_ended_well() {
    let claim = claim_of(vec![Event::Solution((0..9).collect()), Event::Bound(5), Event::Stopped]);
    assert!(matches!(claim, Claim::Failed(_)), "{claim:?}");
}
