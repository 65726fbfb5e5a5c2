//! The best placement, with its proven bound.

#[cfg(test)]
mod large_factor_tests;
mod race;
#[cfg(test)]
mod search_tests;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use super::ledger::{Entries, Ledger, SharedEntries};
use super::punctual::punctually;
use super::{Engine, Options, by_highs};
use crate::check::Verified;
use crate::compile::{Formulation, compile};
use crate::error::{Error, Result};
use crate::geometry::reduce;
use crate::highs::{Highs, is_trusted};
use crate::model::{Linear, Model, Number};

/// What a solve proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No board is better than the one found.
    Optimal,
    /// There is a board, and work stopped before the gap was closed.
    Feasible,
    /// No board is valid.
    Infeasible,
    /// Work stopped with no board and no proof that there is none.
    Unknown,
}

impl Status {
    /// The name in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Feasible => "feasible",
            Status::Infeasible => "infeasible",
            Status::Unknown => "unknown",
        }
    }

    /// Whether the question is settled.
    pub fn is_proven(self) -> bool {
        matches!(self, Status::Optimal | Status::Infeasible)
    }
}

/// The answer of [`solve`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub status: Status,
    /// The best board found.
    pub board: Option<Verified>,
    /// No board has a better value than this.
    pub bound: Option<Number>,
    /// The engine whose bound closed the gap.
    pub proved_by: Option<&'static str>,
    /// The wall time taken.
    pub elapsed: Duration,
}

impl Solution {
    fn of(entries: Entries, elapsed: Duration) -> Solution {
        let status = match (entries.is_closed, entries.best.is_some()) {
            (true, true) => Status::Optimal,
            (true, false) => Status::Infeasible,
            (false, true) => Status::Feasible,
            (false, false) => Status::Unknown,
        };
        let proved_by = entries.bound_by.filter(|_| entries.is_closed);
        Solution { status, board: entries.best, bound: entries.bound_value, proved_by, elapsed }
    }

    /// The value of the best board.
    pub fn value(&self) -> Option<&Number> {
        self.board.as_ref().map(Verified::value)
    }
}

/// Finds the best placement of `model`. If stopped, it returns the best board and bound so far.
pub fn solve(model: &Model, options: &Options) -> Result<Solution> {
    solve_from(model, Known::default(), options)
}

/// What an earlier solve of the same model has found.
#[derive(Clone, Default)]
pub struct Known {
    pub board: Option<Verified>,
    pub bound: Option<Number>,
}

/// Like [`solve`], but the answer is no worse than what is `known`.
pub fn solve_from(model: &Model, known: Known, options: &Options) -> Result<Solution> {
    conclude(model, known, options, run)
}

/// Like [`solve_from`], but a model whose ILP passes a limit keeps what the searches found.
pub fn solve_within_limits(model: &Model, known: Known, options: &Options) -> Result<Solution> {
    conclude(model, known, options, |ledger, options| match run(ledger, options) {
        Err(Error::Input(_)) => Ok(()),
        other => other,
    })
}

/// Asks HiGHS for any valid board, whatever its value. It gives up after a short search.
pub fn any_board(model: &Model, options: &Options) -> Result<Solution> {
    const MOST_NODES: i32 = 2_000;
    let mut model = model.clone();
    model.objective.sum = Linear::default();
    let options = Options { control: options.control.split(), ..options.clone() };
    conclude(&model, Known::default(), &options, |ledger, options| {
        let highs = Highs { most_nodes: Some(MOST_NODES), ..options.highs() };
        by_highs::solve(ledger, Formulation::Strong, &highs)
    })
}

/// Whether the ILP of `model` has factors beyond those that HiGHS is trusted with.
pub fn has_large_factors(model: &Model, options: &Options) -> bool {
    compile(model, options.formulation, &options.control)
        .is_ok_and(|compiled| !is_trusted(&compiled.ilp))
}

fn run(ledger: &Ledger, options: &Options) -> Result<()> {
    let engines = |ledger: &Ledger| match options.engine {
        Engine::Auto => race::run(ledger, options),
        Engine::Highs => by_highs::solve(ledger, options.formulation, &options.highs()),
    };
    let reduction =
        (options.formulation == Formulation::Strong).then(|| reduce(ledger.model)).flatten();
    let Some(reduction) = reduction else { return engines(ledger) };
    for model in [Some(&reduction.relaxed), reduction.exact.as_ref()].into_iter().flatten() {
        ledger.control.proceed()?;
        unless_stopped(engines(&ledger.stand_in(model)?))?;
    }
    Ok(())
}

/// Proves `solution` again with HiGHS alone: in another formulation, with no presolve and no type
/// dropped. Tells whether that finished; a disagreement is a fault.
pub fn cross_check(model: &Model, solution: &Solution, options: &Options) -> Result<bool> {
    let formulation = match options.formulation {
        Formulation::Lecture => Formulation::Strong,
        Formulation::Pairwise | Formulation::Strong => Formulation::Lecture,
    };
    let known = Known { board: solution.board.clone(), bound: None };
    let second = conclude(model, known, options, move |ledger, options| {
        by_highs::solve(ledger, formulation, &Highs { presolve: false, ..options.highs() })
    })?;
    match second.value() {
        Some(value) if second.value() != solution.value() && solution.status.is_proven() => {
            let claim = solution
                .value()
                .map_or("there is none".into(), |best| format!("the best is {best}"));
            let engine = solution.proved_by.unwrap_or_default();
            Err(Error::Fault(format!(
                "the cross-check found a board of value {value}, but {engine} says {claim}"
            )))
        }
        _ => Ok(second.status.is_proven()),
    }
}

/// Being stopped is no error where a ledger keeps what was found.
pub fn unless_stopped(result: Result<()>) -> Result<()> {
    match result {
        Err(Error::Stopped) => Ok(()),
        other => other,
    }
}

/// Lets `engines` fill a ledger, and reads the answer from it.
fn conclude(
    model: &Model,
    known: Known,
    options: &Options,
    engines: impl FnOnce(&Ledger, &Options) -> Result<()> + Send + 'static,
) -> Result<Solution> {
    let (start, entries) = (Instant::now(), SharedEntries::empty());
    if known.board.is_some() || known.bound.is_some() {
        let ledger = Ledger::writing_to(entries.clone(), model, &options.control)?;
        known.board.into_iter().try_for_each(|board| ledger.record(board))?;
        let bound = known.bound.map(|bound| ledger.objective.score(&bound));
        bound.into_iter().try_for_each(|bound| ledger.tighten(bound, "an earlier run"))?;
    }
    let written = entries.clone();
    let ending = punctually(model, options, |model, options| {
        engines(&Ledger::writing_to(written, model, &options.control)?, options)
    });
    match ending {
        // HiGHS has refused the model, and the searches were stopped.
        Err(Error::Input(_)) if options.control.stopped() && entries.lock().best.is_some() => {}
        ending => unless_stopped(ending)?,
    }
    Ok(Solution::of(entries.lock().clone(), start.elapsed()))
}
