//! No bound of a strip may rule out a board that is planted at any length.

use super::*;
use crate::kernel::check::check;
use crate::kernel::control::Control;
use crate::testing::on_one_thread;
use crate::testing::random::planted_strip::{PlantedStrip, planted_strip};
use crate::testing::random::seeds;

const SEEDS: u64 = 150;

#[test]
fn no_bound_is_below_a_planted_board_at_any_length() {
    let mut accepted = 0;
    let mut proven = 0;
    for seed in seeds(SEEDS) {
        let planted = planted_strip(seed);
        let Ok(lengths) = Lengths::new(&planted.file, &[], "m") else { continue };
        hold_each_relaxation(&lengths, &planted);
        let strip = match strip(&planted.file, &[], "m", &on_one_thread()) {
            Err(Error::Input(_)) => continue,
            strip => strip.unwrap_or_else(|error| panic!("{error}\n{}", planted.yaml)),
        };
        hold(&strip.bound, 1, &lengths, &planted);
        // What it claims to reach must be valid too, also far beyond the lengths that it has checked.
        for (_, series) in &strip.series {
            let copies = 500 / series.period;
            let long = lengths.at(series.length + copies * series.period).unwrap();
            assert!(
                check(&long, &series.stretched(strip.axis, copies)).is_ok(),
                "{}",
                planted.yaml
            );
        }
        accepted += 1;
        proven += usize::from(strip.is_proven());
    }
    let drawn = seeds(SEEDS).count();
    assert!(2 * accepted >= drawn && 3 * proven >= drawn, "{accepted} accepted, {proven} proven");
    eprintln!("{drawn} strips: {accepted} accepted, {proven} proven");
}

/// A strip stops at the first relaxation that is tight enough, so the others are tried here.
fn hold_each_relaxation(lengths: &Lengths, planted: &PlantedStrip) {
    let control = Control::new();
    for relaxation in Relaxation::ladder(&lengths.strip) {
        let (relaxed, stretch) = relaxation.apply(&lengths.strip).unwrap();
        let effort = &mut Effort::new(200 * MILLISECOND, &control);
        if let Ok(bound) = bound::optima(&relaxed, stretch, effort) {
            hold(&bound, 2, lengths, planted);
        }
    }
}

/// Holds `bound` against the planted boards of at least the `first` length.
fn hold(bound: &Periodic, first: usize, lengths: &Lengths, planted: &PlantedStrip) {
    for (length, board) in planted.boards.iter().filter(|(length, _)| *length >= first) {
        let score = lengths.strip.scores.score(board.value());
        let found = bound.at(*length);
        assert!(found >= Some(score), "{found:?} < {score} at m = {length} of\n{}", planted.yaml);
    }
}
