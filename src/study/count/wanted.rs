//! Which boards a count or a list is after, and the check that a board is one of them.

use super::Selection;
use crate::check::Verified;
use crate::compile::compile;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, Slot, Span, Tally, span_of};
use crate::model::{Number, Term};
use crate::search::count::{Counter, Optimum};
use crate::study::Options;
use crate::study::ledger::verify;
use crate::study::solve::solve;

pub struct Wanted<'g> {
    geometry: &'g Geometry<'g>,
    /// An optimal board; `None` if every valid board is wanted.
    pub best: Option<Verified>,
    optimum: Option<Optimum>,
}

impl<'g> Wanted<'g> {
    /// Proves the optimum where it is needed. `None` if that shows that no board is valid.
    pub fn new(
        geometry: &'g Geometry<'g>,
        selection: Selection,
        options: &Options,
    ) -> Result<Option<Wanted<'g>>> {
        if selection.all || has_one_value(geometry) {
            return Ok(Some(Wanted { geometry, best: None, optimum: None }));
        }
        let solution = solve(geometry.model, options)?;
        if !solution.status.is_proven() {
            return Err(Error::Stopped);
        }
        let Some(best) = solution.board else { return Ok(None) };
        let board = geometry.slots_of(best.placement());
        let optimum = Optimum {
            score: Tally::objective(geometry.model)?.score(best.value()),
            board: board.ok_or_else(|| Error::Fault("a valid board has no slots".into()))?,
        };
        Ok(Some(Wanted { geometry, best: Some(best), optimum: Some(optimum) }))
    }

    pub fn value(&self) -> Option<&Number> {
        self.best.as_ref().map(Verified::value)
    }

    pub fn counter<'a>(&'a self, options: &'a Options) -> Result<Counter<'a>> {
        let ilp = || Ok(compile(self.geometry.model, options.formulation, &options.control)?.ilp);
        Counter::new(self.geometry, self.optimum.as_ref(), ilp, &options.control)
    }

    /// Checks a board that an engine has found. If it is not a wanted one, that is a fault.
    pub fn verify(&self, slots: &[Slot]) -> Result<Verified> {
        let placement = self.geometry.placement(slots.iter().copied());
        let board = verify(self.geometry.model, &placement, "the count")?;
        match self.value() {
            Some(best) if best != board.value() => Err(Error::Fault(format!(
                "the count met a board of value {}, but the optimum is {best}",
                board.value()
            ))),
            _ => Ok(board),
        }
    }

    /// A fault if a board is known, though a whole search met none.
    pub fn confirm_none(&self) -> Result<()> {
        self.value().iter().try_for_each(|best| {
            Err(Error::Fault(format!("a checked board has the value {best}, but the count is 0")))
        })
    }
}

/// Whether the constraints fix every term of the objective, so that all valid boards are optimal.
fn has_one_value(geometry: &Geometry) -> bool {
    let model = geometry.model;
    let is_pinned = |term: Term| {
        let Span { min, max } = span_of(model, term);
        min.is_some() && min == max
    };
    let mut counted = (geometry.addable - geometry.blockers).iter();
    let are_all_pinned = counted.all(|piece| is_pinned(Term::Count(piece)));
    let is_fixed = |term: Term| is_pinned(term) || (term == Term::Pieces && are_all_pinned);
    model.objective.sum.terms.iter().all(|&(term, _)| is_fixed(term))
}
