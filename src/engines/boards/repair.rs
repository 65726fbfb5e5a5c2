//! Min-conflicts repair: it puts one rider on every line of the tightest direction, and moves them
//! until none clash. It needs no table of conflicts, so it suits very large boards.

use std::iter::zip;

use fastrand::Rng;

use crate::engines::team::{Gives, Listing, Task};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Direction;
use crate::run::schedule::{Started, resuming};

pub const LISTING: Listing = Listing {
    name: "repair",
    title: "line walk",
    suits: "riders of one value that conflict only along shared lines, on boards of any size",
    gives: Gives::Boards,
    start,
    weight: |_| 2.0,
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
    let geometry = &relations.geometry;
    require(!relations.has_cover(), "the model has `cover`")?;
    let mut threats = geometry.threats();
    threats.retain(|riders| riders.types.meets(geometry.addable));
    require(
        geometry.addable.iter().all(|piece| geometry.problem.piece(piece).leaps.is_empty())
            && threats.iter().all(|riders| Direction::splits(geometry, riders)),
        "some conflicts lie along no line that all types share",
    )?;
    let mut others = relations.partitions(effort)?;
    let gain =
        relations.common_gain().ok_or_else(|| Halt::declined("the slots differ in value"))?;
    others.sort_by_key(|partition| partition.lines);
    effort.afford((10 * others.len() * relations.scores.len()) as u64)?;
    let mut walk = Repair::new(others.remove(0), others, Rng::with_seed(task.options.seed));

    let score = move |riders: usize| relations.placed_score() + gain * riders as i64;
    resuming(move |effort| {
        require(score(walk.slots.len()) <= task.ledger.bound(), "no board fills every line")?;
        let ending = walk.settle(effort);
        let peaceful = walk.peaceful();
        if score(peaceful.len()) > task.to_beat() {
            task.offer_with_placed(relations, peaceful)?;
        }
        ending
    })
}

struct Repair<'a> {
    /// The slots on each line of the tightest direction.
    choices: Vec<Vec<u32>>,
    /// The slot that is taken on each of those lines.
    slots: Vec<usize>,
    moves: usize,
    others: Vec<&'a Direction>,
    /// For each other direction, each line's riders.
    riders: Vec<Vec<u32>>,
    /// Likewise, what a clash on the line costs. That rises while it lasts, which frees a stuck walk.
    prices: Vec<Vec<u32>>,
    costs: Vec<u32>,
    random: Rng,
}

impl<'a> Repair<'a> {
    fn new(tightest: &Direction, others: Vec<&'a Direction>, random: Rng) -> Repair<'a> {
        let for_each_line =
            |value| others.iter().map(|partition| vec![value; partition.lines]).collect();
        let mut walk = Repair {
            choices: tightest.members(),
            slots: Vec::new(),
            moves: 0,
            riders: for_each_line(0),
            prices: for_each_line(1),
            others,
            costs: Vec::new(),
            random,
        };
        walk.slots = (0..tightest.lines).map(|line| walk.enter(line, None)).collect();
        walk
    }

    fn is_clashing(&self, riders: &[Vec<u32>], slot: usize) -> bool {
        zip(&self.others, riders).any(|(lines, riders)| riders[lines.line_of[slot] as usize] > 1)
    }

    fn leave(others: &[&Direction], riders: &mut [Vec<u32>], slot: usize) {
        for (lines, riders) in zip(others, riders) {
            riders[lines.line_of[slot] as usize] -= 1;
        }
    }

    /// The riders that are left when each that clashes is taken off in turn.
    fn peaceful(&self) -> Vec<Slot> {
        let mut riders = self.riders.clone();
        let mut stays = |&slot: &usize| {
            let is_clashing = self.is_clashing(&riders, slot);
            is_clashing.then(|| Repair::leave(&self.others, &mut riders, slot)).is_none()
        };
        self.slots.iter().copied().filter(&mut stays).map(|slot| slot as Slot).collect()
    }

    /// Puts a rider on a cheapest slot of `line`. If that is where it `was`, prices there rise.
    fn enter(&mut self, line: usize, was: Option<usize>) -> usize {
        let choices = &self.choices[line];
        self.costs.clear();
        self.costs.resize(choices.len(), 0);
        for ((partition, riders), prices) in zip(&self.others, &self.riders).zip(&self.prices) {
            for (cost, &slot) in self.costs.iter_mut().zip(choices) {
                let line = partition.line_of[slot as usize] as usize;
                *cost += riders[line] * prices[line];
            }
        }
        let least = self.costs.iter().copied().min().unwrap_or(0);
        let mut cheapest = choices.iter().zip(&self.costs).filter(|(_, cost)| **cost == least);
        let pick = self.random.usize(..cheapest.clone().count());
        let slot = *cheapest.nth(pick).expect("a line has a slot").0 as usize;
        for (direction, lines) in self.others.iter().enumerate() {
            let line = lines.line_of[slot] as usize;
            self.prices[direction][line] +=
                u32::from(was == Some(slot) && self.riders[direction][line] > 0);
            self.riders[direction][line] += 1;
        }
        slot
    }

    fn settle(&mut self, effort: &mut Effort) -> Attempt<()> {
        loop {
            let start = self.random.usize(..self.slots.len());
            let lines = self.slots.len();
            let is_clashing = |&line: &usize| self.is_clashing(&self.riders, self.slots[line]);
            let Some(line) = (start..lines).chain(0..start).find(is_clashing) else {
                return Ok(());
            };
            Repair::leave(&self.others, &mut self.riders, self.slots[line]);
            self.slots[line] = self.enter(line, Some(self.slots[line]));
            self.moves += 1;
            if self.moves.is_multiple_of(lines) {
                for price in self.prices.iter_mut().flatten() {
                    *price = price.div_ceil(2);
                }
            }
            effort.spend(100 + 3 * self.others.len() * self.choices[line].len())?;
        }
    }
}
