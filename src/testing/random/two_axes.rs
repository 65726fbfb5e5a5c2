//! Covers by types that all ride along the same two axes, which the families seldom draw.

use fastrand::Rng;

/// A small model file.
pub fn cover_along_two_axes(seed: u64) -> String {
    let mut dice = Rng::with_seed(seed);
    let (rows, columns) = (dice.usize(3..=5), dice.usize(3..=5));
    let mut map = vec![vec!['.'; columns]; rows];
    // The lowest row stays whole, so that a piece can be placed there.
    for _ in 0..dice.usize(..4) {
        map[dice.usize(..rows - 1)][dice.usize(..columns)] = if dice.bool() { '#' } else { 'x' };
    }
    let map = Vec::from_iter(map.iter().map(String::from_iter)).join("\\n");

    let mut pick = |choices: &[&'static str]| choices[dice.usize(..choices.len())];
    let piece = pick(&["rook", "bishop"]);
    let place = pick(&["[]", "[]", "[b1]"]);
    let topology = pick(&["plane", "plane", "cylinder", "torus", "mobius"]);
    let options = pick(&["{}", "{}", "{range: 2}"]);
    let blockers = pick(&["", "", ", blocker: {max: 2}"]);
    let non_attacking = pick(&["none", "none", "all"]);
    let cover = pick(&["empty", "empty", "all", "{cells: empty, min: 2}"]);
    format!(
        "board: {{map: \"{map}\", topology: {topology}, place: {{{piece}: {place}}}}}\n\
         pieces: {{{piece}: {options}{blockers}}}\n\
         non_attacking: {non_attacking}\ncover: {cover}\nminimize: pieces"
    )
}
