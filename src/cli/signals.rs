//! The signals that ask the program to stop: Ctrl-C, SIGTERM, and SIGHUP when a terminal closes.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

#[cfg(unix)]
const STOPS: [c_int; 3] = [libc::SIGTERM, libc::SIGHUP, libc::SIGINT];
#[cfg(not(unix))]
const STOPS: [c_int; 2] = [libc::SIGTERM, libc::SIGINT];
const POLL: Duration = Duration::from_millis(10);

/// Calls `answer` on another thread whenever one of them comes.
pub fn on_stop(answer: impl Fn() + Send + 'static) {
    let has_come = Arc::new(AtomicBool::new(false));
    // `nohup` works by starting the program with SIGHUP ignored, so that must stay.
    for signal in STOPS.into_iter().filter(|&signal| signal == libc::SIGINT || !is_ignored(signal))
    {
        // Without a handler the signal still ends the program, only with no result.
        let _ = signal_hook::flag::register(signal, has_come.clone());
    }
    thread::spawn(move || {
        loop {
            thread::sleep(POLL);
            has_come.swap(false, Ordering::Relaxed).then(&answer);
        }
    });
}

/// Makes a limit on a file's size an error of the write, as a full disk is, and not the end of the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Makes the process of `command` ignore them. A terminal and Slurm send them to every process of
/// a job, and it is for the parent to answer. Ctrl-Z still stops both.
pub fn shield(command: &mut Command) {
    // On Windows, Ctrl-C does not reach a new process group.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(command, 0x200);
    #[cfg(unix)]
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            for signal in STOPS {
                libc::signal(signal, libc::SIG_IGN);
            }
            Ok(())
        });
    }
}

/// The way out of the program. An ordinary exit would wait for HiGHS's threads. Flush any output first.
pub fn exit_now(status: u8) -> ! {
    // SAFETY: this has no conditions.
    unsafe { libc::_exit(status.into()) }
}
