//! A walk among boards that may break rules, by the method of Metropolis. It asks for a better score than the best, and
//! moves pieces until no violation is left. So it suits rules that are no mere conflicts, such as counts of attacks.

mod position;

use fastrand::Rng;

use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::problem::effort::{Effort, require};
use crate::problem::geometry::{Geometry, Slot};
use crate::run::schedule::{Started, resuming};
use position::Position;

pub const LISTING: Listing = Listing {
    name: "violations",
    title: "rule walk",
    suits: "counts of attacks and sums over pieces, with no cover",
    gives: Gives::Boards,
    start,
    weight,
    smallest: Scale::Case,
    ..Listing::PLAIN
};

/// The walk takes these in turn, each for so many trials for each slot.
const TEMPERATURES: [f64; 4] = [0.45, 0.3, 0.2, 0.15];
const TRIALS_PER_SLOT: [usize; 4] = [20, 60, 400, 400];
/// To lack the score of one piece counts as so many violations.
const SHORTFALL: f64 = 3.0;
const DRAWS: usize = 30;

/// The exact searches seldom find the best board if open rides are counted, or a first one that needs its blockers.
fn weight(task: &Task) -> f64 {
    let geometry = &task.instance.geometry;
    let has_no_board = task.to_beat() < task.instance.range.0;
    let needs_blockers = has_no_board && geometry.addable.meets(geometry.blockers);
    if task.counts_open_rides() || needs_blockers { 2.0 } else { 0.15 }
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let geometry = &*task.instance.geometry;
    let problem = &geometry.problem;
    require(
        problem.counts_attacks() || problem.rows().count() > 1,
        "the model has only conflicts",
    )?;
    let has_clashes = geometry.in_play.iter().any(|piece| !geometry.victims(piece).is_empty());
    let mut walk = Walk {
        geometry,
        position: Position::new(geometry, effort)?,
        scores: problem.objective.tally.slot_scores(geometry),
        score: 0,
        added: Vec::new(),
        draws: if has_clashes { DRAWS } else { 0 },
        random: Rng::with_seed(task.options.seed),
    };
    let is_free =
        |slot| geometry.orbit(geometry.cell_of(slot)).all(|cell| geometry.placed(cell).is_none());
    let (open, fixed): (Vec<Slot>, Vec<Slot>) =
        (0..geometry.slot_count() as Slot).partition(|&slot| is_free(slot));
    require(!open.is_empty(), "no piece can be added")?;
    for slot in fixed {
        if walk.position.is_empty(geometry.cell_of(slot)) {
            walk.set(slot, true);
        }
    }
    let unit = walk.scores.iter().map(|score| score.abs()).fold(1, i64::max) as f64;
    // On a symmetric board, each violation comes as often as a piece does.
    let copies =
        open.iter().map(|&slot| geometry.slot_orbit(slot).count()).fold(1, usize::max) as f64;
    let mut stage = 0;
    let mut trials = 0;
    resuming(move |effort| {
        loop {
            let target = task.to_beat() + 1;
            let energy = |walk: &Walk| {
                walk.position.violations as f64
                    + SHORTFALL * (target - walk.score).max(0) as f64 / unit
            };
            let allowed =
                energy(&walk) - copies * TEMPERATURES[stage] * (1.0 - walk.random.f64()).ln();
            if walk.try_step(&open, |walk| energy(walk) <= allowed) && energy(&walk) == 0.0 {
                effort.charge(100 * geometry.slot_count())?;
                task.propose(walk.position.slots())?;
            }
            trials += 1;
            if trials > TRIALS_PER_SLOT[stage] * open.len() {
                stage = (stage + 1) % TEMPERATURES.len();
                trials = 0;
            }
            effort.spend(50 + std::mem::take(&mut walk.position.work))?;
        }
    })
}

struct Walk<'a> {
    geometry: &'a Geometry,
    position: Position<'a>,
    scores: Vec<i64>,
    score: i64,
    /// One slot of each orbit that it has filled.
    added: Vec<Slot>,
    /// How often it draws again to find a suspect piece.
    draws: usize,
    random: Rng,
}

impl Walk<'_> {
    /// Fills or empties the orbit of `slot`.
    fn set(&mut self, slot: Slot, is_filled: bool) {
        for slot in self.geometry.slot_orbit(slot) {
            self.position.set(slot, is_filled);
            self.score += if is_filled { 1 } else { -1 } * self.scores[slot as usize];
        }
    }

    /// The place of one of the added pieces, which is likely to be a suspect.
    fn choose_piece(&mut self) -> usize {
        let mut place = self.random.usize(..self.added.len());
        for _ in 0..self.draws {
            if self.position.is_suspect(self.added[place]) {
                break;
            }
            place = self.random.usize(..self.added.len());
        }
        place
    }

    /// Takes a piece away, adds one on an `open` slot, or does both. It undoes that unless the result `is_good`.
    fn try_step(&mut self, open: &[Slot], is_good: impl Fn(&Self) -> bool) -> bool {
        let kind = self.random.usize(..16);
        let mut old = None;
        if kind != 0 && !self.added.is_empty() {
            let place = self.choose_piece();
            old = Some(self.added.swap_remove(place));
        }
        let mut new = match old {
            Some(_) if kind == 1 => None,
            Some(old) if kind < 9 => self.position.slot_in_reach(old, &mut self.random),
            _ => Some(open[self.random.usize(..open.len())]),
        };
        if let Some(old) = old {
            self.set(old, false);
        }
        new = new.filter(|&slot| self.position.is_empty(self.geometry.cell_of(slot)));
        if let Some(new) = new {
            self.set(new, true);
        }
        if is_good(self) {
            self.added.extend(new);
            return true;
        }
        if let Some(new) = new {
            self.set(new, false);
        }
        if let Some(old) = old {
            self.set(old, true);
            self.added.push(old);
        }
        false
    }
}
