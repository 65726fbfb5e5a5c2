//! A proof is the same on many threads, in shards, and when it is stopped and resumed again and again.

use std::sync::Arc;

use super::{Part, Solution, join, solve, solve_part};
use crate::engines::options::{EngineChoice, Options};
use crate::engines::team::Solving;
use crate::kernel::model::{Model, Number, whole};
use crate::problem::effort::MILLISECOND;
use crate::run::journal::Journal;
use crate::run::ledger::Ledger;
use crate::run::schedule::run;
use crate::run::shard::Shard;
use crate::testing::{bundled, engine, model, on_one_thread};

/// Each engine that splits, alone on a model whose best boards are rare. The optima are those of
/// OEIS A085801, A075458, A250000 and A006075, of Dudeney, and of `docs/results.md` by HiGHS.
fn searches() -> Vec<(&'static str, Model, Number)> {
    let torus = || model("board: {size: 15, topology: torus}\npieces: [queen]");
    let sized = |name, n| bundled(name, &[("n", n)]);
    let cases = [
        ("packing", torus(), 13),
        ("cliques", torus(), 13),
        ("domination", sized("queen-domination", 13), 7),
        ("crossings", sized("queen-domination", 14), 8),
        ("armies", sized("peaceable-queens", 9), 12),
        ("lp", sized("knight-domination", 11), 21),
        ("safe", sized("knight-domination", 9), 14),
        ("sat", sized("peaceable-queens", 6), 5),
        ("cases", sized("mixed-torus", 6), 18),
    ];
    cases.map(|(name, model, optimum)| (name, model, whole(optimum))).into()
}

fn alone(name: &'static str) -> Options {
    Options { engine: EngineChoice::Named(name), ..on_one_thread() }
}

fn proved(solution: &Solution) -> Option<&Number> {
    solution.value().filter(|_| solution.status.is_proven())
}

#[test]
fn many_threads_prove_the_same() {
    for (name, model, optimum) in searches() {
        let options = Options { threads: 4.try_into().ok(), ..alone(name) };
        assert_eq!(proved(&solve(&model, &options).unwrap()), Some(&optimum), "{name}");
    }
}

#[test]
fn shards_prove_the_same() {
    let mut unsplit = Vec::new();
    for (name, model, optimum) in searches() {
        let part = |index| solve_part(&model, Shard { index, of: 3 }, &alone(name)).unwrap();
        let parts: Vec<Part> = (1..=3).map(part).collect();
        assert!(parts.iter().all(|part| part.complete && part.plan == parts[0].plan), "{name}");
        let joined = join(&model, &Vec::from_iter(&parts)).unwrap();
        assert_eq!((proved(&joined), joined.proved_by), (Some(&optimum), Some(engine(name).title)));
        if parts.iter().any(|part| part.solved.status.is_proven()) {
            unsplit.push(name);
        }
    }
    assert!(unsplit.len() <= 2, "{unsplit:?}");
}

#[test]
fn a_search_that_is_resumed_again_and_again_proves_the_same() {
    let bishops = model("board: 9\npieces: {bishop: {attacks: 1}}\nnon_attacking: none");
    let by_highs = solve(&bishops, &alone("highs")).unwrap().value().cloned().unwrap();
    // Clause learning keeps only the cubes that it has finished, and it splits none so soon.
    let searches = searches().into_iter().filter(|(name, ..)| *name != "sat");
    for (name, model, optimum) in searches.chain([("parts", bishops, by_highs)]) {
        let options = alone(name);
        let mut work = MILLISECOND;
        let place = Journal::resume("", &[], std::io::sink()).unwrap().checkpoint(String::new());
        let (runs, ledger) = (1..)
            .map(|runs| {
                let ledger = Arc::new(Ledger::new(&model, &options.control).unwrap());
                let solving = Solving::new(ledger.clone(), vec![engine(name)], &options);
                run(&solving, 1, work, &options.control, Some(&place)).unwrap();
                work += work / 8;
                (runs, ledger)
            })
            .find(|(_, ledger)| ledger.is_closed())
            .unwrap();
        assert!(runs > 2 && ledger.entries().bound_value == Some(optimum), "{name} in {runs} runs");
    }
}
