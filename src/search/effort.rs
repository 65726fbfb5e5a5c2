//! A budget of work. It is counted, not timed, so that a run can be repeated exactly.

use crate::control::Control;
use crate::error::{Error, Result};

/// How much work passes between two looks at the clock.
const BETWEEN_POLLS: u64 = 100_000;

/// A unit of work is meant to take about a nanosecond.
pub struct Effort<'a> {
    control: &'a Control,
    spent: u64,
    limit: u64,
    next_poll: u64,
}

impl<'a> Effort<'a> {
    pub fn new(limit: u64, control: &'a Control) -> Effort<'a> {
        Effort { control, spent: 0, limit, next_poll: 0 }
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// [`Error::Stopped`] once the budget is spent, or the control says to stop.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        if self.spent > self.limit {
            return Err(Error::Stopped);
        }
        self.next_poll = self.spent + BETWEEN_POLLS;
        self.control.proceed()
    }
}
