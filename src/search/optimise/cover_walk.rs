//! A local search for domination. It keeps the cost below that of the best board, and makes each
//! uncovered cell weigh more for as long as it stays so.

use fastrand::Rng;

use super::covers::Covers;
use super::{Effort, Task};
use crate::error::Result;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    let Some(covers) = Covers::new(task, effort)? else { return Ok(()) };
    if covers.options_of.is_empty() || covers.options_of.iter().any(Vec::is_empty) {
        return Ok(());
    }
    let conflicts = task.conflicts(effort)?;
    let mut random = Rng::with_seed(task.seed ^ effort.left());
    let mut walk = Walk::new(&covers);
    for step in 1.. {
        effort.spend(std::mem::take(&mut walk.work) + 100)?;
        let mut added = None;
        if let Some(&need) = random.choice(&walk.uncovered) {
            // The option that has just left may come back only if there is no other.
            let options = covers.options_of[need as usize].iter().map(|&option| option as usize);
            let option = walk.best(options, |option| walk.moved_at[option] + 2 > step, 1.0);
            let clashes = |&other: &usize| conflicts[option].binary_search(&(other as u32)).is_ok();
            while let Some(other) = walk.chosen.iter().copied().find(clashes) {
                walk.remove(other, step);
            }
            walk.add(option, step);
            added = Some(option);
        } else {
            task.offer(walk.chosen.iter().copied())?;
        }
        while -walk.cost <= task.to_beat() && !walk.chosen.is_empty() {
            walk.work += 5 * walk.chosen.len();
            let option =
                walk.best(walk.chosen.iter().copied(), |option| Some(option) == added, -1.0);
            walk.remove(option, step);
        }
        walk.weigh_uncovered();
    }
    Ok(())
}

struct Walk<'a> {
    covers: &'a Covers,
    chosen: Vec<usize>,
    cost: i64,
    /// For each option, the weight that it alone covers, or would cover if it were added.
    stakes: Vec<i64>,
    moved_at: Vec<u64>,
    uncovered: Vec<u32>,
    /// For each need: its weight, how many chosen options meet it, and the exclusive or of those.
    weights: Vec<i64>,
    times_met: Vec<u32>,
    met_by: Vec<usize>,
    /// The work done since it was last counted.
    work: usize,
}

impl<'a> Walk<'a> {
    fn new(covers: &'a Covers) -> Walk<'a> {
        let needs = covers.options_of.len();
        Walk {
            covers,
            chosen: Vec::new(),
            cost: 0,
            stakes: covers.needs_of.iter().map(|needs| needs.len() as i64).collect(),
            moved_at: vec![0; covers.costs.len()],
            uncovered: (0..needs as u32).collect(),
            weights: vec![1; needs],
            times_met: vec![0; needs],
            met_by: vec![0; needs],
            work: 0,
        }
    }

    /// Of `options`, one not shunned, with the most `sign * stake / cost`, and unmoved for longest.
    fn best(
        &self,
        options: impl Iterator<Item = usize>,
        is_shunned: impl Fn(usize) -> bool,
        sign: f64,
    ) -> usize {
        let merit = |option: usize| {
            let worth = sign * self.stakes[option] as f64 / self.covers.costs[option] as f64;
            ((!is_shunned(option), worth, u64::MAX - self.moved_at[option]), option)
        };
        let best =
            options.map(merit).reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.expect("there is an option").1
    }

    fn add(&mut self, option: usize, step: u64) {
        for &need in &self.covers.needs_of[option] {
            self.pass_stake(need as usize, option, -1);
            self.times_met[need as usize] += 1;
            self.met_by[need as usize] ^= option;
        }
        self.uncovered.retain(|&need| self.times_met[need as usize] == 0);
        self.chosen.push(option);
        self.cost += self.covers.costs[option];
        self.moved_at[option] = step;
    }

    fn remove(&mut self, option: usize, step: u64) {
        for &need in &self.covers.needs_of[option] {
            self.times_met[need as usize] -= 1;
            self.met_by[need as usize] ^= option;
            self.pass_stake(need as usize, option, 1);
            self.uncovered.extend((self.times_met[need as usize] == 0).then_some(need));
        }
        self.chosen.retain(|&other| other != option);
        self.cost -= self.covers.costs[option];
        self.moved_at[option] = step;
    }

    /// Changes the others' stakes in `need`, whose counts leave out the option that is `moving`.
    fn pass_stake(&mut self, need: usize, moving: usize, sign: i64) {
        let change = sign * self.weights[need];
        match self.times_met[need] {
            0 => {
                self.raise_stakes(need, change);
                self.stakes[moving] -= change;
            }
            1 => self.stakes[self.met_by[need]] += change,
            _ => {}
        }
        self.work += 8;
    }

    fn raise_stakes(&mut self, need: usize, change: i64) {
        self.work += self.covers.options_of[need].len();
        self.covers.options_of[need]
            .iter()
            .for_each(|&option| self.stakes[option as usize] += change);
    }

    fn weigh_uncovered(&mut self) {
        for place in 0..self.uncovered.len() {
            let need = self.uncovered[place] as usize;
            self.weights[need] += 1;
            self.raise_stakes(need, 1);
        }
    }
}
