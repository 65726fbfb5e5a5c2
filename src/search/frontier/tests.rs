use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::engines::counting::Counter;
use crate::engines::counting::Optimum;
use crate::kernel::check::{Verified, check};
use crate::kernel::control::Control;
use crate::kernel::model::{Model, Placement};
use crate::problem::Span;
use crate::problem::geometry::Slot;
use crate::problem::instance::{Instance, Orbits};
use crate::problem::partition::Partition;
use crate::search::count::Check;
use crate::testing::engine;
use crate::testing::lowered;
use crate::testing::random;
use crate::testing::with_only;
use crate::testing::{brute_force, bundled, model};

fn count(
    instance: &Instance,
    target: Option<i64>,
    orbits: Option<&Orbits>,
    check: Check,
) -> crate::Result<BigUint> {
    let options = with_only(engine("frontier"));
    let optimum = target.map(|score| Optimum { score, board: Vec::new() });
    let counter = Counter::new(instance, optimum.as_ref(), String::new(), &options)?;
    let singletons = Orbits::new(&Partition::singletons(instance.geometry.slot_count()).labels());
    counter.count_fixed(orbits.unwrap_or(&singletons), check)
}

/// The count, with each sample checked to be one of the boards that were asked for.
fn checked_count(instance: &Instance, target: Option<i64>, orbits: Option<&Orbits>) -> BigUint {
    let samples = AtomicUsize::new(0);
    let sample = |slots: &[Slot]| {
        let board = instance.geometry.placement(slots.iter().copied());
        let score = instance.problem().score(&board).unwrap();
        assert!(target.is_none_or(|target| target == score));
        samples.fetch_add(1, Ordering::Relaxed);
        Ok(())
    };
    let total = count(instance, target, orbits, &sample).unwrap();
    assert_eq!(samples.into_inner() > 0, total > BigUint::ZERO);
    total
}

fn instance(model: &Model) -> Instance {
    Instance::new(lowered(model), &Control::new()).unwrap()
}

fn count_of(model: &Model, target: Option<i64>) -> String {
    checked_count(&instance(model), target, None).to_string()
}

#[test]
fn counts_and_optima_match_brute_force() {
    let mut reached = 0;
    let mut with_cover = 0;
    let mut with_rows = 0;
    let mut with_types = 0;
    let mut with_orbits = 0;
    for (family, seed) in random::draws(120) {
        let yaml = random::yaml(family, seed);
        let model = model(&yaml);
        let instance = instance(&model);
        let control = Control::new();
        let geometry = &instance.geometry;
        let effort = &mut Effort::unlimited(&control);
        let Ok(relations) = instance.relations() else { continue };
        let objective = lowered(&model).objective;
        let valid = brute_force::valid_placements(&model);
        let score = |board: &Verified| objective.score(board.value());
        let best = valid.iter().map(score).max();

        let found = optimum(relations, effort).unwrap();
        let board = found.map(|found| check(&model, &geometry.placement(found)).unwrap());
        assert_eq!(board.as_ref().map(score), best, "{yaml}");

        let mut splits = vec![None];
        if let Some(map) = instance.group(effort).unwrap().iter().skip(1).next_back() {
            let mut parts = Partition::singletons(geometry.slot_count());
            for slot in 0..geometry.slot_count() as Slot {
                parts.join(slot, map.of(slot));
            }
            splits.push(Some(Orbits::new(&parts.labels())));
            with_orbits += 1;
        }
        for too_low in valid.iter().map(score).filter(|&low| Some(low) < best).take(1) {
            let counted = count(&instance, Some(too_low), None, &|_| Ok(()));
            assert!(matches!(counted, Err(Error::Fault(_))), "{yaml}\nat {too_low}");
        }
        for orbits in &splits {
            let is_union = |board: &Placement| {
                let slots = geometry.slots_of(board).unwrap();
                let is_whole =
                    |o: &Vec<Slot>| o.iter().all(|s| slots.contains(s) == slots.contains(&o[0]));
                orbits.iter().flat_map(|orbits| &orbits.members).all(is_whole)
            };
            for target in [None, best, best.map(|best| best + 1)] {
                let scoring = valid.iter().filter(|board| target.is_none_or(|t| t == score(board)));
                let expected = scoring.filter(|board| is_union(board.placement())).count();
                let counted = checked_count(&instance, target, orbits.as_ref());
                assert_eq!(
                    counted,
                    expected.into(),
                    "{yaml}\nat {target:?} with orbits: {}",
                    orbits.is_some()
                );
            }
        }
        reached += 1;
        with_cover += usize::from(relations.has_cover());
        with_rows += usize::from(!relations.other_rows().is_empty());
        with_types += usize::from(relations.types != Span::default());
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
    let mut before = BigUint::from(1u8);
    let mut ways = BigUint::from(1u8);
    for _ in 0..300 {
        (before, ways) = (ways.clone(), before + ways);
    }
    assert_eq!(count_of(&model("board: [300, 1]\npieces: [king]"), None), ways.to_string());
}

#[test]
fn a_board_is_traced_through_a_thinned_trail() {
    // The trail is thinned from about four million links on. Kings fill every other row and column.
    let model = model("board: [15, 200]\npieces: [king]");
    let instance = instance(&model);
    let control = Control::new();
    let best = optimum(instance.relations().unwrap(), &mut Effort::unlimited(&control));
    let slots = best.unwrap().unwrap();
    let board = check(&model, &instance.geometry.placement(slots)).unwrap();
    assert_eq!(board.placement().pieces().len(), 800);
}

#[test]
fn long_riders_on_a_wide_board_are_turned_down() {
    for n in [14, 50, 1000] {
        let counted = count(&instance(&bundled("queens", &[("n", n)])), None, None, &|_| Ok(()));
        assert!(matches!(counted, Err(Error::Input(_))));
    }
}

#[test]
fn a_scout_loses_none_of_the_best_covers() {
    // OEIS A104519 and A347632 for wazirs on 8x8 and 9x9, and A103315 for knights on 7x7.
    let grid = |n: u32| {
        model(&format!(
            "board: {n}\npieces: [wazir]\nnon_attacking: none\ncover: empty\nminimize: pieces"
        ))
    };
    assert_eq!([count_of(&grid(8), Some(-16)), count_of(&grid(9), Some(-20))], ["52", "32"]);
    assert_eq!(count_of(&bundled("knight-domination", &[("n", 7)]), Some(-10)), "10");
}

/// A best board; `None` if no board is valid.
fn optimum(relations: &Relations, effort: &mut Effort) -> Attempt<Option<Vec<Slot>>> {
    let mut stages = search(relations, effort)?;
    loop {
        if let Step::Ended(best) = stages(None, effort)? {
            return Ok(best.map(|mut best| best.samples.remove(0)));
        }
    }
}
