//! Work on several threads. Without the feature `parallel` no caller asks for more than one.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::kernel::error::{Error, Result};

/// Runs `work` on so many threads, this one among them. Gives a fault before any other error.
pub fn on_threads(count: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    if count <= 1 {
        return work();
    }
    thread::scope(|scope| {
        // Fewer threads still do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..count).filter_map(spawn).collect();
        let join = |helper: thread::ScopedJoinHandle<_>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let errors = [work()].into_iter().chain(helpers.into_iter().map(join));
        let errors = errors.filter_map(Result::err);
        errors.min_by_key(|error| matches!(error, Error::Stopped)).map_or(Ok(()), Err)
    })
}

/// Gives each of `items` to `work`, on so many threads. After an error no further one is begun.
pub fn try_for_each<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let items = Mutex::new(Some(items));
    let next = || lock(&items).as_mut()?.next();
    on_threads(threads, || {
        while let Some(item) = next() {
            if let Err(error) = work(item) {
                // The other threads take no more.
                *lock(&items) = None;
                return Err(error);
            }
        }
        Ok(())
    })
}

/// A panic on one thread ends the work anyway, so the others need not panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
