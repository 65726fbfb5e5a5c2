//! A tabu search for pieces that do not conflict: it adds the option that gains most, throws out
//! what conflicts with it, and bars those for a while.

use fastrand::Rng;

use super::{Effort, Task};
use crate::error::Result;
use crate::search::cpu::with_best_instructions;

/// Marks a gain as not on offer.
const BARRED: i64 = i64::MIN / 2;
/// The longest bar, in moves.
const LONGEST_BAR: usize = 16;
/// One move in this many is made at random.
const MOVES_PER_KICK: usize = 200;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    if task.problem.has_cover || !task.scores.iter().any(|&score| score > 0) {
        return Ok(());
    }
    let conflicts = task.conflicts(effort)?;
    let mut walk = Walk {
        scores: &task.scores,
        conflicts,
        gains: task.scores.iter().map(|&score| if score > 0 { score } else { BARRED }).collect(),
        is_chosen: vec![false; task.open.len()],
        score: 0,
        freed_at: Default::default(),
        random: Rng::with_seed(task.seed ^ effort.left()),
    };
    for moves in 0.. {
        let option = walk.next_option(moves);
        // A board is worth checking only once it has stopped growing.
        if walk.score > task.to_beat() && option.is_none_or(|option| walk.gains[option] <= 0) {
            effort.spend(task.open.len() + 200)?;
            task.offer((0..task.open.len()).filter(|&option| walk.is_chosen[option]))?;
        }
        effort.spend(
            100 + task.open.len() / 2 + option.map_or(0, |option| 3 * conflicts[option].len()),
        )?;
        option.into_iter().for_each(|option| walk.add(option, moves));
    }
    Ok(())
}

struct Walk<'a> {
    scores: &'a [i64],
    conflicts: &'a [Vec<u32>],
    /// What adding each option would gain, plus [`BARRED`] while it is chosen or barred.
    gains: Vec<i64>,
    is_chosen: Vec<bool>,
    score: i64,
    /// The options whose bar ends at each of the coming moves, as a ring.
    freed_at: [Vec<usize>; LONGEST_BAR],
    random: Rng,
}

impl Walk<'_> {
    fn next_option(&mut self, moves: usize) -> Option<usize> {
        self.freed_at[moves % LONGEST_BAR]
            .drain(..)
            .for_each(|option| self.gains[option] -= BARRED);
        let gains = &self.gains;
        let best = with_best_instructions(
            #[inline(always)]
            || gains.iter().fold(BARRED, |best, &gain| best.max(gain)),
        );
        let is_kick = best <= 0 && self.random.usize(..MOVES_PER_KICK) == 0;
        let least = if is_kick { BARRED / 2 } else { best.max(BARRED / 2) };
        let start = self.random.usize(..gains.len());
        (start..gains.len()).chain(0..start).find(|&option| gains[option] >= least)
    }

    fn add(&mut self, option: usize, moves: usize) {
        for &other in &self.conflicts[option] {
            if self.is_chosen[other as usize] {
                self.set(other as usize, false);
                self.freed_at[(moves + self.random.usize(2..LONGEST_BAR)) % LONGEST_BAR]
                    .push(other as usize);
            }
        }
        self.set(option, true);
        self.gains[option] += BARRED;
    }

    fn set(&mut self, option: usize, is_chosen: bool) {
        let change = if is_chosen { self.scores[option] } else { -self.scores[option] };
        self.is_chosen[option] = is_chosen;
        self.score += change;
        self.conflicts[option].iter().for_each(|&other| self.gains[other as usize] -= change);
    }
}
