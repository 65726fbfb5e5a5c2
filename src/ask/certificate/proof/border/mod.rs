//! The loss at the border, as the engine `border` has it.
//!
//! Each state at the start of a lap has a *potential*, which is what some later laps can score from it. A board has the
//! lowest potential among the states whose needs it meets. Each state on the way gets a lemma: if the later pieces meet
//! its needs, their scores and the board's potential add up to at most so much. At the start of the lap the potential
//! then stands on both sides, and what is left is a bound on the lap's score.

mod course;
mod lemmas;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::claim::Lemma;
use super::premises::View;
use crate::engines::narrow::border::{Demand, Demands, Life, Ring, Rounds, Slots};
use crate::kernel::formula::{Formula, Literal, Row, Variable};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use course::Course;

/// The most states that one stage may have.
const MAX_STATES: usize = 200_000;

pub struct Border {
    /// The variable of each stage, with its score.
    stages: Vec<(Variable, i64)>,
    /// The demands in the frame.
    kept: Vec<(Life, Source)>,
    /// The others, and their price. It is in units of the score divided by `scale`.
    priced: Vec<Source>,
    price: i64,
    scale: i64,
    course: Course,
}

/// How a demand follows from a premise.
struct Source {
    premise: Arc<Lemma>,
    /// The premise without its fixed variables.
    open: Row,
    /// The same with no factor above its least sum.
    demand: Row,
}

/// The search for a frame that is wide enough.
pub struct Framing<'a> {
    view: &'a View,
    rounds: Rounds<'a>,
    /// For each demand, its row in the view.
    rows: FxHashMap<Demand, (usize, Row)>,
}

impl<'a> Framing<'a> {
    pub fn new(formula: &'a Formula<'a>, view: &'a View) -> Attempt<Framing<'a>> {
        let board = &formula.model.board;
        require(Rounds::suits(board), "the board is no rectangle")?;
        let pieces = view.variables.iter().map_while(|&variable| formula.meaning(variable));
        let cells = Vec::from_iter(pieces.map(|(_, cell)| cell));
        let count = cells.len();
        let mut scores = vec![0; view.variables.len()];
        for &(place, score) in &view.ilp.objective.terms {
            scores[place as usize] = score;
        }
        let open = (0..scores.len() as Slot).collect();
        let slots = Slots::new(cells, scores, open, Vec::new())?;

        let mut all = Vec::new();
        let mut rows = FxHashMap::default();
        for (number, row) in view.ilp.rows().enumerate() {
            let terms = row.terms.iter().map(|&(place, factor)| (place, -factor));
            let least = -row.span.max.expect("each row of a view is an upper limit");
            if row.terms.iter().all(|term| (term.0 as usize) < count)
                && let Some(demand) = Demand::new(terms.clone(), least)
            {
                all.push(demand.clone());
                rows.insert(demand, (number, in_formula(view, terms, least)));
            }
        }
        let rounds = Rounds::new(Demands::best_of(all, slots)?, board, MAX_STATES);
        Ok(Framing { view, rounds, rows })
    }

    /// Works on, until some frame shows that no board costs less than `least`.
    pub fn advance(&mut self, least: i64, effort: &mut Effort) -> Attempt<Border> {
        let target = 1 - least - self.view.ilp.objective.constant;
        while let Some(bound) = self.rounds.next_bound(target - 1, effort)? {
            let ring = self.rounds.ring();
            if bound < target
                && !ring.stages.is_empty()
                && !ring.states.is_empty()
                && let Some(course) =
                    Course::new(ring, ring.scale * target - ring.rest - 1, effort)?
            {
                return Ok(self.border(ring, course));
            }
        }
        Err(Halt::declined("no frame meets the bound"))
    }

    fn border(&self, ring: &Ring, course: Course) -> Border {
        let Demands { list, price, .. } = &self.rounds.demands;
        let source = |number: usize| {
            let Demand { terms, least } = &list[number];
            let (row, open) = self.rows[&list[number]].clone();
            let demand = in_formula(self.view, terms.iter().copied(), *least);
            Source { premise: self.view.lemmas[row].clone(), open, demand }
        };
        let variables = &self.view.variables;
        Border {
            stages: ring
                .stages
                .iter()
                .map(|one| (variables[one.slot as usize], one.score))
                .collect(),
            kept: ring.lives.iter().map(|life| (life.clone(), source(life.demand))).collect(),
            priced: ring.priced.iter().map(|&number| source(number)).collect(),
            price: *price.numer(),
            scale: ring.scale,
            course,
        }
    }
}

/// The row that some `terms` of the `view` add up to at least `least`.
fn in_formula(view: &View, terms: impl Iterator<Item = (Variable, i64)>, least: i64) -> Row {
    Row::new(terms.map(|(place, by)| (Literal::of(view.variables[place as usize]), by)), least)
}
