//! The only user of good_lp and highs-sys.
//!
//! HiGHS can ignore its limits for a minute, so it never runs on the caller's thread. It runs on a
//! thread or in a child process, streams what it finds, and is left behind when time is up.

mod child;
mod exit;
mod job;
mod native;

pub use child::serve;
pub use exit::exit_now;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::ilp::{Ilp, Variable};
pub use job::Relaxation;
use job::{Event, Job, Link};

/// Beyond these, HiGHS's tolerances let wrong answers through.
const MAX_ROW_FACTOR: i64 = 100_000;
const MAX_OBJECTIVE: i64 = 1_000_000_000_000;
/// An ILP with no more nonzeros than this answers an interrupt at once, and needs no process.
const SMALL: usize = 1_000;
const POLL: Duration = Duration::from_millis(2);

/// How to run HiGHS.
#[derive(Clone, Debug)]
pub struct Highs {
    pub threads: usize,
    pub seed: u64,
    pub presolve: bool,
    /// A program and its argument that run [`serve`]. Without one, HiGHS runs in this process.
    pub worker: Option<(PathBuf, &'static str)>,
}

/// The caller's side of a solve. Scores are values of `Ilp::objective`.
pub trait Listener {
    /// A solution, as the variables that are 1.
    fn solution(&mut self, ones: &[Variable]) -> Result<()>;

    /// No solution scores more.
    fn bound(&mut self, score: i64) -> Result<()>;

    /// A solution found elsewhere since the last call.
    fn hint(&mut self) -> Option<Vec<Variable>>;
}

/// What a solve proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// `None` if there is no solution.
    pub optimum: Option<i64>,
    /// The nodes of the search tree.
    pub nodes: u64,
}

impl Highs {
    /// Solves `ilp` with a gap of zero, or gives [`Error::Stopped`].
    pub fn solve(
        &self,
        ilp: &Ilp,
        control: &Control,
        listener: &mut impl Listener,
    ) -> Result<Proof> {
        check_factors(ilp)?;
        if has_impossible_row(ilp) {
            return Ok(Proof { optimum: None, nodes: 0 });
        }
        if ilp.variables == 0 {
            listener.solution(&[])?;
            return Ok(Proof { optimum: Some(ilp.objective.constant), nodes: 0 });
        }
        let link = self.start(ilp, true, listener.hint(), control)?;
        loop {
            match next_event(&link, control)? {
                Some(Event::Solution(ones)) => listener.solution(&ones)?,
                Some(Event::Bound(score)) => listener.bound(score)?,
                Some(Event::Infeasible { nodes }) => return Ok(Proof { optimum: None, nodes }),
                Some(Event::Optimal { ones, objective, nodes }) => {
                    let optimum = exact_optimum(ilp, &ones, objective)?;
                    listener.solution(&ones)?;
                    return Ok(Proof { optimum: Some(optimum), nodes });
                }
                Some(other) => return Err(unexpected(other)),
                // A worker that has ended needs no hints.
                None => listener.hint().into_iter().for_each(|ones| drop(link.hints.send(ones))),
            }
        }
    }

    /// Solves `ilp` with each variable anywhere from 0 to 1. `None` if that is infeasible.
    pub fn relax(&self, ilp: &Ilp, control: &Control) -> Result<Option<Relaxation>> {
        check_factors(ilp)?;
        if has_impossible_row(ilp) {
            return Ok(None);
        }
        if ilp.variables == 0 {
            return Ok(Some(Relaxation {
                score: ilp.objective.constant as f64,
                ..Relaxation::default()
            }));
        }
        let link = self.start(ilp, false, None, control)?;
        loop {
            match next_event(&link, control)? {
                Some(Event::Relaxed(relaxation)) => return Ok(Some(relaxation)),
                Some(Event::Infeasible { .. }) => return Ok(None),
                Some(other) => return Err(unexpected(other)),
                None => {}
            }
        }
    }

    fn start(
        &self,
        ilp: &Ilp,
        binary: bool,
        start: Option<Vec<Variable>>,
        control: &Control,
    ) -> Result<Link> {
        control.proceed()?;
        let Highs { threads, seed, presolve, .. } = *self;
        let seconds = control.time_left().map(|left| left.as_secs_f64());
        let job = Job { ilp: ilp.clone(), binary, start, threads, seed, presolve, seconds };
        match &self.worker {
            Some((program, argument)) if ilp.nonzeros() > SMALL => {
                child::spawn(program, argument, job)
            }
            _ => {
                let ((hints, hints_in), (events_out, events)) = (mpsc::channel(), mpsc::channel());
                exit::await_runs_at_exit();
                std::thread::spawn(move || {
                    let _running = exit::hold_off();
                    native::run(&job, hints_in, &|event| drop(events_out.send(event)))
                });
                Ok(Link { hints, events, process: None })
            }
        }
    }
}

/// `None` after a short wait with no news. News that has come is read even when time is up.
fn next_event(link: &Link, control: &Control) -> Result<Option<Event>> {
    match link.events.recv_timeout(POLL) {
        Ok(event) => Ok(Some(event)),
        Err(RecvTimeoutError::Timeout) => control.proceed().map(|()| None),
        Err(RecvTimeoutError::Disconnected) => {
            control.proceed()?;
            Err(Error::Fault("HiGHS ended with no answer; it may have run out of memory".into()))
        }
    }
}

fn unexpected(event: Event) -> Error {
    match event {
        Event::Stopped => Error::Stopped,
        Event::OutOfMemory => {
            Error::input("HiGHS ran out of memory", "use a smaller board, or allow more memory")
        }
        Event::Failed(reason) => Error::Fault(format!("HiGHS failed: {reason}")),
        other => Error::Fault(format!("HiGHS gave an answer of the wrong kind: {other:?}")),
    }
}

/// HiGHS takes a model with no columns for solved, whatever its rows say.
fn has_impossible_row(ilp: &Ilp) -> bool {
    ilp.rows().any(|row| row.terms.is_empty() && !row.allows(0))
}

fn check_factors(ilp: &Ilp) -> Result<()> {
    let is_large = |&(_, factor): &(Variable, i64)| factor.abs() > MAX_ROW_FACTOR;
    if ilp.rows().flat_map(|row| row.terms).any(is_large) {
        return Err(too_fine(&format!("a constraint has a factor above {MAX_ROW_FACTOR}")));
    }
    if ilp.objective.terms.iter().map(|(_, by)| i128::from(by.abs())).sum::<i128>()
        > MAX_OBJECTIVE.into()
    {
        return Err(too_fine(&format!(
            "the objective's factors add up to more than {MAX_OBJECTIVE}"
        )));
    }
    Ok(())
}

/// The score of `ones`, provided that HiGHS's tolerances did not make it claim another.
fn exact_optimum(ilp: &Ilp, ones: &[Variable], claimed: f64) -> Result<i64> {
    let mut values = vec![false; ilp.variables];
    ones.iter().for_each(|&variable| values[variable as usize] = true);
    let score = ilp.objective.value(&values);
    if (claimed - score as f64).abs() < 0.5 {
        Ok(score)
    } else {
        Err(too_fine("the objective is too finely spaced"))
    }
}

fn too_fine(cause: &str) -> Error {
    Error::input(
        format!("HiGHS cannot solve this exactly: scaled to whole numbers, {cause}"),
        "round the factors and weights to fewer digits",
    )
}
