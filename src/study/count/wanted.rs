//! Which boards a count or a list is after, and the check that a board is one of them.

use super::Selection;
use crate::check::Verified;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, Slot, Span, span_of};
use crate::instance::Instance;
use crate::model::{Number, Term};
use crate::options::Options;
use crate::portfolio::{Gives, Listing, verify};
use crate::schedule::Refusals;
use crate::search::count::{Counter, Method, Optimum};
use crate::study::solve::{CrossCheck, solve};
use crate::study::team;

pub struct Wanted<'a> {
    instance: &'a Instance,
    /// An optimal board; `None` if every valid board is wanted, or none is valid.
    pub best: Option<Verified>,
    optimum: Option<Optimum>,
    /// The engine that has proved that no board is valid, if one has.
    pub refuted_by: Option<&'static str>,
    /// Of the solve for the optimum.
    pub cross_check: Option<CrossCheck>,
}

impl<'a> Wanted<'a> {
    /// Proves the optimum where it is needed.
    pub fn new(
        instance: &'a Instance,
        selection: Selection,
        options: &Options,
    ) -> Result<Wanted<'a>> {
        let mut wanted =
            Wanted { instance, best: None, optimum: None, refuted_by: None, cross_check: None };
        if selection.all || has_one_value(&instance.geometry) {
            return Ok(wanted);
        }
        let only_counts =
            team::solvers(options)?.iter().all(|engine| engine.gives == Gives::Nothing);
        let options = if only_counts { &options.with_every_engine() } else { options };
        let solution = solve(instance.model(), options)?;
        if !solution.status.is_proven() {
            return Err(Error::Stopped);
        }
        if let Some(best) = &solution.board {
            let board = instance.geometry.slots_of(best.placement());
            let board = board.ok_or_else(|| Error::Fault("a valid board has no slots".into()))?;
            wanted.optimum = Some(Optimum { score: instance.objective.score(best.value()), board });
        }
        wanted.refuted_by = solution.proved_by.filter(|_| solution.board.is_none());
        Ok(Wanted { best: solution.board, cross_check: solution.cross_check, ..wanted })
    }

    pub fn value(&self) -> Option<&Number> {
        self.best.as_ref().map(Verified::value)
    }

    /// A counter with the engines that `options` allow.
    pub fn counter(&'a self, options: &'a Options) -> Result<Counter<'a>> {
        let method = |listing: &Listing| {
            Some(Method::new(listing.name, listing.counting?, listing.count_share))
        };
        let methods = team::counters(options)?.into_iter().filter_map(method).collect();
        let refuse = |refusals: &Refusals| {
            let refusal =
                team::unsuited(refusals, options).or_else(|| team::beyond_limits(refusals));
            refusal.unwrap_or_else(|| {
                Error::input("none of these engines can count this model", "leave fewer out")
            })
        };
        Counter::new(self.instance, self.optimum.as_ref(), methods, refuse, options)
    }

    /// Checks a board that an engine has found. If it is not a wanted one, that is a fault.
    pub fn verify(&self, slots: &[Slot]) -> Result<Verified> {
        let placement = self.instance.geometry.placement(slots.iter().copied());
        let board = verify(self.instance.model(), &placement, "the count")?;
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
    let model = &geometry.model;
    let is_pinned = |term: Term| {
        let Span { min, max } = span_of(model, term);
        min.is_some() && min == max
    };
    let mut counted = (geometry.addable - geometry.blockers).iter();
    let are_all_pinned = counted.all(|piece| is_pinned(Term::Count(piece)));
    let is_fixed = |term: Term| is_pinned(term) || (term == Term::Pieces && are_all_pinned);
    model.objective.sum.terms.iter().all(|&(term, _)| is_fixed(term))
}
