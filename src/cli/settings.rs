//! The flags that say how to work.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;

use super::progress::Meter;
use super::worker;
use crate::compile::Formulation;
use crate::control::Control;
use crate::study::{Engine, Options};

const MAX_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "How to work")]
pub struct Settings {
    /// Stop after this many seconds of wall time, with the best result so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The ILP
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub formulation: Formulation,
    /// The searches that may be used
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub engine: Engine,
    /// Log progress on standard error, also when that is no terminal
    #[arg(short, long, conflicts_with = "quiet")]
    pub verbose: bool,
    /// Show no progress
    #[arg(short, long)]
    pub quiet: bool,
}

impl Settings {
    /// Options that stop with `interrupt`, and the meter that shows their progress until dropped.
    pub fn start(&self, interrupt: &Control) -> (Options, Meter) {
        let meter = self.meter();
        (self.options(meter.watching(interrupt.split())), meter)
    }

    pub fn meter(&self) -> Meter {
        Meter::new(self.verbose, self.is_watched())
    }

    /// Whether someone follows standard error: on a terminal, or by `-v`.
    pub fn is_watched(&self) -> bool {
        self.verbose || !self.quiet && std::io::stderr().is_terminal()
    }

    /// All but the time limit that bears on how far a run gets.
    pub fn method(&self) -> String {
        let threads = self.options(Control::new()).thread_count();
        format!("{:?} {:?} {threads} {}", self.engine, self.formulation, self.seed)
    }

    /// Options for one of many entries, whose own time limit starts now.
    pub fn entry_options(&self, control: Control) -> Options {
        self.options(self.time_limit.into_iter().fold(control, Control::with_time_limit))
    }

    fn options(&self, control: Control) -> Options {
        Options {
            formulation: self.formulation,
            engine: self.engine,
            threads: self.threads,
            seed: self.seed,
            control,
            worker: Some(worker::command),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "write a number of seconds, such as 60 or 0.5".into())
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("write a whole number from 1 to {MAX_THREADS}"))
}
