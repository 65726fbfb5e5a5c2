//! The child process in which the program runs HiGHS.

use std::ffi::OsString;
use std::process::Command;
use std::sync::OnceLock;
use std::{fs, io};

use super::{Ending, signals};
use crate::{Error, Options, Result};

/// The hidden command that the child is started with.
pub const COMMAND: &str = "highs-worker";

/// The command line that starts the program, where that is not just this process's own file.
static LAUNCHER: OnceLock<Vec<OsString>> = OnceLock::new();

/// Says by which command line the program is started, for a host such as Python.
pub fn set_launcher(words: Vec<OsString>) {
    LAUNCHER.get_or_init(|| words);
}

/// Has HiGHS run in a child process, if the host has said how the program is started.
pub fn with_launched_highs(options: Options) -> Options {
    if LAUNCHER.get().is_some() { options.with_highs_worker(command) } else { options }
}

pub fn command() -> io::Result<Command> {
    let mut command = match LAUNCHER.get().and_then(|words| words.split_first()) {
        Some((program, arguments)) => {
            let mut command = Command::new(program);
            command.args(arguments);
            command
        }
        None => own_file()?,
    };
    signals::shield(command.arg(COMMAND));
    Ok(command)
}

#[cfg(target_os = "linux")]
fn own_file() -> io::Result<Command> {
    // This link leads to the running program even when its file has been replaced or removed.
    let mut command = Command::new("/proc/self/exe");
    std::os::unix::process::CommandExt::arg0(&mut command, "bezzel");
    Ok(command)
}

#[cfg(not(target_os = "linux"))]
fn own_file() -> io::Result<Command> {
    std::env::current_exe().map(Command::new)
}

pub fn run() -> Result<Ending> {
    if cfg!(target_os = "linux") {
        // Otherwise `top` would call it `exe`.
        let _ = fs::write("/proc/self/comm", "bezzel");
    }
    let served = crate::serve_highs(io::stdin().lock(), io::stdout());
    served.map(|()| Ending::Answered).map_err(|error| Error::Fault(error.to_string()))
}
