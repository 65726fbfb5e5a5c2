//! Whether a user's objective is the model's, up to a constant and a factor.
//!
//! Only the boards that are both valid and allowed count. If the model gives them all one value,
//! any objective will do. Otherwise two of them fix the constant and the factor, and a search shows
//! whether any board departs from those.

use std::collections::BTreeMap;

use num_traits::{Signed, Zero};

use super::questions::{Found, Sides};
use super::smallest::Wanted;
use super::system::Role;
use crate::kernel::check::{Verified, check};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Model, Number, Placement, Sense, whole};
use crate::read::ilp_file::{LinearProgram, sign_of};

/// That the file's objective is `factor` times the model's, plus `constant`. The factor is not 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub factor: Number,
    pub constant: Number,
}

/// How a program's objective stands to the model's.
#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    /// It is the model's, on this scale.
    Scaled(Scale),
    /// It does not matter. The scale makes it agree with the model on one board.
    Moot(Scale),
    /// No scale fits. This one is the likeliest to be meant.
    Unfit(Scale),
}

impl Scale {
    /// The model's own objective for a program in this `sense`, and so negated if that is the other.
    pub fn plain(model: &Model, sense: Sense) -> Scale {
        Scale { factor: sign_of(sense) * sign_of(model.objective.sense), constant: whole(0) }
    }

    /// The sense in which a program on this scale seeks the model's best boards.
    pub fn sense(&self, model: &Model) -> Sense {
        let is_more_better = (&self.factor * sign_of(model.objective.sense)).is_positive();
        if is_more_better { Sense::Maximize } else { Sense::Minimize }
    }

    /// What the file should give a board of this `value`.
    pub fn of(&self, value: &Number) -> Number {
        &self.factor * value + &self.constant
    }
}

impl Fit {
    pub fn scale(&self) -> &Scale {
        match self {
            Fit::Scaled(scale) | Fit::Moot(scale) | Fit::Unfit(scale) => scale,
        }
    }
}

/// A valid and allowed board, as its value by the model and by the file.
struct Sample {
    by_model: Number,
    by_file: Option<Number>,
}

impl Sides<'_> {
    /// The fit when the program is taken in the best of these `senses`. It `allows_all` valid boards or not.
    pub fn fit(&self, senses: &[Sense], allows_all: bool) -> Result<Fit> {
        let model = self.formula.model;
        let by_costs = self.scale_by_costs(senses);
        if let Some(Fit::Scaled(scale)) = by_costs {
            return Ok(Fit::Scaled(scale));
        }
        let usual_sense = if senses.len() == 1 { senses[0] } else { model.objective.sense };
        let plain = Scale::plain(model, usual_sense);
        let Some(first) = self.any_board()? else { return Ok(Fit::Moot(plain)) };
        let first = self.verified(&first)?;
        let Some(second) = self.board_of_another_value(first.value())? else {
            let Sample { by_model, by_file } = self.sample(&first, usual_sense)?;
            let constant = by_file.map_or(whole(0), |own| own - plain.of(&by_model));
            return Ok(Fit::Moot(Scale { constant, ..plain }));
        };
        let second = self.verified(&second)?;
        let mut likeliest = by_costs.map(|fit| fit.scale().clone());
        for &sense in senses {
            let samples = [self.sample(&first, sense)?, self.sample(&second, sense)?];
            let Some(scale) = scale_through(&samples).filter(|scale| scale.sense(model) == sense)
            else {
                continue;
            };
            let Found { board, is_final } =
                self.misvalued_board(&scale, allows_all, Wanted::Any)?;
            if board.is_none() {
                return if is_final { Ok(Fit::Scaled(scale)) } else { Err(Error::Stopped) };
            }
            let plain = Scale::plain(model, sense);
            let is_plain = |sample: &Sample| sample.by_file == Some(plain.of(&sample.by_model));
            let meant = if samples.iter().any(is_plain) { plain } else { scale };
            likeliest.get_or_insert(meant);
        }
        Ok(Fit::Unfit(likeliest.unwrap_or(plain)))
    }

    /// Where both objectives are sums over the pieces: the scale that most costs have, among those
    /// that suit the `senses`. If all costs have it, nothing is left to search.
    fn scale_by_costs(&self, senses: &[Sense]) -> Option<Fit> {
        let program = &self.matched.program;
        let (worths, constant) = self.worths()?;
        if !self.matched.scoring().is_empty() {
            return None;
        }
        let mut counts = BTreeMap::<Number, usize>::new();
        for (column, worth) in worths.iter().filter(|(_, worth)| !worth.is_zero()) {
            *counts.entry(&program.columns[*column].cost / worth).or_default() += 1;
        }
        let scale = |factor: &Number| Scale {
            factor: factor.clone(),
            constant: &program.offset - factor * &constant,
        };
        counts.retain(|factor, _| {
            !factor.is_zero() && senses.contains(&scale(factor).sense(self.formula.model))
        });
        let (factor, _) = counts.iter().max_by_key(|(factor, count)| (**count, -factor.abs()))?;
        let has_it =
            |(column, worth): &(usize, Number)| program.columns[*column].cost == factor * worth;
        Some(if worths.iter().all(has_it) {
            Fit::Scaled(scale(factor))
        } else {
            Fit::Unfit(scale(factor))
        })
    }

    /// If the model's objective is a sum over the pieces: what the column of each piece that may
    /// stand adds to it, and its constant.
    fn worths(&self) -> Option<(Vec<(usize, Number)>, Number)> {
        let geometry = &self.compiled.geometry;
        let objective = &self.compiled.ilp.objective;
        let mut scores = vec![0; geometry.slot_count()];
        for &(variable, score) in &objective.terms {
            *scores.get_mut(variable as usize)? = score;
        }
        let mut worths = Vec::new();
        for &(_, placed, column) in &self.matched.pieces {
            if let Some(slot) =
                geometry.slot(placed.piece, geometry.problem.board.index(placed.cell))
            {
                worths
                    .push((column, &self.compiled.objective().unit * whole(scores[slot as usize])));
            }
        }
        Some((worths, self.compiled.objective().value(objective.constant)))
    }

    fn verified(&self, board: &Placement) -> Result<Verified> {
        let fault = |_| Error::Fault("the board that should be valid is not".into());
        check(self.formula.model, board).map_err(fault)
    }

    fn sample(&self, board: &Verified, sense: Sense) -> Result<Sample> {
        let by_file = self.matched.value(board.placement(), sense, self.control)?;
        Ok(Sample { by_model: board.value().clone(), by_file })
    }

    /// `program` with the model's sense, and with an objective in the model's units. Where its own
    /// is moot, it gets the model's if that can be written in its variables.
    pub fn in_model_units(&self, program: &LinearProgram, fit: &Fit) -> LinearProgram {
        let model = self.formula.model;
        let Some((worths, constant)) = self.worths().filter(|_| matches!(fit, Fit::Moot(_))) else {
            return fit.scale().undone(model, program);
        };
        let mut restated = program.clone();
        restated.sense = model.objective.sense;
        restated.offset = constant;
        for column in &mut restated.columns {
            column.cost = whole(0);
        }
        // A piece that has no variable is there just if the model places it.
        let placed = self.matched.on_board(&model.placed);
        for (column, worth) in worths {
            if let Some(column) = restated.columns.get_mut(column) {
                column.cost = worth;
            } else if let Role::Fixed(presence) = &placed[column] {
                restated.offset += worth * presence;
            }
        }
        restated
    }
}

impl Scale {
    /// `program`, whose objective is on this scale, with the model's sense and units.
    pub fn undone(&self, model: &Model, program: &LinearProgram) -> LinearProgram {
        let mut restated = program.clone();
        restated.sense = model.objective.sense;
        restated.offset = (&program.offset - &self.constant) / &self.factor;
        for column in &mut restated.columns {
            column.cost /= &self.factor;
        }
        restated
    }
}

/// The one scale that fits two boards of different values, if there is one.
fn scale_through([first, second]: &[Sample; 2]) -> Option<Scale> {
    let first_by_file = first.by_file.as_ref()?;
    let factor = (second.by_file.as_ref()? - first_by_file) / (&second.by_model - &first.by_model);
    let constant = first_by_file - &factor * &first.by_model;
    if factor.is_zero() { None } else { Some(Scale { factor, constant }) }
}
