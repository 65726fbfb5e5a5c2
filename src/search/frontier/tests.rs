use std::collections::BTreeSet;

use super::*;
use crate::check::{Verified, check};
use crate::geometry::{Geometry, Span, Tally, symmetries};
use crate::model::{Model, Placement};
use crate::testing::random::{self, Family};
use crate::testing::{brute_force, bundled, model};

/// The count, with each sample checked to be one of the boards that were asked for.
fn checked_count(problem: &Problem, target: Option<i64>, orbits: Option<&[Vec<Slot>]>) -> BigUint {
    let model = problem.geometry.model;
    let mut samples = 0;
    let mut sample = |slots: &[Slot]| {
        let board = check(model, &problem.geometry.placement(slots.iter().copied())).unwrap();
        let score = Tally::objective(model)?.score(board.value());
        assert!(target.is_none_or(|target| target == score));
        samples += 1;
        Ok(())
    };
    let total = count(problem, target, orbits, &Control::new(), &mut sample).unwrap().unwrap();
    assert_eq!(samples > 0, total > BigUint::ZERO);
    total
}

fn count_of(model: &Model, target: Option<i64>) -> String {
    let geometry = Geometry::new(model);
    checked_count(&Problem::new(&geometry).unwrap().unwrap(), target, None).to_string()
}

/// The cycles of a permutation of the slots.
fn orbits_of(images: &[Slot]) -> Vec<Vec<Slot>> {
    let orbit = |first: Slot| {
        let next = |&slot: &Slot| Some(images[slot as usize]).filter(|&next| next != first);
        std::iter::successors(Some(first), next).collect::<BTreeSet<Slot>>().into_iter().collect()
    };
    (0..images.len() as Slot).map(orbit).collect::<BTreeSet<Vec<Slot>>>().into_iter().collect()
}

#[test]
fn counts_and_optima_match_brute_force() {
    let (mut reached, mut with_cover, mut with_rows, mut with_types, mut with_orbits) =
        (0, 0, 0, 0, 0);
    for (family, seed) in
        Family::ALL.into_iter().flat_map(|f| random::seeds(120).map(move |s| (f, s)))
    {
        let yaml = random::yaml(family, seed);
        let model = model(&yaml);
        let geometry = Geometry::new(&model);
        let Some(problem) = Problem::new(&geometry).unwrap() else { continue };
        let objective = Tally::objective(&model).unwrap();
        let valid = brute_force::valid_placements(&model);
        let score = |board: &Verified| objective.score(board.value());
        let best = valid.iter().map(score).max();

        let found = optimum(&problem, usize::MAX, &Control::new()).unwrap().unwrap();
        assert_eq!(found.as_ref().map(|found| found.0), best, "{yaml}");
        let board = found.map(|(_, slots)| check(&model, &geometry.placement(slots)).unwrap());
        assert_eq!(board.as_ref().map(score), best, "{yaml}");

        let mut splits = vec![None];
        if let Some(symmetry) = symmetries(&geometry, usize::MAX, &Control::new())
            .unwrap()
            .unwrap()
            .into_iter()
            .skip(1)
            .last()
        {
            splits.push(Some(orbits_of(&symmetry.slot_images(&geometry))));
            with_orbits += 1;
        }
        for too_low in valid.iter().map(score).filter(|&low| Some(low) < best).take(1) {
            let counted = count(&problem, Some(too_low), None, &Control::new(), &mut |_| Ok(()));
            assert!(matches!(counted, Err(Error::Fault(_))), "{yaml}\nat {too_low}");
        }
        for orbits in &splits {
            let is_union = |board: &Placement| {
                let slots = geometry.slots_of(board).unwrap();
                let is_whole =
                    |o: &Vec<Slot>| o.iter().all(|s| slots.contains(s) == slots.contains(&o[0]));
                orbits.iter().flatten().all(is_whole)
            };
            for target in [None, best, best.map(|best| best + 1)] {
                let scoring = valid.iter().filter(|board| target.is_none_or(|t| t == score(board)));
                let expected = scoring.filter(|board| is_union(board.placement())).count();
                let counted = checked_count(&problem, target, orbits.as_deref());
                assert_eq!(counted, expected.into(), "{yaml}\nat {target:?} with {orbits:?}");
            }
        }
        reached += 1;
        with_cover += usize::from(problem.has_cover);
        with_rows += usize::from(!problem.rows.is_empty());
        with_types += usize::from(problem.types != Span::default());
    }
    let met = [reached / 10, with_cover, with_rows, with_types, with_orbits];
    assert!(met.iter().all(|&models| models >= 10), "{met:?}");
}

#[test]
fn counts_match_the_literature() {
    // The first is OEIS A018807; the sources of the others are in tests/data/published.yaml.
    assert_eq!(count_of(&bundled("kings", &[("n", 12)]), Some(36)), "5109144543");
    assert_eq!(count_of(&bundled("kings", &[]), Some(16)), "281571");
    assert_eq!(count_of(&bundled("knights", &[]), Some(32)), "2");
    assert_eq!(count_of(&bundled("knight-domination", &[]), Some(-12)), "2");
    assert_eq!(count_of(&bundled("king-domination", &[]), Some(-9)), "3600");
}

#[test]
fn rooks_are_counted_by_the_columns_that_they_take() {
    // n rooks stand in n! ways. A state that has left a row empty is dropped.
    let model = bundled("rooks", &[("n", 12)]);
    assert_eq!(count_of(&model, Some(12)), (1..=12).product::<u64>().to_string());
}

#[test]
fn a_count_may_pass_128_bits() {
    // Kings on one line of n cells stand in F(n + 2) ways.
    let (mut before, mut ways) = (BigUint::from(1u8), BigUint::from(1u8));
    for _ in 0..300 {
        (before, ways) = (ways.clone(), before + ways);
    }
    assert_eq!(count_of(&model("board: [300, 1]\npieces: [king]"), None), ways.to_string());
}

#[test]
fn a_board_is_traced_through_a_thinned_trail() {
    // The trail is thinned from about four million links on. Kings fill every other row and column.
    let model = model("board: [15, 200]\npieces: [king]");
    let geometry = Geometry::new(&model);
    let problem = Problem::new(&geometry).unwrap().unwrap();
    let (score, slots) = optimum(&problem, usize::MAX, &Control::new()).unwrap().unwrap().unwrap();
    let board = check(&model, &geometry.placement(slots)).unwrap();
    assert_eq!((score, board.placement().pieces().len()), (800, 800));
}

#[test]
fn long_riders_on_a_wide_board_are_turned_down() {
    for n in [14, 50, 1000] {
        let model = bundled("queens", &[("n", n)]);
        let geometry = Geometry::new(&model);
        let problem = Problem::new(&geometry).unwrap().unwrap();
        assert_eq!(count(&problem, Some(n), None, &Control::new(), &mut |_| Ok(())).unwrap(), None);
    }
}
