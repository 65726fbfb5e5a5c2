//! A slice of work, and the ways in which work can end without its result.
//!
//! Work is counted and not timed, so that a run can be repeated exactly, and needs no clock.

use crate::kernel::control::Control;
use crate::kernel::error::{Diagnostic, Error, Result};

/// A unit of work is meant to take about a nanosecond.
pub const MILLISECOND: u64 = 1_000_000;
/// How much work passes between two looks at the control.
const BETWEEN_POLLS: u64 = 100_000;

/// Why a piece of work has no result.
#[derive(Clone, Debug)]
pub enum Halt {
    /// The slice is spent. The next one is of use only if it has at least `needs` units.
    OutOfWork { needs: u64 },
    /// Other threads have all that there is to do just now, or are making a table that is needed.
    Busy,
    /// The model does not suit the method, or is too large for it.
    Declined(Box<Diagnostic>),
    /// The control has stopped, the input is wrong, or there is a fault.
    Failed(Error),
}

pub type Attempt<T> = std::result::Result<T, Halt>;

impl Halt {
    /// The work goes on in a slice of any length.
    pub const PAUSED: Halt = Halt::OutOfWork { needs: 0 };

    pub fn declined(reason: impl Into<String>) -> Halt {
        Halt::Declined(Box::new(Diagnostic::new(reason)))
    }
}

/// Declines for `reason` unless `condition` holds.
pub fn require(condition: bool, reason: &str) -> Attempt<()> {
    if condition { Ok(()) } else { Err(Halt::declined(reason)) }
}

/// `None` if the method has declined, or its slice was too short.
pub fn if_possible<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Err(Halt::Failed(error)) => Err(error),
        attempt => Ok(attempt.ok()),
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// For work that had no limit, and that no other method can take over.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Declined(reason) => Error::Input(reason),
            Halt::Failed(error) => error,
            Halt::OutOfWork { .. } | Halt::Busy => Error::Fault("work was left undone".into()),
        }
    }
}

pub struct Effort<'a> {
    pub control: &'a Control,
    /// How many threads the work may use.
    pub threads: usize,
    /// Whether other threads work beside this one, so that the run would not repeat anyway.
    pub is_timed: bool,
    pub limit: u64,
    spent: u64,
    next_poll: u64,
}

impl<'a> Effort<'a> {
    pub fn new(limit: u64, control: &'a Control) -> Effort<'a> {
        Effort { control, threads: 1, is_timed: false, limit, spent: 0, next_poll: 0 }
    }

    pub fn unlimited(control: &'a Control) -> Effort<'a> {
        Effort::new(u64::MAX, control)
    }

    /// Lets `work` spend at most so much of what is left.
    pub fn within<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.min(self.spent.saturating_add(most));
        let result = work(self);
        self.limit = whole;
        result
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Counts `work` at a point where the method cannot pause.
    #[inline(always)]
    pub fn charge(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Counts `work` at a point where the method can pause, or give up.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Attempt<()> {
        self.charge(work)?;
        if self.spent < self.limit { Ok(()) } else { Err(Halt::PAUSED) }
    }

    /// Whether a step that cannot pause, and takes about so much `work`, fits in the slice.
    pub fn admit(&self, work: u64) -> Attempt<()> {
        let needs = self.spent.saturating_add(work);
        if needs <= self.limit { Ok(()) } else { Err(Halt::OutOfWork { needs }) }
    }

    /// [`Effort::admit`], and then [`Effort::charge`].
    pub fn afford(&mut self, work: u64) -> Attempt<()> {
        self.admit(work)?;
        self.spent += work;
        Ok(self.poll()?)
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.next_poll = self.spent + BETWEEN_POLLS;
        self.control.proceed()
    }
}
