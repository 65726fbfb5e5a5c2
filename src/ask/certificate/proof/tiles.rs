//! Tilings. A small search finds the least cost of each band, and the LP adds those rows up.

use std::sync::Arc;

use super::claim::{Lemma, Reason, Refutation};
use super::premises::Premises;
use super::prices::Prices;
use super::search::Rehearsed;
use super::walk::RecordedSearch;
use crate::kernel::formula::{Formula, Row, Terms, Variable, extremes};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::run::parallel::lock;

const MAX_THICKNESS: usize = 6;
const WORK_PER_TERM: usize = 30;
const WORK_PER_PRICED_TERM: usize = 3_000;

/// Some neighbouring lines across an axis.
#[derive(Clone, Copy)]
struct Band {
    axis: usize,
    first: usize,
    thickness: usize,
}

pub struct Tiling<'a> {
    formula: &'a Formula<'a>,
    plain: &'a Premises,
    /// Those, and the rows of the bands so far.
    all: Premises,
    /// The bands to come, the next one last. After each set that covers the board there is a `None`.
    bands: Vec<Option<Band>>,
    /// The search of one band, with its cost.
    current: Option<(RecordedSearch<'a>, Terms)>,
}

impl<'a> Tiling<'a> {
    pub fn new(formula: &'a Formula<'a>, premises: &'a Premises) -> Attempt<Tiling<'a>> {
        let is_on_cells =
            formula.objective.terms.iter().all(|term| formula.piece(term.0).is_some());
        require(is_on_cells, "the objective is no sum over the pieces")?;
        let mut bands = Vec::new();
        for thickness in 2..=MAX_THICKNESS {
            let sides = formula.model.board.sides().map(|side| side as usize);
            for axis in (0..3).filter(|&axis| sides[axis] >= 2 * thickness) {
                let firsts = (0..sides[axis]).step_by(thickness);
                bands.extend(
                    firsts.map(|first| Some(Band { axis, first, thickness })).chain([None]),
                );
            }
        }
        bands.reverse();
        Ok(Tiling { formula, plain: premises, all: premises.clone(), bands, current: None })
    }

    /// Works on, until some prices show that no board costs less than `least`.
    pub fn advance(&mut self, least: i64, effort: &mut Effort) -> Attempt<Prices> {
        loop {
            if let Some((walk, cost)) = &mut self.current {
                let ending = walk.advance(effort);
                walk.take_steps();
                ending?;
                let least = lock(&walk.record).least;
                let search = Refutation::Search(Rehearsed::plain(walk));
                self.all
                    .lemmas
                    .push(Lemma::new(Row { terms: cost.clone(), least }, Reason::Refuted(search)));
            }
            self.current = None;
            effort.charge(WORK_PER_TERM * self.formula.circuit.size)?;
            match self.bands.pop().ok_or_else(|| Halt::declined("no tiling meets the bound"))? {
                Some(band) => self.start(band, effort)?,
                None => {
                    let view = self.all.view(&self.formula.objective.terms, |_| true);
                    effort.charge(WORK_PER_PRICED_TERM * view.ilp.nonzeros())?;
                    let prices = Prices::of(&view, effort.control)?;
                    if prices.least >= least {
                        return Ok(prices);
                    }
                }
            }
            effort.spend(0)?;
        }
    }

    fn start(&mut self, Band { axis, first, thickness }: Band, effort: &mut Effort) -> Attempt<()> {
        let line = |(_, cell)| self.formula.model.board.line(axis, cell);
        let inside = |variable: Variable| {
            self.formula
                .meaning(variable)
                .is_some_and(|piece| (first..first + thickness).contains(&line(piece)))
        };
        let cost: Terms =
            self.formula.objective.terms.iter().copied().filter(|term| inside(term.0)).collect();
        let view = Arc::new(self.plain.view(&cost, inside));
        let walk = RecordedSearch::new(&view, extremes(&cost).1 + 1, &[], &[Vec::new()], effort)?;
        self.current = Some((walk, cost));
        Ok(())
    }
}
