//! How a caller bounds, stops and watches long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// The bytes that one search may spend on its tables.
pub const TABLE_BUDGET: usize = 512 << 20;

/// A deadline, a cancel flag and a progress callback. Clones share the flag.
#[derive(Clone, Default)]
pub struct Control {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    /// The flags of the controls that this one was split from.
    inherited: Vec<Arc<AtomicBool>>,
    observer: Option<Observer>,
}

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// News from work under way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// A solve has a better board or a tighter bound.
    Bounds {
        /// The value of the best checked board.
        value: Option<f64>,
        /// The tightest proven bound.
        bound: Option<f64>,
    },
    /// HiGHS has reached this bound, which counts as proven only once its run has ended well.
    PendingBound(f64),
    /// About this share of the work is done, from 0 to 1.
    Share(f64),
    /// Something that was found on the way, in words for a log.
    Remark(String),
}

impl Control {
    /// No deadline and no callback.
    pub fn new() -> Control {
        Control::default()
    }

    /// Stops the work once `limit` has passed from now. An earlier deadline stays.
    pub fn with_time_limit(mut self, limit: Duration) -> Control {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// Calls `observer` with each piece of news, from any thread.
    pub fn with_progress(
        mut self,
        observer: impl Fn(&Progress) + Send + Sync + 'static,
    ) -> Control {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Asks the work to stop and return what it has.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// A control for part of the work: it stops with this one, can be cancelled alone, and is silent.
    pub(crate) fn split(&self) -> Control {
        let inherited = self.inherited.iter().chain([&self.cancelled]).cloned().collect();
        Control { deadline: self.deadline, inherited, ..Control::default() }
    }

    /// Like [`Control::split`], but its news still reaches the callback.
    pub(crate) fn split_observed(&self) -> Control {
        Control { observer: self.observer.clone(), ..self.split() }
    }

    /// Whether to stop. It reads the clock, so hot loops ask only now and then.
    pub(crate) fn stopped(&self) -> bool {
        self.inherited.iter().chain([&self.cancelled]).any(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// [`Error::Stopped`] if it is time to stop.
    pub(crate) fn proceed(&self) -> Result<()> {
        if self.stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(observer) = &self.observer {
            observer(&progress);
        }
    }
}
