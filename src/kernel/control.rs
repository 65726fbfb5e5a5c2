//! How a caller bounds, stops and watches long work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::kernel::check::Verified;
use crate::kernel::error::{Error, Result};

/// The bytes that one search may spend on its tables.
pub const TABLE_BUDGET: usize = 512 << 20;

/// A deadline, a cancel flag and a progress callback. Clones share the flag.
#[derive(Clone, Default)]
pub struct Control {
    clock: Option<Clock>,
    /// By the clock.
    deadline: Option<Duration>,
    cancelled: Arc<AtomicBool>,
    /// The flags of the controls that this one was split from.
    inherited: Vec<Arc<AtomicBool>>,
    observer: Option<Observer>,
}

/// The time since any fixed moment.
type Clock = fn() -> Duration;

#[cfg(feature = "system")]
const SYSTEM_CLOCK: Option<Clock> = Some(|| {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
});
#[cfg(not(feature = "system"))]
const SYSTEM_CLOCK: Option<Clock> = None;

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
    /// A solve has this better board. Its [`Progress::Bounds`] follow.
    Board(Arc<Verified>),
    /// HiGHS has reached this bound, which counts as proven only once its run has ended well.
    PendingBound(f64),
    /// About this share of the work is done, from 0 to 1.
    Share(f64),
    /// A sweep starts on an entry.
    #[non_exhaustive]
    Entry {
        /// Which one, counted from 1.
        index: usize,
        /// How many there are.
        of: usize,
        /// The params that the sweep sets, such as `m = 4, n = 8`.
        params: String,
    },
    /// Something that was found on the way, in words for a log.
    Remark(String),
}

impl Control {
    /// No deadline and no callback.
    pub fn new() -> Control {
        Control::default()
    }

    /// Tells the time by `clock`, which gives the time since any fixed moment. Call this first.
    ///
    /// Without the feature `system` there is no other clock. Times are then reported as 0, and work
    /// that has a time limit stops at once.
    pub fn with_clock(self, clock: fn() -> Duration) -> Control {
        Control { clock: Some(clock), ..self }
    }

    /// Stops the work once `limit` has passed from now. An earlier deadline stays.
    pub fn with_time_limit(mut self, limit: Duration) -> Control {
        let clock = self.clock.or(SYSTEM_CLOCK);
        let deadline = clock.map_or(Duration::ZERO, |clock| clock().saturating_add(limit));
        self.deadline = Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline)));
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
    pub fn split(&self) -> Control {
        let inherited = self.inherited.iter().chain([&self.cancelled]).cloned().collect();
        Control { clock: self.clock, deadline: self.deadline, inherited, ..Control::default() }
    }

    /// Like [`Control::split`], but its news still reaches the callback.
    pub(crate) fn split_observed(&self) -> Control {
        Control { observer: self.observer.clone(), ..self.split() }
    }

    /// A control on the same clock that stops only once `limit` has passed, for work that must finish off.
    pub(crate) fn renewed(&self, limit: Duration) -> Control {
        Control { clock: self.clock, ..Control::default() }.with_time_limit(limit)
    }

    /// Whether the work has been cancelled, or its time is up.
    pub fn stopped(&self) -> bool {
        self.inherited.iter().chain([&self.cancelled]).any(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| self.now() >= deadline)
    }

    /// [`Error::Stopped`] if it is time to stop.
    pub(crate) fn proceed(&self) -> Result<()> {
        if self.stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// The time by the clock, or 0 if there is none.
    pub(crate) fn now(&self) -> Duration {
        self.clock.or(SYSTEM_CLOCK).map_or(Duration::ZERO, |clock| clock())
    }

    /// The time that has passed since the clock showed `start`.
    pub(crate) fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// Reports a remark, which is put into `words` only if someone is watching.
    pub(crate) fn remark(&self, words: impl FnOnce() -> String) {
        self.report_with(|| Progress::Remark(words()));
    }

    /// Reports a better board, which is copied only if someone is watching.
    pub(crate) fn show(&self, board: &Verified) {
        self.report_with(|| Progress::Board(Arc::new(board.clone())));
    }

    pub(crate) fn report(&self, progress: Progress) {
        self.report_with(|| progress);
    }

    fn report_with(&self, progress: impl FnOnce() -> Progress) {
        if let Some(observer) = &self.observer {
            observer(&progress());
        }
    }
}
