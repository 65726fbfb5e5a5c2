//! A tabu search for pieces that do not conflict: it adds the slot that gains most, throws out
//! what conflicts with it, and bars those for a while.

use fastrand::Rng;

use crate::engines::team::{Gives, Listing, Task};
use crate::problem::effort::{Effort, require};
use crate::problem::geometry::Slot;
use crate::run::schedule::{Started, resuming};
use crate::search::cpu::with_best_instructions;

pub const LISTING: Listing = Listing {
    name: "tabu",
    title: "packing walk",
    suits: "fixed conflicts, with no cover",
    gives: Gives::Boards,
    start,
    weight: |task| {
        if task.instance.relations().is_ok_and(|own| own.rows.len() > 1) { 0.03 } else { 0.25 }
    },
    ..Listing::PLAIN
};

/// Marks a gain as not on offer.
const BARRED: i64 = i64::MIN / 2;
/// The longest bar, in moves.
const LONGEST_BAR: usize = 16;
/// One move in this many is made at random.
const MOVES_PER_KICK: usize = 200;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations_with_orbits()?;
    require(!relations.has_cover(), "the model has `cover`")?;
    let relations = task.instance.folded_relations(effort)?;
    let scores = &relations.scores;
    let slots = relations.scores.len();
    let gaining = || relations.open().map(|slot| slot as usize).filter(|&slot| scores[slot] > 0);
    require(gaining().next().is_some(), "no piece adds to the value")?;
    let mut walk = Tabu {
        scores,
        conflicts: relations.conflicts(effort)?,
        gains: vec![BARRED; slots],
        is_chosen: vec![false; slots],
        score: relations.placed_score(),
        freed_at: Default::default(),
        random: Rng::with_seed(task.options.seed),
    };
    for slot in gaining() {
        walk.gains[slot] = scores[slot];
    }
    let mut moves = 0;
    resuming(move |effort| {
        loop {
            let slot = walk.next_slot(moves);
            // A board is worth checking only once it has stopped growing.
            if walk.score > task.to_beat() && slot.is_none_or(|slot| walk.gains[slot] <= 0) {
                effort.charge(slots + 200)?;
                let chosen = (0..slots as Slot).filter(|&slot| walk.is_chosen[slot as usize]);
                task.offer_with_placed(relations, chosen)?;
            }
            if let Some(slot) = slot {
                walk.add(slot, moves);
            }
            moves += 1;
            let conflicts = slot.map_or(0, |slot| walk.conflicts[slot].len());
            effort.spend(100 + slots / 2 + 3 * conflicts)?;
        }
    })
}

struct Tabu<'a> {
    scores: &'a [i64],
    conflicts: &'a [Vec<u32>],
    /// What adding each slot would gain, plus [`BARRED`] while it is chosen or barred.
    gains: Vec<i64>,
    is_chosen: Vec<bool>,
    score: i64,
    /// The slots whose bar ends at each of the coming moves, as a ring.
    freed_at: [Vec<usize>; LONGEST_BAR],
    random: Rng,
}

impl Tabu<'_> {
    fn next_slot(&mut self, moves: usize) -> Option<usize> {
        for slot in self.freed_at[moves % LONGEST_BAR].drain(..) {
            self.gains[slot] -= BARRED;
        }
        let gains = &self.gains;
        let best = with_best_instructions(
            #[inline(always)]
            || gains.iter().fold(BARRED, |best, &gain| best.max(gain)),
        );
        let is_kick = best <= 0 && self.random.usize(..MOVES_PER_KICK) == 0;
        let least = if is_kick { BARRED / 2 } else { best.max(BARRED / 2) };
        let start = self.random.usize(..gains.len());
        (start..gains.len()).chain(0..start).find(|&slot| gains[slot] >= least)
    }

    fn add(&mut self, slot: usize, moves: usize) {
        for &other in &self.conflicts[slot] {
            if self.is_chosen[other as usize] {
                self.set(other as usize, false);
                self.freed_at[(moves + self.random.usize(2..LONGEST_BAR)) % LONGEST_BAR]
                    .push(other as usize);
            }
        }
        self.set(slot, true);
        self.gains[slot] += BARRED;
    }

    fn set(&mut self, slot: usize, is_chosen: bool) {
        let change = if is_chosen { self.scores[slot] } else { -self.scores[slot] };
        self.is_chosen[slot] = is_chosen;
        self.score += change;
        for &other in &self.conflicts[slot] {
            self.gains[other as usize] -= change;
        }
    }
}
