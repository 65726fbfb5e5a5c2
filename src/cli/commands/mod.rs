//! One file for each command, with its arguments and what it does.

mod check;
mod compare;
mod count;
mod explain;
mod export;
mod install;
mod list;
mod merge;
mod models;
mod pattern;
mod separate;
mod solve;
mod strip;
mod sweep;

use clap::Subcommand;

use super::settings::{Settings, WORKER_COMMAND};
use super::{Ending, watchdog};
use crate::error::{Error, Result};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Export(export::Export),
    Explain(explain::Explain),
    Count(count::Count),
    List(list::List),
    Sweep(sweep::Sweep),
    Pattern(pattern::Pattern),
    Compare(compare::Compare),
    Strip(strip::Strip),
    Separate(separate::Separate),
    Merge(merge::Merge),
    Models(models::Models),
    Completions(install::Completions),
    Manual(install::Manual),
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker,
}

impl Command {
    pub fn run(&self) -> Result<Ending> {
        let limited = |settings: &Settings| watchdog::start(settings.time_limit);
        match self {
            Command::Solve(command) => command.run(&limited(&command.settings)),
            Command::Export(command) => command.run(&limited(&command.settings)),
            Command::Explain(command) => command.run(&limited(&command.settings)),
            Command::Count(command) => command.run(&limited(&command.settings)),
            Command::List(command) => command.run(&limited(&command.settings)),
            Command::Pattern(command) => command.run(&limited(&command.settings)),
            Command::Strip(command) => command.run(&limited(&command.settings)),
            Command::Separate(command) => command.run(&limited(&command.settings)),
            // Their time limit is for each entry.
            Command::Sweep(command) => command.run(&watchdog::start(None)),
            Command::Compare(command) => command.run(&watchdog::start(None)),
            // These have no partial result, so stopping them is left to the watchdog.
            Command::Check(command) => {
                limited(&command.settings);
                command.run()
            }
            Command::Merge(command) => {
                watchdog::start(None);
                command.run()
            }
            Command::Models(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Manual(command) => command.run(),
            Command::Worker => crate::highs::serve(std::io::stdin().lock(), std::io::stdout())
                .map(|()| Ending::Answered)
                .map_err(|error| Error::Fault(error.to_string())),
        }
    }
}
