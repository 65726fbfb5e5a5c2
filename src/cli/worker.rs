//! The child process in which the program runs HiGHS.

use std::process::Command;
use std::{env, fs, io};

use super::{Ending, signals};
use bezzel::{Error, Result};

/// The hidden command that the child is started with.
pub const COMMAND: &str = "highs-worker";

pub fn command() -> io::Result<Command> {
    // This link leads to the running program even when its file has been replaced or removed.
    let program =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mut command = Command::new(program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, "bezzel");
    signals::shield(command.arg(COMMAND));
    Ok(command)
}

pub fn run() -> Result<Ending> {
    // Otherwise `top` would call it `exe`.
    let _ = cfg!(target_os = "linux").then(|| fs::write("/proc/self/comm", "bezzel"));
    let served = bezzel::serve_highs(io::stdin().lock(), io::stdout());
    served.map(|()| Ending::Answered).map_err(|error| Error::Fault(error.to_string()))
}
