//! The `bezzel` program: arguments, files, progress, signals and exit statuses. All else is the
//! library's, of which it uses the public API alone. The Python package includes these modules too.

pub(crate) mod batch;
pub(crate) mod board_output;
pub(crate) mod commands;
pub(crate) mod earlier;
pub(crate) mod format;
pub(crate) mod input;
pub(crate) mod job;
pub(crate) mod journal;
pub(crate) mod look;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod proof;
pub(crate) mod settings;
pub(crate) mod shards;
pub(crate) mod signals;
pub(crate) mod sweeps;
pub(crate) mod watchdog;
pub(crate) mod worker;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;

use bezzel::{CrossCheck, Error, Result};
use commands::Command;
use signals::exit_now;

/// Integer programming for chess-piece placement, with every board checked
#[derive(Parser)]
#[command(name = "bezzel", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  bezzel solve queens -D n=12
  bezzel models mixed > my-model.yaml
  bezzel sweep my-model.yaml -D n=1..8

Exit status: 0 answered, 1 no valid board, proof or ILP, 2 bad input, 3 stopped early, 4 internal fault";

/// The exit status when the time limit or a signal came first.
const STOPPED: u8 = 3;

/// How a command that printed its result ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Answered,
    NoValidBoard,
    Stopped,
}

impl Ending {
    fn answered_if(finished: bool) -> Ending {
        if finished { Ending::Answered } else { Ending::Stopped }
    }

    /// For a result that has been written. If its cross-check was refused, the reason is still due.
    fn after(self, cross_check: &Option<CrossCheck>) -> Result<Ending> {
        match cross_check {
            Some(CrossCheck::Impossible(reason)) => Err(reason.clone()),
            _ => Ok(self),
        }
    }
}

fn main() {
    run(std::env::args_os().collect())
}

pub(crate) fn run(arguments: Vec<OsString>) -> ! {
    let command = Cli::parse_from(arguments).command;
    let run = std::panic::AssertUnwindSafe(|| command.run());
    let result =
        std::panic::catch_unwind(run).unwrap_or_else(|_| Err(Error::Fault("a panic".into())));
    let status = match &result {
        Ok(Ending::Answered) => 0,
        Ok(Ending::NoValidBoard) => 1,
        Err(Error::Input(_)) => 2,
        Ok(Ending::Stopped) | Err(Error::Stopped) => STOPPED,
        Err(_) => 4,
    };
    match result {
        Ok(_) => {}
        Err(Error::Input(diagnostic)) => note(diagnostic),
        Err(error @ Error::Stopped) => note(error),
        Err(error) => note(format!("error: {error}\nhelp: please report this, with the model")),
    }
    exit_now(status)
}

/// A line on standard error. If that is closed there is no one left to tell.
pub(crate) fn note(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
