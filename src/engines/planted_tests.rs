//! No engine's bound may rule out a planted board. Each works alone, so none hides behind a faster one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ENGINES;
use crate::engines::options::{EngineChoice, Options};
use crate::engines::team::{Gives, Listing, Solving};
use crate::problem::effort::MILLISECOND;
use crate::run::ledger::Ledger;
use crate::run::schedule::run;
use crate::testing::on_one_thread;
use crate::testing::random::planted::{MODELS, Planted};

const WORK: u64 = 20 * MILLISECOND;

/// The tightest bound that the engine posts. With a `head_start` it is told of a board just short of the
/// planted one. It then prunes all that it can, and must not end its search with nothing found.
fn bound_by(listing: &'static Listing, planted: &Planted, head_start: bool) -> i64 {
    let options = Options { engine: EngineChoice::Named(listing.name), ..on_one_thread() };
    let ledger = Arc::new(Ledger::new(&planted.model, &options.control).unwrap());
    if head_start {
        ledger.pretend_best_score(planted.score() - 1);
    }
    let solving = Solving::new(ledger.clone(), vec![listing], &options);
    let ending = run(&solving, 1, WORK, &options.control, None);
    ending.unwrap_or_else(|error| panic!("{}: {error}\n{planted}", listing.name));
    ledger.bound()
}

#[test]
fn no_bound_is_below_the_planted_board() {
    let mut tight = BTreeMap::<&str, usize>::new();
    for (number, planted) in MODELS.iter().enumerate() {
        for listing in ENGINES {
            if !matches!(listing.gives, Gives::Bounds | Gives::BoardsAndBounds) {
                continue;
            }
            let bound = bound_by(listing, planted, number % 2 == 0);
            let score = planted.score();
            assert!(
                bound >= score,
                "{} has the bound {bound} < {score} for\n{planted}",
                listing.name
            );
            *tight.entry(listing.name).or_default() += usize::from(bound == score);
        }
    }
    // Those that suit only special shapes get them in `tests.rs` and `reach_tests.rs`.
    tight
        .retain(|name, _| !["remainders", "armies", "crossings", "lines", "border"].contains(name));
    assert!(tight.values().all(|&count| count > 0), "some bound is never tight: {tight:?}");
}
