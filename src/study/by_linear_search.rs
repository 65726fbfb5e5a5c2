//! Branch and bound on the LP relaxation, as an engine. It works on every small model.

use crate::compile::{Compiled, Formulation, compile};
use crate::error::{Error, Result};
use crate::geometry::{Slot, span_of};
use crate::ilp::Variable;
use crate::model::{PieceId, PieceSet, Term};
use crate::search::contest::Contest;
use crate::search::effort::Effort;
use crate::search::linear::{self, Dense, Judge, Matrix, Rank, Simplex};

pub struct LinearSearch<'a> {
    contest: &'a Contest<'a>,
    compiled: Compiled<'a>,
    matrix: Matrix,
}

impl<'a> LinearSearch<'a> {
    /// `None` if the model's ILP is too large, or its numbers are.
    pub fn new(contest: &'a Contest<'a>) -> Result<Option<LinearSearch<'a>>> {
        if contest.geometry.slot_count() > Dense::MAX_VARIABLES {
            return Ok(None);
        }
        let compiled = match compile(contest.geometry.model, Formulation::Strong, contest.control())
        {
            Err(Error::Input(_)) => return Ok(None),
            compiled => compiled?,
        };
        let matrix = Dense::suits(&compiled.ilp).then(|| Matrix::new(&compiled.ilp));
        Ok(matrix.map(|matrix| LinearSearch { contest, compiled, matrix }))
    }

    /// Searches from the start, with `budget` units of work.
    pub fn run(&self, budget: u64) -> Result<()> {
        let entrant =
            Entrant { name: "LP search", contest: self.contest, compiled: &self.compiled };
        entrant.search(&self.matrix, Dense::default(), budget).map(drop)
    }
}

/// Posts what a branch and bound finds, under an engine's name.
pub struct Entrant<'a> {
    pub name: &'static str,
    pub contest: &'a Contest<'a>,
    pub compiled: &'a Compiled<'a>,
}

impl Entrant<'_> {
    /// Settles the model within `budget` units of work, and gives the number of nodes.
    pub fn search(&self, matrix: &Matrix, simplex: impl Simplex, budget: u64) -> Result<u64> {
        let group = self.contest.symmetries()?.iter().map(Vec::as_slice).collect();
        let effort = &mut Effort::new(budget, self.contest.control());
        let nodes = linear::search(matrix, simplex, &ranks(self.compiled), group, self, effort)?;
        self.bound(self.to_beat()).map(|()| nodes)
    }
}

impl Judge for Entrant<'_> {
    fn to_beat(&self) -> i64 {
        self.contest.to_beat()
    }

    fn bound(&self, score: i64) -> Result<()> {
        self.contest.tighten(score.max(self.to_beat()), self.name)
    }

    fn candidate(&self, ones: &[Variable]) -> Result<()> {
        if self.compiled.ilp.score(ones) <= Some(self.to_beat()) {
            return Ok(());
        }
        self.contest.scoreboard.offer(&self.compiled.placement(ones), self.name)
    }
}

/// A type that must be there but scores nothing hardly moves the bound, so it would be branched on
/// last, and found not to fit again and again. The strongest such type leads, if it has rivals.
fn ranks(compiled: &Compiled) -> Vec<Rank> {
    let (geometry, model) = (&compiled.geometry, compiled.geometry.model);
    let scores = compiled.objective.slot_scores(geometry);
    let slots = 0..geometry.slot_count() as Slot;
    let scoring: PieceSet = slots
        .clone()
        .filter(|&slot| scores[slot as usize] != 0)
        .map(|slot| geometry.piece_of(slot))
        .collect();
    let pieces = geometry.addable - geometry.blockers;
    let is_required = |&piece: &PieceId| span_of(model, Term::Count(piece)).min > Some(0);
    let strength =
        |&piece: &PieceId| (model.piece(piece).rides.len(), model.piece(piece).leaps.len());
    let leader = (pieces - scoring)
        .iter()
        .filter(is_required)
        .max_by_key(strength)
        .filter(|_| pieces.len() > 1);
    let leads = |slot| Some(geometry.piece_of(slot)) == leader;
    slots.map(|slot| if leads(slot) { Rank::Leading } else { Rank::Ordinary }).collect()
}
