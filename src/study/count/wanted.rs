//! Which boards a count or a list is after, and the check that a board is one of them.

use super::{Selection, classes, swaps};
use crate::check::Verified;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, Slot, Span, span_of};
use crate::instance::{Instance, Map};
use crate::model::{Model, Number, Term};
use crate::options::Options;
use crate::portfolio::{Gives, Listing, verify};
use crate::schedule::Refusals;
use crate::search::count::{Counter, Method, Optimum};
use crate::study::solve::{CrossCheck, solve, stage};
use crate::study::team;

pub struct Wanted<'a> {
    model: &'a Model,
    /// With every objective but the last held at its optimum, if the best boards are wanted.
    pub instance: Instance,
    /// The symmetries that make classes, if they may swap types.
    with_swaps: Option<Vec<Map>>,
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
    pub fn new(model: &'a Model, selection: Selection, options: &Options) -> Result<Wanted<'a>> {
        let (control, mut instance) = (&options.control, Instance::new(model, &options.control)?);
        let swaps_types = selection.classes && !model.interchangeable.is_empty();
        if !swaps_types {
            // Too many are refused before the solve.
            classes::symmetries(&instance, selection, control)?;
        }
        let (mut best, mut refuted_by, mut cross_check) = (None, None, None);
        if !selection.all && !has_one_value(&instance.geometry) {
            let only_counts =
                team::solvers(options)?.iter().all(|engine| engine.gives == Gives::Nothing);
            let every_engine = options.with_every_engine();
            let solution = solve(model, if only_counts { &every_engine } else { options })?;
            if !solution.status.is_proven() {
                return Err(Error::Stopped);
            }
            refuted_by = solution.proved_by.filter(|_| solution.board.is_none());
            (best, cross_check) = (solution.board, solution.cross_check);
        }
        let values = best.as_ref().and_then(|best| best.values().split_last());
        if let Some((_, earlier)) = values.filter(|(_, earlier)| !earlier.is_empty()) {
            instance = Instance::new(&stage(model, earlier), control)?;
        }
        let last = values.map(|(last, _)| last);
        let with_swaps =
            swaps_types.then(|| swaps::group(&mut instance, last, options)).transpose()?;
        let optimum = |(best, last): (&Verified, &Number)| -> Result<Optimum> {
            let board = instance.geometry.slots_of(best.placement());
            let board = board.ok_or_else(|| Error::Fault("a valid board has no slots".into()))?;
            Ok(Optimum { score: instance.objective.score(last), board })
        };
        let optimum = best.as_ref().zip(last).map(optimum).transpose()?;
        Ok(Wanted { model, instance, with_swaps, best, optimum, refuted_by, cross_check })
    }

    /// The symmetries that make classes.
    pub fn group(&self, selection: Selection, options: &Options) -> Result<&[Map]> {
        let plain = || classes::symmetries(&self.instance, selection, &options.control);
        self.with_swaps.as_deref().map_or_else(plain, Ok)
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
        Counter::new(&self.instance, self.optimum.as_ref(), methods, refuse, options)
    }

    /// Checks a board that an engine has found. If it is not a wanted one, that is a fault.
    pub fn verify(&self, slots: &[Slot]) -> Result<Verified> {
        let placement = self.instance.geometry.placement(slots.iter().copied());
        let board = verify(self.model, &placement, "the count")?;
        let optima = self.best.iter().flat_map(Verified::values);
        match optima.zip(board.values()).find(|(best, value)| best != value) {
            Some((best, value)) => Err(Error::Fault(format!(
                "the count met a board of value {value}, but the optimum is {best}"
            ))),
            None => Ok(board),
        }
    }

    /// A fault if a board is known, though a whole search met none.
    pub fn confirm_none(&self) -> Result<()> {
        self.value().iter().try_for_each(|best| {
            Err(Error::Fault(format!("a checked board has the value {best}, but the count is 0")))
        })
    }
}

/// Whether the constraints fix every term of the objectives, so that all valid boards are optimal.
fn has_one_value(geometry: &Geometry) -> bool {
    let model = &geometry.model;
    let is_pinned = |term: Term| {
        let Span { min, max } = span_of(model, term);
        min.is_some() && min == max
    };
    let mut counted = (geometry.addable - geometry.blockers).iter();
    let are_all_pinned = counted.all(|piece| is_pinned(Term::Count(piece)));
    let is_fixed = |term: Term| is_pinned(term) || (term == Term::Pieces && are_all_pinned);
    let mut sums = model.all_objectives().map(|objective| objective.sum.plain_terms());
    sums.all(|terms| terms.is_some_and(|terms| terms.iter().all(|&(term, _)| is_fixed(term))))
}
