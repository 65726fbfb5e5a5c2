//! The flags that say how to work.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;

use super::progress::Meter;
use super::worker;
use crate::{Control, Engine, Formulation, Options};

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
    /// Run this engine alone; `bezzel engines` lists them
    #[arg(
        long,
        value_name = "NAME",
        value_enum,
        default_value_t,
        ignore_case = true,
        hide_possible_values = true
    )]
    pub engine: Engine,
    /// Leave out these engines
    #[arg(
        long,
        value_name = "NAME",
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    pub without: Vec<Engine>,
    /// Log progress on standard error, and what each engine did
    #[arg(short, long, conflicts_with = "quiet")]
    pub verbose: bool,
    /// Show no progress
    #[arg(short, long)]
    pub quiet: bool,
}

impl Settings {
    /// Options that stop with `interrupt`, and the meter that shows their progress until dropped.
    pub fn start(&self, interrupt: &Control) -> (Options, Meter) {
        let meter = Meter::new(self.verbose, self.is_watched());
        (self.options(meter.watching(interrupt.split())), meter)
    }

    /// Whether someone follows standard error: on a terminal, or by `-v`.
    pub fn is_watched(&self) -> bool {
        self.verbose || !self.quiet && std::io::stderr().is_terminal()
    }

    pub fn options(&self, control: Control) -> Options {
        let mut options = Options::default().with_highs_worker(worker::command);
        options.formulation = self.formulation;
        options.engine = self.engine;
        options.without = self.without.clone();
        options.threads = self.threads;
        options.seed = self.seed;
        options.control = control;
        options
    }
}

#[derive(Args)]
pub struct CrossCheckArgs {
    /// Prove the answer again by another engine, and say which
    #[arg(long)]
    pub cross_check: bool,
}

impl CrossCheckArgs {
    pub fn apply(&self, mut options: Options) -> Options {
        options.cross_check = self.cross_check;
        options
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
