//! Ending the process while HiGHS runs. An ordinary exit destroys HiGHS's static data under its
//! threads, and so now and then crashes.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};

use highs_sys as sys;

unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> c_int;
}

/// Each run holds this for reading.
static RUNS: RwLock<()> = RwLock::new(());
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Makes an ordinary exit, as that of a program that uses the library, first interrupt the runs
/// and wait for them.
pub fn await_runs_at_exit() {
    extern "C" fn await_runs() {
        IS_EXITING.store(true, Ordering::Relaxed);
        std::mem::forget(RUNS.write());
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        // Exit works backwards, so the handler must come after the static that this option makes.
        // SAFETY: the instance is live until it is destroyed here.
        unsafe {
            let highs = sys::Highs_create();
            sys::Highs_setStringOptionValue(highs, c"solver".as_ptr(), c"choose".as_ptr());
            sys::Highs_destroy(highs);
        }
        atexit(await_runs);
    });
}

/// Holds an ordinary exit off until it is dropped.
pub fn hold_off() -> RwLockReadGuard<'static, ()> {
    RUNS.read().unwrap_or_else(PoisonError::into_inner)
}

/// Whether an exit is waiting for the runs.
pub fn is_awaited() -> bool {
    IS_EXITING.load(Ordering::Relaxed)
}
