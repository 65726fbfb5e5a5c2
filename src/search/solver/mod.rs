//! What the library asks of a general solver: to solve an ILP or its LP with duals.

pub mod external;
mod trust;

pub use trust::*;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::kernel::control::Control;
use crate::kernel::error::{Diagnostic, Error};
use crate::problem::effort::{Attempt, Halt};
use crate::problem::ilp::{Ilp, Variable};

pub trait Solver: Send + Sync {
    fn start(&self, job: Job) -> Box<dyn Run>;
}

/// A job under way. Dropping it ends the work.
pub trait Run: Send {
    fn tell(&mut self, order: Order);

    /// `None` after a short wait with no news.
    fn hear(&mut self) -> Option<Event>;
}

/// HiGHS, if it is compiled in.
pub fn built_in() -> Option<Arc<dyn Solver>> {
    #[cfg(feature = "highs")]
    return Some(Arc::new(crate::search::highs::Highs { worker: None }));
    #[cfg(not(feature = "highs"))]
    None
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub ilp: Ilp,
    /// If not, the LP relaxation is solved.
    pub binary: bool,
    pub threads: usize,
    pub seed: u64,
    pub presolve: bool,
    pub seconds: Option<f64>,
    pub most_nodes: Option<i32>,
}

impl Job {
    pub fn new(ilp: &Ilp, binary: bool, seed: u64, control: &Control) -> Job {
        let ilp = ilp.clone();
        let seconds = control.time_left().map(|left| left.as_secs_f64());
        Job { ilp, binary, threads: 1, seed, presolve: true, seconds, most_nodes: None }
    }

    /// Whether a row with no terms fails. HiGHS takes a model with no columns for solved, whatever its rows say.
    pub fn has_false_row(&self) -> bool {
        self.ilp.rows().any(|row| row.terms.is_empty() && !row.span.contains(0))
    }

    /// About the work between two of HiGHS's looks at its interrupt, with so many `pivots` between.
    #[cfg(feature = "highs")]
    pub fn work(&self, pivots: u64) -> u64 {
        let size = (self.ilp.nonzeros() + self.ilp.variables) as u64;
        (50_000 + 20 * size) + pivots * (30_000 + 10 * size)
    }
}

/// What the caller says to the run of an ILP.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Order {
    /// Go on for so much more work, and then pause.
    Work(u64),
    /// A solution with this score is known, so end once the bound has come down to it.
    Reached(i64),
}

/// Any number of the first three kinds, and then one of the others.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Solution(Vec<Variable>),
    Bound(i64),
    /// It has done so much work since it last paused, and waits for an order.
    Paused(u64),
    /// `objective` is what HiGHS takes the terms of the objective to add up to.
    Optimal {
        ones: Vec<Variable>,
        objective: f64,
        nodes: u64,
    },
    Infeasible {
        nodes: u64,
    },
    Relaxed(Relaxation),
    /// It met a limit or was told to end, and found no error.
    Stopped,
    OutOfMemory,
    /// It is gone, with no last word.
    Lost,
    Failed(String),
}

/// An optimum of the LP relaxation, in floating point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Relaxation {
    /// The value of `Ilp::objective`.
    pub score: f64,
    /// One for each variable.
    pub values: Vec<f64>,
    /// For each row, what the score gains when its limit rises by 1.
    pub duals: Vec<f64>,
}

impl Event {
    /// What this means where no other event was expected.
    pub fn into_halt(self) -> Halt {
        Halt::Failed(match self {
            Event::OutOfMemory => return out_of_memory(),
            Event::Stopped => Error::Stopped,
            Event::Lost => {
                Error::Fault("HiGHS ended with no answer; it may have run out of memory".into())
            }
            Event::Failed(reason) => Error::Fault(format!("HiGHS failed: {reason}")),
            other => Error::Fault(format!("HiGHS gave an answer of the wrong kind: {other:?}")),
        })
    }
}

pub fn out_of_memory() -> Halt {
    let remedy = "use a smaller board, or allow more memory";
    Halt::Declined(Box::new(Diagnostic::new("HiGHS ran out of memory").help(remedy)))
}

/// The next event of `run`, if one comes soon. News that has come is read even when time is up.
pub fn listen(run: &mut dyn Run, control: &Control) -> Attempt<Option<Event>> {
    match run.hear() {
        event @ (None | Some(Event::Lost)) => Ok(control.proceed().map(|()| event)?),
        event => Ok(event),
    }
}

/// Solves `ilp` with each variable anywhere from 0 to 1. `None` if that is infeasible.
pub fn relax(
    solver: &dyn Solver,
    ilp: &Ilp,
    seed: u64,
    control: &Control,
) -> Attempt<Option<Relaxation>> {
    let start = |presolve| solver.start(Job { presolve, ..Job::new(ilp, false, seed, control) });
    control.proceed()?;
    let mut run = start(true);
    let mut is_first = true;
    loop {
        match listen(&mut *run, control)? {
            Some(Event::Relaxed(relaxation)) => return Ok(Some(relaxation)),
            Some(Event::Infeasible { .. }) => return Ok(None),
            Some(Event::Failed(_)) if std::mem::take(&mut is_first) => run = start(false),
            Some(other) => return Err(other.into_halt()),
            None => {}
        }
    }
}
