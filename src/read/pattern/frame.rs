//! The values of a pattern's names while it is worked out, and the limit on that work.

use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::Topology;

/// The most steps in fitting a pattern, or in drawing one board. A short formula takes one.
pub const MAX_STEPS: u64 = 60_000_000;

/// `values` are by slot.
pub struct Frame<'a> {
    pub values: Vec<i64>,
    pub topology: Topology,
    control: &'a Control,
    steps: u64,
    /// The values for the formula in hand, kept here so that it need not allocate.
    pub arguments: Vec<i64>,
}

impl<'a> Frame<'a> {
    pub fn new(values: Vec<i64>, topology: Topology, control: &'a Control) -> Frame<'a> {
        Frame { values, topology, control, steps: 0, arguments: Vec::new() }
    }

    /// Counts `steps` against the limit, and now and then sees whether to stop.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        let before = self.steps;
        self.steps += steps;
        if self.steps > MAX_STEPS {
            let cause = format!("the pattern takes more than the limit of {MAX_STEPS} steps");
            return Err(Error::input(cause, "shorten its ranges, or draw with a `tile`"));
        }
        if before >> 16 == self.steps >> 16 { Ok(()) } else { self.control.proceed() }
    }

    /// Calls `visit` with `value` in the next slot.
    pub fn with<T>(&mut self, value: i64, visit: impl FnOnce(&mut Frame<'a>) -> T) -> T {
        self.values.push(value);
        let result = visit(self);
        self.values.pop();
        result
    }
}
