//! The model's objectives as one whole number to minimise, its *cost*.

use std::collections::BTreeMap;

use super::sums::{Scaled, small};
use super::{Formula, Row, Terms, Variable, extremes};
use crate::kernel::error::Result;
use crate::kernel::model::{Area, Number, Sense, whole};

#[derive(Default)]
pub struct Objective {
    pub terms: Terms,
    /// One for each of the model's objectives.
    pub levels: Vec<Level>,
}

/// An objective whose value is `constant + unit * steps`. The cost has `weight * steps` of it.
pub struct Level {
    pub constant: Number,
    pub unit: Number,
    pub weight: Number,
    /// The least and the most steps.
    pub extremes: (i64, i64),
}

impl Objective {
    /// One step of each objective weighs more than all the later ones can differ by.
    pub(super) fn new(formula: &mut Formula) -> Result<Objective> {
        let mut factors = BTreeMap::<Variable, Number>::new();
        let mut levels = Vec::new();
        let mut weight = whole(1);
        for objective in Vec::from_iter(formula.model.all_objectives()).into_iter().rev() {
            let Scaled { mut terms, unit, constant } =
                formula.sum(&objective.sum, &Area::Everywhere)?;
            let sign = if objective.sense == Sense::Maximize { -1 } else { 1 };
            for (variable, factor) in &mut terms {
                *factor *= sign;
                *factors.entry(*variable).or_default() += &weight * whole(*factor);
            }
            let (least, most) = extremes(&terms);
            let unit = unit * whole(sign);
            levels.push(Level { constant, unit, weight: weight.clone(), extremes: (least, most) });
            weight *= whole(most - least + 1);
        }
        levels.reverse();
        let Scaled { terms, unit, .. } = Scaled::new(factors, whole(0))?;
        for level in &mut levels {
            level.weight /= &unit;
        }
        Ok(Objective { terms, levels })
    }

    /// The cost of a board that has these `values`.
    pub fn cost(&self, values: &[Number]) -> i64 {
        let share = |(level, value): (&Level, &Number)| {
            &level.weight * (value - &level.constant) / &level.unit
        };
        small(&self.levels.iter().zip(values).map(share).sum())
    }

    /// The row that says that the cost is at least `least`.
    pub fn at_least(&self, least: i64) -> Row {
        Row { terms: self.terms.clone(), least }
    }

    /// A cost that no placement has, so that "the cost is at least this" says that none is valid.
    pub fn beyond(&self) -> i64 {
        extremes(&self.terms).1 + 1
    }

    /// The bound on the first objective if no board costs less than `least`; `None` if there is no board.
    pub fn bound(&self, least: i64) -> Option<Number> {
        if least >= self.beyond() {
            return None;
        }
        let first = &self.levels[0];
        let steps = ((whole(least) - self.later(|extremes| extremes.1)) / &first.weight).ceil();
        Some(&first.constant + &first.unit * steps)
    }

    /// The least cost of a board whose first value is no better than `bound`.
    pub fn least(&self, bound: &Number) -> i64 {
        let first = &self.levels[0];
        let steps = ((bound - &first.constant) / &first.unit).ceil();
        let least = (&first.weight * steps + self.later(|extremes| extremes.0)).ceil();
        small(&least.clamp(whole(extremes(&self.terms).0), whole(self.beyond())))
    }

    /// What the later objectives add to the cost at one of their extremes.
    fn later(&self, end: fn((i64, i64)) -> i64) -> Number {
        self.levels[1..].iter().map(|level| &level.weight * whole(end(level.extremes))).sum()
    }
}
