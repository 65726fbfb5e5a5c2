//! The only user of good_lp and highs-sys.
//!
//! HiGHS's branch and cut can ignore its limits for a minute, so it never runs on the caller's
//! thread. It runs on a thread or in a child process, streams what it finds, and is left behind
//! when time is up.

mod child;
mod exit;
mod job;
mod native;
#[cfg(test)]
mod tests;
mod trust;
mod warm;

pub use child::{Worker, serve};
pub use exit::exit_now;
pub use job::Relaxation;
pub use trust::is_trusted;
pub use warm::{Answer, WarmLp};

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::ilp::{Ilp, Variable};
use job::{Event, Job, Link};

/// An ILP with no more nonzeros than this answers an interrupt at once, and needs no process.
const SMALL: usize = 1_000;
const POLL: Duration = Duration::from_millis(2);

/// How to run HiGHS.
#[derive(Clone, Debug)]
pub struct Highs {
    pub threads: usize,
    pub seed: u64,
    pub presolve: bool,
    /// The most nodes of the search tree.
    pub most_nodes: Option<i32>,
    /// Without one, HiGHS runs in this process.
    pub worker: Option<Worker>,
}

/// The caller's side of a solve. Scores are values of `Ilp::objective`.
pub trait Listener {
    /// A solution that obeys every row exactly, as the variables that are 1.
    fn solution(&mut self, ones: &[Variable]) -> Result<()>;

    /// The bound that the run has reached. It is only news, since the run may yet fail.
    fn pending_bound(&mut self, score: i64);

    /// The best score of any solution that the caller knows, or `i64::MIN`.
    fn best_score(&self) -> i64;
}

/// What HiGHS says at the end of a run. It counts as a proof only if the ILP [`is_trusted`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The search is complete. There is no solution if `optimum` is `None`.
    Settled { optimum: Option<i64>, nodes: u64 },
    /// It ended with no error, at a limit or because the listener's best score meets `bound`.
    Ended { bound: Option<i64> },
    /// The control stopped first, and the run was left behind with this bound.
    CutShort { bound: Option<i64> },
    /// It ended in an error, for this reason. None of its bounds is worth anything.
    Failed(String),
}

impl Highs {
    /// Solves `ilp` with a gap of zero.
    pub fn solve(
        &self,
        ilp: &Ilp,
        control: &Control,
        listener: &mut impl Listener,
    ) -> Result<Claim> {
        if has_impossible_row(ilp) {
            return Ok(Claim::Settled { optimum: None, nodes: 0 });
        }
        if ilp.variables == 0 {
            listener.solution(&[])?;
            return Ok(Claim::Settled { optimum: Some(ilp.objective.constant), nodes: 0 });
        }
        self.with_second_try(|highs| {
            follow(&highs.start(ilp, true, control)?, ilp, control, listener)
        })
    }

    /// Presolve can lead to a solution that breaks a row, so a run that fails is repeated without.
    fn with_second_try(&self, mut run: impl FnMut(&Highs) -> Result<Claim>) -> Result<Claim> {
        match run(self)? {
            Claim::Failed(_) if self.presolve => run(&Highs { presolve: false, ..self.clone() }),
            claim => Ok(claim),
        }
    }

    /// Solves `ilp` with each variable anywhere from 0 to 1. `None` if that is infeasible.
    pub fn relax(&self, ilp: &Ilp, control: &Control) -> Result<Option<Relaxation>> {
        if has_impossible_row(ilp) {
            return Ok(None);
        }
        if ilp.variables == 0 {
            return Ok(Some(Relaxation {
                score: ilp.objective.constant as f64,
                ..Relaxation::default()
            }));
        }
        let link = self.start(ilp, false, control)?;
        loop {
            match next_event(&link, control)? {
                Some(Event::Relaxed(relaxation)) => return Ok(Some(relaxation)),
                Some(Event::Infeasible { .. }) => return Ok(None),
                Some(Event::Failed(_)) if self.presolve => {
                    return Highs { presolve: false, ..self.clone() }.relax(ilp, control);
                }
                Some(other) => return Err(unexpected(other)),
                None => {}
            }
        }
    }

    fn start(&self, ilp: &Ilp, binary: bool, control: &Control) -> Result<Link> {
        control.proceed()?;
        let Highs { threads, seed, presolve, most_nodes, worker } = *self;
        let seconds = control.time_left().map(|left| left.as_secs_f64());
        let job = Job { ilp: ilp.clone(), binary, threads, seed, presolve, seconds, most_nodes };
        // If no process can be started, as when the program's file is gone, a thread still serves.
        if let Some(Ok(process)) = worker.filter(|_| ilp.nonzeros() > SMALL).map(child::spawn) {
            return Ok(child::link(process, job));
        }
        let ((reached, reached_in), (events_out, events)) = (mpsc::channel(), mpsc::channel());
        exit::await_runs_at_exit();
        std::thread::spawn(move || {
            let _running = exit::hold_off();
            native::run(&job, reached_in, &|event| drop(events_out.send(event)))
        });
        Ok(Link { reached, events, process: None })
    }
}

/// Passes the news of one run to `listener`, until the run ends.
fn follow(
    link: &Link,
    ilp: &Ilp,
    control: &Control,
    listener: &mut impl Listener,
) -> Result<Claim> {
    let (mut bound, mut told, mut has_erred) = (None, i64::MIN, false);
    loop {
        if listener.best_score() > told {
            told = listener.best_score();
            // A run that has ended needs no news.
            let _ = link.reached.send(told);
        }
        let event = match next_event(link, control) {
            Err(Error::Stopped) => {
                return Ok(Claim::CutShort { bound: bound.filter(|_| !has_erred) });
            }
            event => event?,
        };
        match event {
            None => {}
            // HiGHS's tolerances may pass a solution that is none.
            Some(Event::Solution(ones)) if ilp.score(&ones).is_none() => has_erred = true,
            Some(Event::Solution(ones)) => listener.solution(&ones)?,
            Some(Event::Bound(score)) => listener.pending_bound(*bound.insert(score)),
            Some(Event::Infeasible { nodes }) => {
                return Ok(Claim::Settled { optimum: None, nodes });
            }
            Some(Event::Optimal { ones, objective, nodes }) => {
                let Some(score) = ilp.score(&ones) else {
                    return Ok(Claim::Failed("its best solution breaks a row".into()));
                };
                listener.solution(&ones)?;
                return Ok(
                    match (objective - (score - ilp.objective.constant) as f64).abs() < 0.5 {
                        true => Claim::Settled { optimum: Some(score), nodes },
                        false => Claim::Failed("its best solution has another value".into()),
                    },
                );
            }
            // Left to itself, such a run would have ended in an error.
            Some(Event::Stopped) if has_erred || bound.is_some_and(|bound| bound < told) => {
                return Ok(Claim::Failed(
                    "it passed a false solution, or excluded a true one".into(),
                ));
            }
            Some(Event::Stopped) => return Ok(Claim::Ended { bound }),
            Some(Event::Failed(reason)) => return Ok(Claim::Failed(reason)),
            Some(other) => return Err(unexpected(other)),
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
        Event::OutOfMemory => out_of_memory(),
        Event::Failed(reason) => Error::Fault(format!("HiGHS failed: {reason}")),
        other => Error::Fault(format!("HiGHS gave an answer of the wrong kind: {other:?}")),
    }
}

fn out_of_memory() -> Error {
    Error::input("HiGHS ran out of memory", "use a smaller board, or allow more memory")
}

/// HiGHS takes a model with no columns for solved, whatever its rows say.
fn has_impossible_row(ilp: &Ilp) -> bool {
    ilp.rows().any(|row| row.terms.is_empty() && !row.allows(0))
}
