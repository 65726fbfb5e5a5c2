//! A bound on what the stages to come can score, by which states that cannot reach a target are dropped.
//!
//! Put a price on each cell that needs cover. Pay each later choice the prices of the cells that it
//! covers, and charge the price of each cell that is still uncovered. A valid board loses nothing by
//! that. It makes at most one choice in a run of stages whose units all conflict, such as a row of
//! rooks, so the best paid choice of each run bounds the rest. Any prices from 0 up are sound; good
//! ones are searched for in floating point, and then used as whole numbers. This is Lagrangian relaxation.

use super::order::Fact;
use super::plan::{Choice, Field, Plan};
use crate::control::Control;
use crate::error::Result;
use crate::search::bits::Bits;

/// Prices are whole multiples of this part of a point.
const SCALE: i64 = 1 << 12;
/// No sum overflows while scores, prices and the target are within this.
const MAX_SIZE: i64 = 1 << 24;
const ROUNDS: usize = 600;
/// The step is halved after this many rounds with no gain.
const PATIENCE: usize = 20;

pub struct Prices {
    by_cell: Vec<i64>,
    /// Before each stage, the least that a state's score and its covered cells must be worth.
    needs: Vec<i64>,
}

/// Tells the states before one stage that can still reach the target.
pub struct Filter<const WORDS: usize> {
    priced: Bits<WORDS>,
    by_bit: Vec<i64>,
    need: i64,
}

impl Prices {
    /// `None` if the model's numbers are too large.
    pub fn new(plan: &Plan, target: i64, control: &Control) -> Result<Option<Prices>> {
        let choices = || plan.stages.iter().flat_map(|stage| &stage.choices);
        let mut sizes = choices().map(|choice| choice.score).chain([target]);
        if sizes.any(|size| !(-MAX_SIZE..MAX_SIZE).contains(&size)) {
            return Ok(None);
        }
        let whole = |price: f64| (price.min(MAX_SIZE as f64) * SCALE as f64) as i64;
        let by_cell: Vec<i64> = search(plan, target, control)?.into_iter().map(whole).collect();

        let mut needs = vec![0; plan.stages.len()];
        for field in plan.stages.iter().flat_map(|stage| &stage.opened) {
            if let Fact::Covered(cell) = field.life.fact {
                needs[field.life.last] += by_cell[cell];
            }
        }
        let paid = |choice: &Choice| {
            choice.score * SCALE + covers(plan, choice).iter().map(|&c| by_cell[c]).sum::<i64>()
        };
        let (mut need, mut run, mut best_of_run) = (target * SCALE, Vec::new(), 0);
        for (due, stage) in needs.iter_mut().zip(&plan.stages).rev() {
            let units = stage.choices.iter().filter_map(|choice| choice.unit);
            let joins_run = |unit: usize| {
                run.iter().all(|other| plan.units.list[unit].conflicts.binary_search(other).is_ok())
            };
            if !units.clone().all(joins_run) {
                run.clear();
                need -= std::mem::replace(&mut best_of_run, i64::MIN);
            }
            run.extend(units);
            best_of_run = best_of_run.max(stage.choices.iter().map(paid).max().unwrap_or(0));
            need += *due;
            *due = need - best_of_run;
        }
        Ok(Some(Prices { by_cell, needs }))
    }

    pub fn filter<const WORDS: usize>(&self, stage: usize, live: &[Field]) -> Filter<WORDS> {
        let (mut priced, mut by_bit) = (Bits::EMPTY, vec![0; 64 * WORDS]);
        for field in live {
            if let Fact::Covered(cell) = field.life.fact
                && self.by_cell[cell] > 0
            {
                priced.insert(field.at);
                by_bit[field.at] = self.by_cell[cell];
            }
        }
        Filter { priced, by_bit, need: self.needs[stage] }
    }
}

impl<const WORDS: usize> Filter<WORDS> {
    #[inline(always)]
    pub fn keeps(&self, state: Bits<WORDS>, score: i64) -> bool {
        let covered: i64 = (state & self.priced).iter().map(|bit| self.by_bit[bit]).sum();
        score * SCALE + covered >= self.need
    }
}

fn covers<'p>(plan: &'p Plan, choice: &Choice) -> &'p [usize] {
    choice.unit.map_or(&[], |unit| &plan.units.list[unit].covers)
}

/// Each cell's price, by subgradient descent on the bound for the whole board.
fn search(plan: &Plan, target: i64, control: &Control) -> Result<Vec<f64>> {
    let positions = plan.units.relations.geometry.model.board.positions();
    if !plan.units.relations.has_cover {
        return Ok(Vec::new());
    }
    let mut needed = vec![0.0; positions];
    plan.units.list.iter().flat_map(|unit| &unit.covers).for_each(|&cell| needed[cell] = 1.0);
    let mut prices = vec![0.0; positions];
    let (mut best, mut lowest) = (prices.clone(), f64::INFINITY);
    let (mut pace, mut idle) = (1.0, 0);
    // The descent leans on its last direction, which damps its zigzag.
    let mut direction = vec![0.0; positions];
    for _ in 0..ROUNDS {
        control.proceed()?;
        let mut bound = -prices.iter().sum::<f64>();
        let mut lacking = needed.clone();
        for stage in &plan.stages {
            let paid = stage.choices.iter().map(|choice| {
                let cells = covers(plan, choice);
                (choice.score as f64 + cells.iter().map(|&cell| prices[cell]).sum::<f64>(), cells)
            });
            if let Some((pay, cells)) = paid.max_by(|one, other| one.0.total_cmp(&other.0)) {
                bound += pay;
                cells.iter().for_each(|&cell| lacking[cell] -= 1.0);
            }
        }
        idle += 1;
        if bound < lowest {
            (best, lowest, idle) = (prices.clone(), bound, 0);
        } else if idle % PATIENCE == 0 {
            pace /= 2.0;
        }
        for ((way, lack), &price) in direction.iter_mut().zip(lacking).zip(&prices) {
            *way = if price == 0.0 && lack < 0.0 { 0.0 } else { 0.7 * *way + lack };
        }
        let length: f64 = direction.iter().map(|way| way * way).sum();
        if length < 1e-9 || bound < target as f64 - 0.5 {
            break;
        }
        let step = pace * (bound - target as f64 + 1.0) / length;
        for (price, way) in prices.iter_mut().zip(&direction) {
            *price = (*price + step * way).max(0.0);
        }
    }
    Ok(best)
}
