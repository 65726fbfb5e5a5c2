//! How a question is worked on.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use super::team::{Listing, Scale};
use super::{ENGINES, ilp};
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::problem::Problem;
use crate::problem::compile::Formulation;
use crate::problem::instance::Instance;
use crate::read::words::{quoted, suggestion};
use crate::run::grounds::{Ground, Grounds};
use crate::run::journal::Journal;
use crate::search::solver::{self, Solver, external};

/// Which engines may be used. [`engines`](crate::engines()) lists them, and a name parses to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Every engine that suits the model, each with its share of the threads.
    #[default]
    Auto,
    /// HiGHS alone, with the safe search where factors are large.
    Highs,
    /// The engine of this name alone.
    Named(&'static str),
}

impl EngineChoice {
    /// The name that the program's `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            EngineChoice::Auto => "auto",
            EngineChoice::Highs => ilp::highs::LISTING.name,
            EngineChoice::Named(name) => name,
        }
    }

    fn all() -> impl Iterator<Item = EngineChoice> {
        let named = ENGINES.iter().map(|listing| {
            let is_highs = listing.name == EngineChoice::Highs.name();
            if is_highs { EngineChoice::Highs } else { EngineChoice::Named(listing.name) }
        });
        [EngineChoice::Auto].into_iter().chain(named)
    }
}

impl FromStr for EngineChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<EngineChoice> {
        let found = EngineChoice::all().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let remedy = suggestion(name, EngineChoice::all().map(EngineChoice::name));
            Error::input(format!("no engine is named {}", quoted(name)), remedy)
        })
    }
}

#[cfg(feature = "cli")]
impl clap::ValueEnum for EngineChoice {
    fn value_variants<'a>() -> &'a [EngineChoice] {
        static ALL: std::sync::OnceLock<Vec<EngineChoice>> = std::sync::OnceLock::new();
        ALL.get_or_init(|| EngineChoice::all().collect())
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

/// How to work on a question. Start from [`Options::default`] and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The ILP that HiGHS is given.
    pub formulation: Formulation,
    /// Which engines may be used.
    pub engine: EngineChoice,
    /// Engines that are left out.
    pub without: Vec<EngineChoice>,
    /// Whether a solve, a count or a strip has its answer proved again, by another engine.
    pub cross_check: bool,
    /// The most threads to use; `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// With one thread and one seed, a solve gives the same board each time.
    pub seed: u64,
    /// The time limit, cancel flag and progress callback.
    pub control: Control,
    /// Where a sweep keeps its entries and a long search its progress, and what they resume from.
    pub journal: Option<Journal>,
    pub(crate) solver: Option<Arc<dyn Solver>>,
    /// What no proof may rest on, as in a cross-check.
    pub(crate) avoids: Grounds,
    /// What the problem is to the user's model.
    pub(crate) scale: Scale,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            formulation: Formulation::default(),
            engine: EngineChoice::Auto,
            without: Vec::new(),
            cross_check: false,
            threads: None,
            seed: 0,
            control: Control::new(),
            journal: None,
            solver: solver::built_in(),
            avoids: Grounds::default(),
            scale: Scale::Whole,
        }
    }
}

impl Options {
    /// How many threads the work gets. Without the feature `parallel` that is one.
    pub fn thread_count(&self) -> usize {
        if !cfg!(feature = "parallel") {
            return 1;
        }
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    }

    /// Runs HiGHS in a child process, which can be ended at once even where HiGHS ignores its
    /// limits. `worker` makes the command of a program that calls [`serve_highs`](crate::serve_highs).
    #[cfg(feature = "highs")]
    pub fn with_highs_worker(
        self,
        worker: fn() -> std::io::Result<std::process::Command>,
    ) -> Options {
        Options {
            solver: Some(Arc::new(crate::search::highs::Highs { worker: Some(worker) })),
            ..self
        }
    }

    /// Uses `solver` wherever HiGHS would be used: as the engine `highs`, and for LP bounds.
    pub fn with_solver(self, solver: impl external::Solver + 'static) -> Options {
        Options { solver: Some(Arc::new(external::Adapter(Arc::new(solver)))), ..self }
    }

    pub(crate) fn with_every_engine(&self) -> Options {
        Options { engine: EngineChoice::Auto, ..self.clone() }
    }

    /// Whether this engine takes part in a solve.
    pub(crate) fn uses(&self, engine: &Listing) -> bool {
        let is_chosen = if self.engine.name() == EngineChoice::Highs.name() {
            ilp::WITH_HIGHS.iter().any(|listing| listing.name == engine.name)
        } else {
            self.engine == EngineChoice::Auto || self.engine.name() == engine.name
        };
        is_chosen
            && engine.smallest <= self.scale
            && self.without.iter().all(|left_out| left_out.name() != engine.name)
            && engine.algorithms().all(|ground| self.may_use(ground))
    }

    pub(crate) fn may_use(&self, ground: Ground) -> bool {
        !self.avoids.contains(ground)
    }

    /// The instance of `problem`, with its slots closed if that is allowed.
    pub(crate) fn instance(
        &self,
        problem: impl Into<Arc<Problem>>,
        control: &Control,
    ) -> Result<Instance> {
        if self.may_use(Ground::CLOSED_SLOTS) {
            Instance::new(problem, control)
        } else {
            Instance::unpropagated(problem, control)
        }
    }

    /// For work whose news and progress are of no interest to the caller.
    pub(crate) fn silent(&self) -> Options {
        Options { control: self.control.split(), journal: None, ..self.clone() }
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
        Options { threads: Some(NonZeroUsize::MIN), ..self.silent() }
    }
}
