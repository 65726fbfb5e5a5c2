//! Work on many items: on a pool of threads with the feature `parallel`, and else one by one.

pub use ways::{on_threads, threads, try_for_each};

#[cfg(feature = "parallel")]
mod ways {
    use rayon::iter::{ParallelBridge, ParallelIterator};

    use crate::error::{Error, Result};

    /// Gives `work` a pool of so many threads.
    pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().map_err(|error| {
            Error::input(format!("cannot start threads: {error}"), "ask for fewer")
        })?;
        pool.install(work)
    }

    /// The threads of the current pool.
    pub fn threads() -> usize {
        rayon::current_num_threads()
    }

    pub fn try_for_each<T: Send>(
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<()> + Send + Sync,
    ) -> Result<()> {
        items.par_bridge().try_for_each(work)
    }
}

#[cfg(not(feature = "parallel"))]
mod ways {
    use crate::error::Result;

    pub fn on_threads<T>(_: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work()
    }

    pub fn threads() -> usize {
        1
    }

    pub fn try_for_each<T>(
        mut items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<()>,
    ) -> Result<()> {
        items.try_for_each(work)
    }
}

/// A panic on one thread ends the work anyway, so the others need not panic too.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
