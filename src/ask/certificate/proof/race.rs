//! The arguments that need a search share the threads, until one of them ends.

use std::sync::Arc;

use super::border::Framing;
use super::cases::Cases;
use super::claim::Refutation;
use super::joined::Joining;
use super::search::Rehearsed;
use super::symmetry::Symmetries;
use super::tiles::Tiling;
use super::walk::RecordedSearch;
use super::{Decided, Prover};
use crate::engines::options::Options;
use crate::engines::team::Listing;
use crate::engines::{ilp, narrow};
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::Variable;
use crate::problem::effort::{Attempt, Effort};
use crate::run::parallel::lock;
use crate::run::schedule::{self, Finish, Runner, Work, once_started};

/// An argument at work. It pauses when its slice is spent.
type Rehearsal<'a> = Work<'a, Decided>;

/// One claim, and what the arguments for it share.
struct Race<'a> {
    prover: &'a Prover<'a>,
    least: i64,
    cases: Arc<Cases>,
    symmetries: Arc<Symmetries>,
}

/// One way to prove a claim.
struct Argument {
    /// The engine that argues in the same way. To choose it or leave it out does the same to this.
    engine: &'static Listing,
    weight: f64,
    /// Whether it serves every model.
    is_general: bool,
    start: for<'a> fn(&'a Race<'a>, &mut Effort) -> Attempt<Rehearsal<'a>>,
}

const ARGUMENTS: &[Argument] = &[
    Argument { engine: &ilp::lp::LISTING, weight: 1.0, is_general: true, start: search },
    Argument { engine: &narrow::tiling::LISTING, weight: 0.4, is_general: false, start: tiling },
    Argument { engine: &narrow::tiling::LISTING, weight: 2.0, is_general: false, start: joined },
    Argument { engine: &narrow::border::LISTING, weight: 1.0, is_general: false, start: border },
    #[cfg(feature = "sat")]
    Argument { engine: &ilp::sat::LISTING, weight: 0.6, is_general: true, start: clauses },
];

impl Prover<'_> {
    /// Finds an argument that no board costs less than `least`, or a board that does. If `options`
    /// choose or leave out engines that have an argument, the same goes for those.
    pub fn rehearse(&self, least: i64, options: &Options) -> Result<Decided> {
        if self.prices.least >= least {
            return Ok(Decided::Proved(self.by_prices(least)));
        }
        let control = &options.control;
        let symmetries =
            Symmetries::find(self.formula, &self.premises, &self.view, control)?.into();
        let race = &Race {
            prover: self,
            least,
            cases: Cases::of(self.formula, &self.premises).into(),
            symmetries,
        };
        let is_any_chosen = ARGUMENTS.iter().any(|one| one.is_general && options.uses(one.engine));
        let mut runners = Vec::new();
        for &Argument { engine, weight, start, .. } in ARGUMENTS {
            if !is_any_chosen || options.uses(engine) {
                runners.push(Runner {
                    name: engine.name,
                    weight,
                    work: once_started(move |effort| start(race, effort)),
                });
            }
        }
        let refusals = match schedule::race(runners, options.thread_count(), control)? {
            Finish::Won(_, outcome) => return Ok(outcome),
            Finish::Lost(refusals) => refusals,
        };
        control.proceed()?;
        let is_general =
            |name| ARGUMENTS.iter().any(|one| one.is_general && one.engine.name == name);
        let (_, reason) =
            refusals.iter().find(|(name, _)| is_general(*name)).ok_or(Error::Stopped)?;
        let cause = format!("this proof passes a limit: {}", reason.cause());
        Err(Error::input(cause, "use a smaller board, and leave out no engine"))
    }
}

impl Race<'_> {
    fn proved(&self, refutation: Refutation, title: &'static str) -> Decided {
        Decided::Proved(self.prover.claim(self.least, refutation, title))
    }

    /// By the board that has `ones`, and the pieces that every board has.
    fn beaten(&self, ones: Vec<Variable>) -> Decided {
        let fixed =
            (0..).zip(&self.prover.premises.fixed).filter(|(_, value)| **value == Some(true));
        let all =
            std::collections::BTreeSet::from_iter(fixed.map(|(variable, _)| variable).chain(ones));
        Decided::Beaten(
            all.into_iter().filter_map(|variable| self.prover.formula.piece(variable)).collect(),
        )
    }
}

fn search<'a>(race: &'a Race<'a>, effort: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let Race { prover: Prover { view, .. }, least, cases, symmetries } = race;
    let mut walk = RecordedSearch::new(view, *least, &symmetries.maps, &cases.own, effort)?;
    let mut search = Some(Rehearsed::new(&walk, symmetries.clone(), cases.clone()));
    Ok(Box::new(move |effort| {
        let ending = walk.advance(effort);
        if let Some(search) = &mut search {
            for step in walk.take_steps() {
                search.note(step);
            }
        }
        if let Some(ones) = lock(&walk.record).better.take() {
            return Ok(race.beaten(ones));
        }
        ending.map(|()| {
            race.proved(
                Refutation::Search(search.take().expect("it ends once")),
                ilp::lp::LISTING.title,
            )
        })
    }))
}

fn tiling<'a>(race: &'a Race<'a>, _: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let mut tiling = Tiling::new(race.prover.formula, &race.prover.premises)?;
    Ok(Box::new(move |effort| {
        Ok(race.proved(
            Refutation::Prices(tiling.advance(race.least, effort)?),
            narrow::tiling::LISTING.title,
        ))
    }))
}

fn joined<'a>(race: &'a Race<'a>, _: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let mut joining = Joining::new(race.prover.formula, &race.prover.premises)?;
    Ok(Box::new(move |effort| {
        Ok(race.proved(Refutation::Bands(joining.advance(race.least, effort)?), "joined bands"))
    }))
}

fn border<'a>(race: &'a Race<'a>, _: &mut Effort) -> Attempt<Rehearsal<'a>> {
    let mut framing = Framing::new(race.prover.formula, &race.prover.view)?;
    Ok(Box::new(move |effort| {
        let border = framing.advance(race.least, effort)?;
        Ok(race.proved(Refutation::Border(border), narrow::border::LISTING.title))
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
        None => Ok(race.proved(Refutation::Clauses(rows.clone()), ilp::sat::LISTING.title)),
    }))
}
