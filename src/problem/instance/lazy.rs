//! Tables that are made when an engine first asks for them, within one budget of memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use crate::kernel::control::TABLE_BUDGET;
use crate::problem::effort::{Attempt, Halt};

pub struct Lazy<T> {
    made: OnceLock<Attempt<T>>,
    making: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Lazy { made: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    pub fn made(table: T) -> Lazy<T> {
        Lazy { made: Ok(table).into(), making: Mutex::new(()) }
    }

    /// The table, if it has been made.
    pub fn peek(&self) -> Option<&T> {
        self.made.get()?.as_ref().ok()
    }

    /// What `make` gives, which is asked until it has once succeeded or declined.
    pub fn get(&self, make: impl FnOnce() -> Attempt<T>) -> Attempt<&T> {
        let _making = self.made.get().is_none().then(|| self.making.try_lock()).transpose();
        let made = match self.made.get() {
            Some(made) => made,
            None if _making.is_err() => return Err(Halt::Busy),
            None => match make() {
                made @ (Ok(_) | Err(Halt::Declined(_))) => self.made.get_or_init(|| made),
                Err(passing) => return Err(passing),
            },
        };
        made.as_ref().map_err(Halt::clone)
    }
}

/// The bytes that an instance's tables take. Clones share the count.
#[derive(Clone, Default)]
pub struct Memory(Arc<AtomicUsize>);

impl Memory {
    /// Declines a table of `what` that would take over half of what is left, so others fit too.
    pub fn check(&self, bytes: usize, what: &str) -> Attempt<()> {
        if bytes <= TABLE_BUDGET.saturating_sub(self.0.load(Ordering::Relaxed)) / 2 {
            Ok(())
        } else {
            Err(Halt::declined(format!("the table of {what} would be too large")))
        }
    }

    pub fn take(&self, bytes: usize) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }
}
