//! How a question is worked on.

use std::num::NonZeroUsize;

use crate::compile::Formulation;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::highs::{Highs, Worker};

/// Which searches may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Engine {
    /// HiGHS, constructions, tiling bounds and exact searches, as the model's structure suggests
    #[default]
    Auto,
    /// HiGHS alone, with a safe search where factors are large
    Highs,
}

/// How to work on a question. Start from [`Options::default`] and set fields.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The ILP that HiGHS is given.
    pub formulation: Formulation,
    /// Which searches may be used.
    pub engine: Engine,
    /// The most threads to use; `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// With one thread and one seed, a solve gives the same board each time.
    pub seed: u64,
    /// The time limit, cancel flag and progress callback.
    pub control: Control,
    /// See [`Highs::worker`].
    pub(crate) worker: Option<Worker>,
}

impl Options {
    pub(crate) fn thread_count(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    pub(crate) fn thread_pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count()).build();
        pool.map_err(|error| {
            Error::input(format!("cannot start threads: {error}"), "ask for fewer")
        })
    }

    pub(crate) fn highs(&self) -> Highs {
        Highs {
            threads: self.thread_count(),
            seed: self.seed,
            presolve: true,
            most_nodes: None,
            worker: self.worker,
        }
    }

    /// For the first of so many `steps`, which share the time that is left.
    pub(crate) fn for_step(&self, steps: usize) -> Options {
        let control = self.control.split_observed();
        let control = match control.time_left() {
            Some(left) => control.with_time_limit(left / steps as u32),
            None => control,
        };
        Options { control, ..self.clone() }
    }

    /// For one of many pieces of work that run side by side: one thread, and no progress.
    pub(crate) fn for_part(&self) -> Options {
        Options { threads: Some(NonZeroUsize::MIN), control: self.control.split(), ..self.clone() }
    }
}
