//! Each engine by itself against brute force.

use std::collections::BTreeSet;

use super::*;
use crate::compile::{Formulation, compile};
use crate::geometry::Tally;
use crate::testing::brute_force::valid_placements;
use crate::testing::random::{self, Family};
use crate::testing::{self, bundled};

/// Which one engine or shortcut a counter is left with.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Forced {
    Bitsets,
    Product,
    Frontier,
    Propagation(Formulation),
}

const FORCED: [Forced; 6] = [
    Forced::Bitsets,
    Forced::Product,
    Forced::Frontier,
    Forced::Propagation(Formulation::Strong),
    Forced::Propagation(Formulation::Lecture),
    Forced::Propagation(Formulation::Pairwise),
];

/// `None` if the model does not suit.
fn forced<'a>(
    way: Forced,
    geometry: &'a Geometry<'a>,
    optimum: Option<&'a Optimum>,
    control: &'a Control,
) -> Option<Counter<'a>> {
    let ilp = |formulation| Ok(compile(geometry.model, formulation, control)?.ilp);
    let counter = Counter::new(geometry, optimum, || ilp(Formulation::Strong), control).unwrap();
    match way {
        Forced::Bitsets => (counter.engine.name() != "propagation").then_some(Counter {
            problem: None,
            linked: None,
            ..counter
        }),
        Forced::Product => {
            let parts = product::independent_parts(counter.linked.clone()?, None);
            (parts.len() > 1).then_some(Counter { problem: None, ..counter })
        }
        Forced::Frontier => counter.problem.is_some().then_some(counter),
        Forced::Propagation(formulation) => {
            let (ilp, target) = (ilp(formulation).unwrap(), optimum.map(|optimum| optimum.score));
            let engine = Box::new(Propagation::new(&ilp, counter.slots, target, control).unwrap());
            Some(Counter { engine, problem: None, linked: None, ..counter })
        }
    }
}

fn counted(counter: &Counter, group: &[Map], shard: Shard, check: Check) -> BigUint {
    let mut total = Total::default();
    counter.count(group, shard, check, &mut total).unwrap();
    total.boards
}

/// One search, with no splitting to do the engine's work for it.
fn searched(counter: &Counter, orbits: Option<&Orbits>, check: Check) -> BigUint {
    let mut visit = |board: &[Slot]| check(board);
    let mut sink = sink::Sink::counting(counter.control, &mut visit);
    counter.engine.search(&Case::whole(orbits), &mut sink).unwrap();
    sink.total()
}

fn sorted(board: &[Slot]) -> Vec<Slot> {
    BTreeSet::from_iter(board).into_iter().copied().collect()
}

fn orbits_of(map: &Map, slots: usize) -> Orbits {
    let mut parts = Parts::singletons(slots);
    (0..slots as Slot).for_each(|slot| parts.join(slot, map.of(slot)));
    Orbits::new(&parts.labels())
}

fn assert_finds(counter: &Counter, group: &[Map], boards: &BTreeSet<Vec<Slot>>, context: &str) {
    let check = &|board: &[Slot]| {
        assert!(boards.contains(&sorted(board)), "{board:?} by {context}");
        Ok(())
    };
    let expected = BigUint::from(boards.len());
    assert_eq!(searched(counter, None, check), expected, "{context}");
    assert_eq!(counted(counter, group, Shard::WHOLE, check), expected, "{context}");
    let shards = (1..=2).map(|index| counted(counter, group, Shard { index, of: 2 }, check));
    assert_eq!(shards.sum::<BigUint>(), expected, "{context}");

    let mut listed = Vec::new();
    let keep = |board| {
        listed.push(board);
        ControlFlow::Continue(())
    };
    counter.list(1, |board| Ok(Some(sorted(board))), keep).unwrap();
    listed.sort();
    assert!(listed.iter().eq(boards), "{context}");

    for map in group.iter().skip(1).step_by(1 + group.len() / 3) {
        let fixed = BigUint::from(boards.iter().filter(|board| map.keeps(board)).count());
        let orbits = orbits_of(map, counter.slots);
        assert_eq!(searched(counter, Some(&orbits), check), fixed, "{context}");
        assert_eq!(counter.count_fixed(&orbits, check).unwrap(), fixed, "{context}");
    }
}

/// Tries each of `ways` on all boards and the best ones, and returns the names of the engines used.
fn agree_with_brute_force(yaml: &str, ways: &[Forced]) -> Vec<&'static str> {
    let (model, control) = (testing::model(yaml), Control::new());
    let (geometry, objective) = (Geometry::new(&model), Tally::objective(&model).unwrap());
    let group = group(&geometry, &control).unwrap().unwrap();
    let valid = valid_placements(&model).into_iter().map(|board| Optimum {
        score: objective.score(board.value()),
        board: geometry.slots_of(board.placement()).unwrap(),
    });
    let valid: Vec<Optimum> = valid.collect();
    let mut used = Vec::new();
    for optimum in [None].into_iter().chain(valid.iter().max_by_key(|b| b.score).map(Some)) {
        let wanted = valid.iter().filter(|b| optimum.is_none_or(|best| best.score == b.score));
        let boards = wanted.map(|wanted| wanted.board.clone()).collect();
        for &way in ways {
            let Some(counter) = forced(way, &geometry, optimum, &control) else { continue };
            let context = format!("{way:?}, optimal only: {}\n{yaml}", optimum.is_some());
            on_one_thread(|| assert_finds(&counter, &group, &boards, &context));
            used.push(if way == Forced::Product { "product" } else { counter.engine.name() });
        }
    }
    used
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

#[test]
fn each_engine_agrees_with_brute_force() {
    let mut used = BTreeSet::new();
    for seed in random::seeds(30) {
        let ways = [&FORCED[..3], &[FORCED[3 + seed as usize % 3]]].concat();
        for family in Family::ALL {
            used.extend(agree_with_brute_force(&random::yaml(family, seed), &ways));
        }
    }
    assert_eq!(Vec::from_iter(used), ["blockers", "cliques", "cover", "product", "propagation"]);
}

/// Boards too large for brute force, on which lines are long enough for lanes.
#[test]
fn bitsets_agree_with_propagation_on_riders_and_blockers() {
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in random::seeds(60) {
        let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
        let size = pick(&["5", "4x6", "6x3", "4"]);
        let grid = pick(&["", "", "topology: torus", "topology: cylinder", "cells: hex"]);
        let moves = pick(&["queen", "rook", "bishop", "[rook, knight]", "[bishop, king]"]);
        let options = pick(&["", "", "range: 2,", "only: not cells b2 c1,", "only: not row 2,"]);
        let count = pick(&["max: 3", "min: 4, max: 5", "count: 4", "count: 5", "count: 6"]);
        let other = pick(&["", "", ", lance: {ride: [[1, 0]], directed: true, count: 1}"]);
        let blocker = pick(&["", ", blocker: 1", ", blocker: {max: 1}", ", blocker: 2"]);
        let place = pick(&["", "", "place: {blocker: [b3]},", "place: {rider: [a1]},"]);
        let yaml = format!(
            "board: {{size: {size}, {place} {grid}}}\n\
             pieces: {{rider: {{like: {moves}, {options} {count}}}{other}{blocker}}}"
        );
        let (model, control) = (testing::model(&yaml), Control::new());
        let geometry = Geometry::new(&model);
        let group = group(&geometry, &control).unwrap().unwrap();
        let check = &|board: &[Slot]| {
            let placement = geometry.placement(board.iter().copied());
            assert!(crate::check::check(&model, &placement).is_ok(), "{yaml}");
            Ok(())
        };
        let [bitsets, plain] = [Forced::Bitsets, Forced::Propagation(Formulation::Strong)]
            .map(|way| forced(way, &geometry, None, &control).unwrap());
        let expected = searched(&plain, None, check);
        assert_eq!(searched(&bitsets, None, check), expected, "{yaml}");
        assert_eq!(counted(&bitsets, &group, Shard::WHOLE, check), expected, "{yaml}");
    }
}

#[test]
fn closed_forms_pass_128_bits() {
    let model = testing::model("board: 12\npieces: [rook]\nnon_attacking: none");
    let (geometry, control) = (Geometry::new(&model), Control::new());
    let counter = forced(Forced::Bitsets, &geometry, None, &control).unwrap();
    assert_eq!(counted(&counter, &[], Shard::WHOLE, &|_| Ok(())), BigUint::from(1_u8) << 144);
}

#[test]
fn a_rejected_sample_ends_the_count_with_its_fault() {
    let model = bundled("n-plus-k-queens", &[("n", 8)]);
    let (geometry, control) = (Geometry::new(&model), Control::new());
    let counter = forced(Forced::Bitsets, &geometry, None, &control).unwrap();
    let reject = &|_: &[Slot]| Err(crate::error::Error::Fault("rejected".into()));
    let ending = counter.count(&[], Shard::WHOLE, reject, &mut Total::default());
    assert_eq!(ending.unwrap_err().to_string(), "internal fault: rejected");
}
