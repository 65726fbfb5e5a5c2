//! No bound of a strip may rule out a board that is planted at any length.

use super::*;
use crate::kernel::check::check;
use crate::kernel::control::Control;
use crate::kernel::local::Transfer;
use crate::search::growing::Reading;
use crate::testing::on_one_thread;
use crate::testing::random::planted_strip::{PlantedStrip, planted_strip};
use crate::testing::random::seeds;

const SEEDS: u64 = 80;

#[test]
fn no_bound_is_below_a_planted_board_at_any_length() {
    let mut accepted = 0;
    let mut proven = 0;
    for seed in seeds(SEEDS) {
        let planted = planted_strip(seed);
        let Ok(sizes) = EverySize::new(&planted.file, &[], &["m"]) else { continue };
        hold_each_relaxation(&sizes.model, &planted);
        let strip = match strip(&planted.file, &[], "m", &on_one_thread()) {
            Err(Error::Input(_)) => continue,
            strip => strip.unwrap_or_else(|error| panic!("{error}\n{}", planted.yaml)),
        };
        hold(&strip.bound, &sizes.model, &planted);
        // What it claims to reach must be valid too, also far beyond the lengths that it has checked.
        for series in strip.series() {
            let copies = series.runs.map(|run| run.map_or(0, |run| 500 / run.period));
            let long = sizes.at(series.sides_with(copies)).unwrap();
            assert!(check(&long, &series.stretched(copies)).is_ok(), "{}", planted.yaml);
        }
        accepted += 1;
        proven += usize::from(strip.is_proven());
    }
    let drawn = seeds(SEEDS).count();
    assert!(2 * accepted >= drawn && 3 * proven >= drawn, "{accepted} accepted, {proven} proven");
    eprintln!("{drawn} strips: {accepted} accepted, {proven} proven");
}

/// A strip stops at the first relaxation that is tight enough, so the others are tried here.
fn hold_each_relaxation(model: &GrowingModel, planted: &PlantedStrip) {
    let control = Control::new();
    let rules = &model.rules;
    let all = Vec::from_iter(0..rules.totals.len());
    for (range, whole_lanes, totals) in
        [(Some(1), false, Vec::new()), (Some(3), true, all.clone()), (None, false, all)]
    {
        let band = Band {
            axis: model.axes[0],
            cuts: [None; 3],
            kept: Kept { range, whole_lanes, totals },
        };
        let plan = band.plan(rules, rules.symbols());
        let mut reading = Reading::new(Transfer::new(&plan, 200 * MILLISECOND, &control), rules);
        reading.until_it_repeats().unwrap();
        if let Some(bound) = reading.limit(&band, rules).and_then(|limit| limit.periodic()) {
            hold(&bound, model, planted);
        }
    }
}

fn hold(bound: &Periodic, model: &GrowingModel, planted: &PlantedStrip) {
    for (length, board) in &planted.boards {
        let score = model.scores.score(board.value());
        let found = bound.at(*length);
        assert!(found >= Some(score), "{found:?} < {score} at m = {length} of\n{}", planted.yaml);
    }
}
