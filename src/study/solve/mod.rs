//! The best placement, with its proven bound.

mod cross_check;
#[cfg(test)]
mod large_factor_tests;
mod part;
#[cfg(test)]
mod splitting_tests;
mod stages;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

pub use cross_check::{CrossCheck, solve_again};
#[cfg(feature = "system")]
pub use part::refuse_cross_check;
pub use part::{Part, join, solve_part};
pub use stages::{stage, with_one_objective};

use super::punctual::punctually;
use super::team;
use crate::check::Verified;
use crate::effort::MILLISECOND;
use crate::error::{Error, Result};
use crate::journal::Checkpoint;
use crate::model::{Linear, Model, Number};
use crate::options::Options;
use crate::portfolio::{Ledger, Solving};
pub use crate::record::Status;
use crate::record::{self, NamedPiece, Params, Solved, Stamp, Values};
use crate::schedule::{self, Refusals};

const BRIEF_WORK: u64 = 1_000 * MILLISECOND;

/// The answer of [`solve`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// What was proved.
    pub status: Status,
    /// The best board found.
    pub board: Option<Verified>,
    /// No board has a better value than this, by the first objective.
    pub bound: Option<Number>,
    /// The engine whose bound closed the gap.
    pub proved_by: Option<&'static str>,
    /// The wall time taken.
    pub elapsed: Duration,
    /// The second proof, if [`Options::cross_check`] has asked for one.
    pub cross_check: Option<CrossCheck>,
    /// The argument by which a certificate proves the status and the bound, if one was written.
    pub certified_by: Option<&'static str>,
    pub(crate) model: Arc<Model>,
    /// The titles of all engines on which the proof rests, those of inner teams too.
    pub(crate) provers: BTreeSet<String>,
}

impl Solution {
    fn of(ledger: &Ledger, elapsed: Duration) -> Solution {
        let entries = ledger.entries().clone();
        let status = match (entries.is_closed, entries.best.is_some()) {
            (true, true) => Status::Optimal,
            (true, false) => Status::Infeasible,
            (false, true) => Status::Feasible,
            (false, false) => Status::Unknown,
        };
        let proved_by = entries.bound_by.filter(|_| entries.is_closed);
        let provers = entries.provers();
        let (board, bound, model) = (entries.best, entries.bound_value, ledger.model.clone());
        Solution {
            status,
            board,
            bound,
            proved_by,
            elapsed,
            cross_check: None,
            certified_by: None,
            model,
            provers,
        }
    }

    /// The model that was solved.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Whether all that was asked is done: the proof, and the cross-check if one was wanted.
    pub fn is_complete(&self) -> bool {
        self.status.is_proven() && CrossCheck::is_done(&self.cross_check)
    }

    /// As plain data, with neither the board nor a stamp.
    pub(crate) fn summary(&self) -> Solved {
        Solved {
            status: self.status,
            value: self.value().and_then(record::rounded),
            bound: self.bound.as_ref().and_then(record::rounded),
            proved_by: self.proved_by.map(String::from),
            verified: self.board.is_some(),
            params: Params::of(&self.model),
            seconds: record::seconds(self.elapsed),
            exact_bound: self.bound.as_ref().and_then(record::fraction),
            exact_value: self.value().and_then(record::fraction),
            values: Some(Values::of(self.values())),
            second_proof: self.cross_check.as_ref().map(CrossCheck::record),
            certified_by: self.certified_by.map(String::from),
            placement: None,
            stamp: None,
        }
    }

    pub(crate) fn record(&self, with_board: bool) -> Solved {
        let placement =
            with_board.then(|| NamedPiece::all(&self.model, self.board.as_ref()).collect());
        Solved { placement, stamp: Some(Stamp::of(&self.model)), ..self.summary() }
    }

    /// The value of the best board.
    pub fn value(&self) -> Option<&Number> {
        self.board.as_ref().map(Verified::value)
    }

    /// Its value by every objective, in order of priority; none if there is no board.
    pub fn values(&self) -> &[Number] {
        self.board.as_ref().map_or(&[], Verified::values)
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
    stages::in_stages(model, known, |model, known| solve_stage(model, known, options))
}

fn solve_stage(model: &Model, known: Known, options: &Options) -> Result<Solution> {
    let start = options.control.now();
    // The engine behind a known bound could not be left out of the second proof.
    let known = Known { bound: known.bound.filter(|_| !options.cross_check), ..known };
    let mut solution = conclude(model, known, options, run)?;
    if options.cross_check {
        solution.cross_check = Some(cross_check::cross_check(&solution, options)?);
        solution.elapsed = options.control.since(start);
    }
    Ok(solution)
}

/// Like [`solve_from`], but a model that passes a limit is left open, and not refused.
pub fn solve_within_limits(model: &Model, known: Known, options: &Options) -> Result<Solution> {
    stages::in_stages(model, known, |model, known| {
        conclude(model, known, options, |ledger, options| run_reduced(ledger, options).map(drop))
    })
}

/// Like [`solve`], but it gives up after a short search.
pub fn solve_briefly(model: &Model, options: &Options) -> Result<Solution> {
    stages::in_stages(model, Known::default(), |model, known| {
        conclude(model, known, &options.silent(), |ledger, options| {
            let solving = Solving::new(ledger.clone(), team::solvers(options)?, options);
            work_on(solving, BRIEF_WORK, "", options).map(drop)
        })
    })
}

/// Looks for any valid board, whatever its value. It gives up after a short search.
pub fn any_board(model: &Model, options: &Options) -> Result<Solution> {
    let mut model = model.clone();
    model.objective.sum = Linear::default();
    conclude(&model, Known::default(), &options.silent().with_every_engine(), |ledger, options| {
        work_on(
            Solving::as_written(ledger.clone(), team::solvers(options)?, options),
            BRIEF_WORK,
            "",
            options,
        )
        .map(drop)
    })
}

/// A model that passes a limit is refused, unless some engine has made a board of it.
fn run(ledger: &Arc<Ledger>, options: &Options) -> Result<()> {
    let refusals = run_reduced(ledger, options)?;
    let has_result =
        ledger.is_closed() || ledger.best_pieces() > ledger.model.placed.pieces().len();
    team::beyond_limits(&refusals).filter(|_| !has_result).map_or(Ok(()), Err)
}

/// Works on the model without its dominated types, and gives the engines' refusals.
fn run_reduced(ledger: &Arc<Ledger>, options: &Options) -> Result<Refusals> {
    let solving = Solving::new(ledger.clone(), team::solvers(options)?, options);
    let refusals = work_on(solving, u64::MAX, "solve", options)?;
    team::unsuited(&refusals, options).map_or(Ok(refusals), Err)
}

fn work_on(
    solving: Solving,
    most_work: u64,
    question: &str,
    options: &Options,
) -> Result<Refusals> {
    solving.take_boards_of_other_versions();
    let place = checkpoint(&solving.ledger.model, question, options);
    let ending = schedule::run(
        &solving,
        options.thread_count(),
        most_work,
        &options.control,
        place.as_ref(),
    );
    let (refusals, _) = solving.end();
    ending.map(|()| refusals)
}

/// Where the journal, if there is one, keeps the progress on this `question`.
fn checkpoint(model: &Model, question: &str, options: &Options) -> Option<Checkpoint> {
    let key = || format!("{question} {} {}", options.formulation.name(), model.fingerprint());
    options.journal.as_ref().map(|journal| journal.checkpoint(key()))
}

/// Being stopped is no error where a ledger keeps what was found.
pub fn unless_stopped<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Stopped) => Ok(None),
        other => other.map(Some),
    }
}

/// Lets `engines` fill a ledger, and reads the answer from it.
fn conclude(
    model: &Model,
    known: Known,
    options: &Options,
    engines: impl FnOnce(&Arc<Ledger>, &Options) -> Result<()> + Send + 'static,
) -> Result<Solution> {
    let (start, ledger) = (options.control.now(), Arc::new(Ledger::new(model, &options.control)?));
    known.board.into_iter().try_for_each(|board| ledger.record(board))?;
    let bound = known.bound.map(|bound| ledger.objective.score(&bound));
    bound.into_iter().try_for_each(|bound| ledger.tighten(bound, "an earlier run"))?;
    let shared = ledger.clone();
    unless_stopped(punctually(model, options, move |_, options| engines(&shared, options)))?;
    Ok(Solution::of(&ledger, options.control.since(start)))
}
