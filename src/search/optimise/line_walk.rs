//! Puts one rider on every line of the tightest direction, and moves them until none clash.
//! It needs no table of conflicts, so it suits very large boards.

use fastrand::Rng;

use super::lines::Partition;
use super::{Effort, Task};
use crate::error::Result;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    let Some(score) = task.common_score().filter(|&score| score > 0) else { return Ok(()) };
    let partitions = task.partitions()?;
    let mut directions: Vec<&Partition> = partitions.directions.iter().collect();
    directions.sort_by_key(|partition| partition.lines);
    let Some((tightest, others)) = directions.split_first() else { return Ok(()) };
    let is_in_reach = score * tightest.lines as i64 <= task.bound();
    if task.problem.has_cover || !partitions.hold_all_conflicts || !is_in_reach {
        return Ok(());
    }

    let mut walk = Walk::new(tightest, others, Rng::with_seed(task.seed ^ effort.left()));
    let mut riders: Vec<usize> = (0..tightest.lines).map(|line| walk.enter(line, None)).collect();
    let ending = walk.settle(&mut riders, effort);
    riders.retain(|&option| {
        let is_clashing = walk.is_clashing(option);
        if is_clashing {
            walk.leave(option);
        }
        !is_clashing
    });
    task.offer(riders).and(ending)
}

struct Walk<'a> {
    /// The options on each line of the tightest direction.
    choices: Vec<Vec<u32>>,
    others: &'a [&'a Partition],
    /// For each other direction, each line's riders.
    riders: Vec<Vec<u32>>,
    /// Likewise, what a clash on the line costs. That rises while it lasts, which frees a stuck walk.
    prices: Vec<Vec<u32>>,
    costs: Vec<u32>,
    random: Rng,
}

impl<'a> Walk<'a> {
    fn new(tightest: &Partition, others: &'a [&'a Partition], random: Rng) -> Walk<'a> {
        let mut choices = vec![Vec::new(); tightest.lines];
        (0..)
            .zip(&tightest.line_of)
            .for_each(|(option, &line)| choices[line as usize].push(option));
        let for_each_line =
            |value| others.iter().map(|partition| vec![value; partition.lines]).collect();
        Walk {
            choices,
            others,
            riders: for_each_line(0),
            prices: for_each_line(1),
            costs: Vec::new(),
            random,
        }
    }

    fn lines(&self, option: usize) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        self.others.iter().map(move |partition| partition.line_of[option] as usize).enumerate()
    }

    fn is_clashing(&self, option: usize) -> bool {
        self.lines(option).any(|(direction, line)| self.riders[direction][line] > 1)
    }

    fn leave(&mut self, option: usize) {
        self.lines(option).for_each(|(direction, line)| self.riders[direction][line] -= 1);
    }

    /// Puts a rider on a cheapest option of `line`. If that is where it `was`, prices there rise.
    fn enter(&mut self, line: usize, was: Option<usize>) -> usize {
        let choices = &self.choices[line];
        self.costs.clear();
        self.costs.resize(choices.len(), 0);
        for ((partition, riders), prices) in self.others.iter().zip(&self.riders).zip(&self.prices)
        {
            for (cost, &option) in self.costs.iter_mut().zip(choices) {
                let line = partition.line_of[option as usize] as usize;
                *cost += riders[line] * prices[line];
            }
        }
        let least = self.costs.iter().copied().min().unwrap_or(0);
        let mut cheapest = choices.iter().zip(&self.costs).filter(|(_, cost)| **cost == least);
        let pick = self.random.usize(..cheapest.clone().count());
        let option = *cheapest.nth(pick).expect("a line has an option").0 as usize;
        for (direction, line) in self.lines(option) {
            self.prices[direction][line] +=
                u32::from(was == Some(option) && self.riders[direction][line] > 0);
            self.riders[direction][line] += 1;
        }
        option
    }

    fn settle(&mut self, riders: &mut [usize], effort: &mut Effort) -> Result<()> {
        for moves in 1usize.. {
            let start = self.random.usize(..riders.len());
            let mut from_start = (start..riders.len()).chain(0..start);
            let Some(line) = from_start.find(|&line| self.is_clashing(riders[line])) else { break };
            effort.spend(100 + 3 * self.others.len() * self.choices[line].len())?;
            self.leave(riders[line]);
            riders[line] = self.enter(line, Some(riders[line]));
            if moves.is_multiple_of(riders.len()) {
                self.prices.iter_mut().flatten().for_each(|price| *price = price.div_ceil(2));
            }
        }
        Ok(())
    }
}
