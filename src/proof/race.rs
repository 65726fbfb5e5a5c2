//! The arguments that need a search share the threads, until one of them ends.

use std::sync::{Arc, Mutex};

use super::cases::Cases;
use super::claim::Refutation;
use super::search::Rehearsed;
use super::symmetry::Symmetries;
use super::tiles::Tiling;
use super::walk::Walk;
use super::{Outcome, Prover};
use crate::effort::{Attempt, Effort};
use crate::error::{Error, Result};
use crate::formula::Variable;
use crate::options::Options;
use crate::parallel::lock;
use crate::schedule::{Entrant, Scheduler, resuming, run};

/// An argument at work. It pauses when its slice is spent.
type Rehearsal<'a> = Box<dyn FnMut(&mut Effort) -> Attempt<Outcome> + Send + 'a>;

/// One claim, and what the arguments for it share.
struct Race<'a> {
    prover: &'a Prover<'a>,
    least: i64,
    cases: Arc<Cases>,
    symmetries: Arc<Symmetries>,
}

type Start = for<'a> fn(&'a Race<'a>, &mut Effort) -> Attempt<Rehearsal<'a>>;

/// Each by the name of the engine that argues in the same way, and with its share of the threads.
const ARGUMENTS: &[(&str, f64, Start)] = &[
    ("lp", 1.0, search),
    ("tiling", 0.4, tiling),
    #[cfg(feature = "sat")]
    ("sat", 0.6, clauses),
];

impl Prover<'_> {
    /// Finds an argument that no board costs less than `least`, or a board that does. If `options`
    /// choose or leave out engines that have an argument, the same goes for those.
    pub fn rehearse(&self, least: i64, options: &Options) -> Result<Outcome> {
        if self.prices.least >= least {
            return Ok(Outcome::Proved(self.by_prices(least)));
        }
        let (control, outcome) = (&options.control.split_observed(), &Mutex::new(None));
        let symmetries =
            Symmetries::find(self.formula, &self.premises, &self.view, control)?.into();
        let race = &Race {
            prover: self,
            least,
            cases: Cases::of(self.formula, &self.premises).into(),
            symmetries,
        };
        let is_any_chosen =
            ARGUMENTS.iter().any(|(name, ..)| *name != "tiling" && options.uses(name));
        let entrant = |&(name, share, start): &(&'static str, f64, Start)| Entrant {
            name,
            start: Box::new(move |effort| {
                effort.admit(1)?;
                let mut rehearsal = start(race, effort)?;
                resuming(move |effort| {
                    let own = rehearsal(effort)?;
                    lock(outcome).get_or_insert(own);
                    control.cancel();
                    Ok(())
                })
            }),
            share: Box::new(move || share),
            patience: None,
        };
        let chosen = ARGUMENTS.iter().filter(|(name, ..)| !is_any_chosen || options.uses(name));
        let scheduler = Scheduler::new(chosen.map(entrant).collect(), || 0, control)?;
        run(&scheduler, options.thread_count(), u64::MAX, control, None)?;
        let refusals = scheduler.refusals();
        let outcome = lock(outcome).take();
        outcome.ok_or_else(|| match refusals.iter().find(|(name, _)| *name != "tiling") {
            Some((_, reason)) if !options.control.stopped() => {
                let cause = format!("this proof passes a limit: {}", reason.cause());
                Error::input(cause, "use a smaller board, and leave out no engine")
            }
            _ => Error::Stopped,
        })
    }
}

impl Race<'_> {
    fn proved(&self, refutation: Refutation, title: &'static str) -> Outcome {
        Outcome::Proved(self.prover.claim(self.least, refutation, title))
    }

    /// By the board that has `ones`, and the pieces that every board has.
    fn beaten(&self, ones: Vec<Variable>) -> Outcome {
        let fixed =
            (0..).zip(&self.prover.premises.fixed).filter(|(_, value)| **value == Some(true));
        let all =
            std::collections::BTreeSet::from_iter(fixed.map(|(variable, _)| variable).chain(ones));
        Outcome::Beaten(
            all.into_iter().filter_map(|variable| self.prover.formula.piece(variable)).collect(),
        )
    }
}

fn search<'a>(race: &'a Race<'a>, effort: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let Race { prover: Prover { view, .. }, least, cases, symmetries } = race;
    let mut walk = Walk::new(view, *least, &symmetries.maps, &cases.own, effort)?;
    let mut search = Some(Rehearsed::new(&walk, symmetries.clone(), cases.clone()));
    Ok(Box::new(move |effort| {
        let ending = walk.advance(effort);
        search
            .iter_mut()
            .for_each(|search| walk.take_steps().into_iter().for_each(|step| search.note(step)));
        if let Some(ones) = lock(&walk.record).better.take() {
            return Ok(race.beaten(ones));
        }
        ending.map(|()| {
            race.proved(Refutation::Search(search.take().expect("it ends once")), "LP search")
        })
    }))
}

fn tiling<'a>(race: &'a Race<'a>, _: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let mut tiling = Tiling::new(race.prover.formula, &race.prover.premises)?;
    Ok(Box::new(move |effort| {
        Ok(race.proved(Refutation::Prices(tiling.advance(race.least, effort)?), "tiling"))
    }))
}

#[cfg(feature = "sat")]
fn clauses<'a>(race: &'a Race<'a>, effort: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let Prover { formula, premises, .. } = race.prover;
    let rows =
        Arc::new(super::clauses::Rows::new(formula, &premises.swaps, race.cases.clone(), effort)?);
    let claim = formula.objective.at_least(race.least);
    let mut solve = rows.rehearsal(formula, &claim, effort)?;
    Ok(Box::new(move |effort| match solve(effort)? {
        Some(ones) => Ok(race.beaten(ones)),
        None => Ok(race.proved(Refutation::Clauses(rows.clone()), "clause learning")),
    }))
}
