use super::*;
use crate::control::Control;
use crate::model::{Number, whole};
use crate::study::Engine;
use crate::study::ledger::NOTHING;
use crate::study::solve::solve;
use crate::testing::random::{self, Family};
use crate::testing::{brute_force, bundled, model};

/// The best tiling's bound as a score, and the ledger that holds it.
fn tiled(model: &Model) -> (Option<i64>, Ledger<'_>) {
    let ledger = Ledger::new(model, &Control::new()).unwrap();
    let options = Options { threads: 1.try_into().ok(), ..Options::default() };
    let bound = tighten(&ledger, &options, usize::MAX).unwrap().map(|tiling| tiling.bound);
    assert!(bound.is_none_or(|bound| bound == ledger.bound()));
    (bound, ledger)
}

/// Whether tilings prove `value` before their work is spent, once a board of that value is known.
fn proves(model: &Model, value: i64) -> bool {
    let goal = Control::new();
    let reached = goal.clone();
    let control = goal.with_progress(move |news| {
        if matches!(news, crate::Progress::Bounds { bound, .. } if *bound == Some(value as f64)) {
            reached.cancel();
        }
    });
    let ledger = Ledger::new(model, &control).unwrap();
    let options = Options { threads: 1.try_into().ok(), ..Options::default() };
    let tiling = tighten(&ledger, &options, usize::MAX).unwrap();
    tiling.is_some_and(|tiling| ledger.objective.value(tiling.bound) == whole(value))
}

/// Compares each model's bound with its optimum; gives how many had a bound, and how many a tight one.
fn compare(
    files: impl Iterator<Item = String>,
    optimum: fn(&Model) -> Option<Number>,
) -> [usize; 2] {
    let (mut bounded, mut tight) = (0, 0);
    for yaml in files {
        let model = model(&yaml);
        let (Some(bound), ledger) = tiled(&model) else { continue };
        let best = optimum(&model).map_or(NOTHING, |value| ledger.objective.score(&value));
        assert!(bound >= best, "the bound {bound} is below the score {best} of\n{yaml}");
        bounded += 1;
        tight += usize::from(bound == best);
    }
    [bounded, tight]
}

fn small_files() -> impl Iterator<Item = String> {
    Family::ALL.into_iter().flat_map(|f| random::seeds(100).map(move |s| random::yaml(f, s)))
}

#[test]
fn no_bound_is_beyond_brute_force() {
    let [bounded, tight] = compare(small_files(), brute_force::optimum);
    assert!(bounded >= 100 && tight >= 50, "{bounded} bounded, {tight} tight");
}

#[test]
fn no_bound_is_beyond_highs() {
    let families = [Family::Placement, Family::Domination, Family::Symmetric].into_iter();
    let files = families.flat_map(|f| random::seeds(30).map(move |s| random::yaml_sized(f, s, 24)));
    let [bounded, tight] = compare(files, |model| {
        let options =
            Options { engine: Engine::Highs, threads: 1.try_into().ok(), ..Options::default() };
        solve(model, &options).unwrap().value().cloned()
    });
    assert!(bounded >= 20 && tight >= 10, "{bounded} bounded, {tight} tight");
}

#[test]
fn no_prices_give_a_bound_beyond_brute_force() {
    // On boards this small, bands side by side would mostly leave the overlapping ones nothing to add.
    let (mut bounded, mut tight) = (0, 0);
    for yaml in small_files() {
        let model = model(&yaml);
        let ledger = Ledger::new(&model, &Control::new()).unwrap();
        let Some(local) = local_model(&ledger) else { continue };
        let mut search = Search::new(&ledger, [0, 1_000_000]);
        search.run(&local).unwrap();
        let Some(Tiling { bound, description }) = search.best else { continue };
        let best =
            brute_force::optimum(&model).map_or(NOTHING, |value| ledger.objective.score(&value));
        assert!(
            bound >= best && description.contains("overlapping"),
            "{bound} for {best} in\n{yaml}"
        );
        bounded += 1;
        tight += usize::from(bound == best);
    }
    assert!(bounded >= 30 && tight >= 15, "{bounded} bounded, {tight} tight");
}

#[test]
fn bands_meet_the_published_constructions() {
    // Chatham's Propositions 1 and 5, and Barlow's pattern; kings on every second or third line.
    for (name, n, value) in [
        ("mixed", 9, 45),
        ("mixed", 12, 78),
        ("mixed", 13, 91),
        ("mixed", 14, 105),
        ("mixed", 100, 5050),
        ("mixed-two-pawns", 9, 56),
        ("mixed-two-pawns", 12, 96),
        ("kings", 101, 51 * 51),
        ("king-domination", 40, 14 * 14),
    ] {
        assert!(proves(&bundled(name, &[("n", n)]), value), "{name} at n = {n}");
    }
}

#[test]
fn bands_at_every_shift_bound_a_torus() {
    // Two rows of an odd n hold (n - 1) / 2 kings, and that many pairs of rows hold each row twice.
    assert!(proves(&model("board: {size: 11, topology: torus}\npieces: [king]"), 11 * 5 / 2));
}

#[test]
fn long_riders_alone_get_no_tiling() {
    assert_eq!(tiled(&bundled("queens", &[])).0, None);
}
