//! Each search, alone, against its plain twin.

use super::tests::solution_by;
use super::{Solution, solve};
use crate::compile::Formulation;
use crate::geometry::Geometry;
use crate::model::{Model, Number, whole};
use crate::search::contest::Contest;
use crate::search::optimise::{BOUNDS, PROOFS, REMAINDERS, SWEEPS, Search, Task, WALKS};
use crate::search::problem::Problem;
use crate::study::by_linear_search::LinearSearch;
use crate::study::ledger::Ledger;
use crate::study::{Engine, Options};
use crate::testing::random::{self, Family};
use crate::testing::{bundled, model};

const BUDGET: u64 = 2_000_000;

/// What `search` finds alone; `None` stands for the LP search.
fn by_search(model: &Model, search: Option<Search>, budget: u64) -> Solution {
    let engine = |ledger: &Ledger| {
        let geometry = Geometry::new(model);
        let contest = Contest::new(&geometry, &ledger.objective, ledger);
        let Some(search) = search else {
            return LinearSearch::new(&contest)?.map_or(Ok(()), |search| search.run(10 * budget));
        };
        let problem = Problem::new(&geometry)?;
        let task = problem.as_ref().map_or(Ok(None), |problem| Task::new(problem, &contest, 0))?;
        task.map_or(Ok(()), |task| task.attempt(&[search], budget))
    };
    solution_by(model, engine).unwrap()
}

/// Shapes that the searches are made for, with holes and placed pieces that the seed picks.
fn classic(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
    let piece = pick(&["queen", "rook", "bishop", "knight", "king"]);
    let board =
        pick(&["topology: plane", "topology: torus", "cells: hex", "cells: hex, topology: torus"]);
    let rules = match pick(&["packing", "packing", "cover", "independent cover", "armies"]) {
        "packing" => format!("pieces: [{piece}]"),
        "cover" => format!("pieces: [{piece}]\nnon_attacking: none\ncover: all\nminimize: pieces"),
        "independent cover" => format!("pieces: [{piece}]\ncover: empty\nminimize: pieces"),
        _ => format!(
            "pieces: [{piece}, black_{piece}]\nnon_attacking: enemies\nrequire: [{piece} = black_{piece}]"
        ),
    };
    let side = if rules.contains("enemies") { 4 } else { random.usize(4..=6) };
    let marks = if random.bool() { ".".to_string() } else { "....................#xo".to_string() };
    let mut row = |_| {
        (0..side)
            .map(|_| random.choice(marks.as_bytes()).map(|&mark| mark as char).unwrap())
            .collect()
    };
    let map: Vec<String> = (0..side).map(&mut row).collect();
    format!("board: {{{board}, map: \"{}\"}}\n{rules}", map.join("\\n"))
}

/// Tries each search alone on `model`, and names those that reach its optimum by a board or a bound.
pub fn exact_searches(model: &Model, optimum: Option<&Number>, yaml: &str) -> Vec<&'static str> {
    let searches = [BOUNDS, WALKS, SWEEPS, PROOFS].concat();
    let mut exact = Vec::new();
    for search in searches.into_iter().map(Some).chain([None]) {
        let name = search.map_or("LP search", |search| search.name);
        let found = by_search(model, search, BUDGET);
        let is_sound = match optimum {
            None => found.board.is_none(),
            Some(best) if found.status.is_proven() => found.value() == Some(best),
            Some(best) => {
                found.bound.iter().all(|bound| !model.objective.sense.prefers(best, bound))
            }
        };
        assert!(is_sound, "{name} gives {found:?} on\n{yaml}");
        if optimum.is_some() && [found.value(), found.bound.as_ref()].contains(&optimum) {
            exact.push(name);
        }
    }
    exact
}

#[test]
fn no_search_contradicts_the_pairwise_ilp() {
    let twin = Options {
        engine: Engine::Highs,
        formulation: Formulation::Pairwise,
        ..Options::default().for_part()
    };
    let drawn = Family::ALL
        .into_iter()
        .flat_map(|family| random::seeds(40).map(move |seed| random::yaml_sized(family, seed, 12)));
    let torus = |n| format!("board: {{size: {n}, cells: hex, topology: torus}}\npieces: [rook]");
    let mut exact = Vec::new();
    for yaml in drawn.chain(random::seeds(100).map(classic)).chain((2..=6).map(torus)) {
        let model = model(&yaml);
        exact.extend(exact_searches(&model, solve(&model, &twin).unwrap().value(), &yaml));
    }
    let searches = [BOUNDS, WALKS, SWEEPS, PROOFS].concat();
    for name in searches.iter().map(|search| search.name).chain(["LP search"]) {
        assert!(
            exact.iter().filter(|&&other| other == name).count() >= 2,
            "{name} was hardly tried"
        );
    }
}

#[test]
fn remainders_rule_out_n_queens_on_just_the_tori_that_polya_does() {
    for n in 4..=16 {
        let model = model(&format!("board: {{size: {n}, topology: torus}}\npieces: [queen]"));
        let ruled_out = by_search(&model, Some(REMAINDERS[0]), BUDGET).bound.is_some();
        assert_eq!(ruled_out, n % 2 == 0 || n % 3 == 0, "n = {n}");
    }
}

#[test]
fn the_domination_search_finds_rare_optima_with_no_help() {
    let search = PROOFS.iter().copied().find(|search| search.name == "domination search");
    // OEIS A075458. Up to symmetry, one board of 5 queens dominates 11x11.
    for (n, fewest) in [(6, 3), (7, 4), (11, 5)] {
        let model = bundled("queen-domination", &[("n", n)]);
        assert_eq!(by_search(&model, search, u64::MAX).bound, Some(whole(fewest)));
    }
}
