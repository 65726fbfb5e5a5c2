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

use super::Ending;
use super::settings::WORKER_COMMAND;
use crate::control::Control;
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
    /// `interrupt` is what Ctrl-C cancels.
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        match self {
            Command::Solve(command) => command.run(interrupt),
            Command::Check(command) => command.run(interrupt),
            Command::Export(command) => command.run(interrupt),
            Command::Explain(command) => command.run(interrupt),
            Command::Count(command) => command.run(interrupt),
            Command::List(command) => command.run(interrupt),
            Command::Sweep(command) => command.run(interrupt),
            Command::Pattern(command) => command.run(interrupt),
            Command::Compare(command) => command.run(interrupt),
            Command::Strip(command) => command.run(interrupt),
            Command::Separate(command) => command.run(interrupt),
            Command::Merge(command) => command.run(),
            Command::Models(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Manual(command) => command.run(),
            Command::Worker => crate::highs::serve(std::io::stdin().lock(), std::io::stdout())
                .map(|()| Ending::Answered)
                .map_err(|error| Error::Fault(error.to_string())),
        }
    }
}
