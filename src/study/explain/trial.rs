//! One formulation put to the test: HiGHS solves it as written, with no help.

use std::sync::Arc;
use std::time::Duration;

use crate::effort::{Effort, Halt};
use crate::error::{Error, Result};
use crate::instance::{Instance, NOTHING};
use crate::model::{Model, Number};
use crate::options::{EngineChoice, Options};
use crate::portfolio::{Ledger, scheduler};
use crate::schedule::run;
use crate::study::lp::Lp;
use crate::study::solve::Solution;
use crate::study::team;

/// One formulation, solved as it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The variables of its ILP.
    pub variables: usize,
    /// The rows.
    pub rows: usize,
    /// The terms of all rows.
    pub nonzeros: usize,
    pub(crate) lp: Lp,
    /// The nodes of the search tree; `None` if the search was stopped.
    pub nodes: Option<u64>,
    /// The time of that search.
    pub elapsed: Duration,
}

impl Trial {
    /// The bound of its LP relaxation.
    pub fn lp_bound(&self) -> Option<&Number> {
        self.lp.bound()
    }

    /// `None` if the ILP is too large to build, and so too if there is no time to.
    /// An optimum that contradicts `known` is a fault.
    pub(crate) fn run(model: &Model, known: &Solution, options: &Options) -> Result<Option<Trial>> {
        let (instance, control) = (Instance::as_written(model)?, &options.control);
        let compiled = match instance.ilp(options.formulation, &mut Effort::unlimited(control)) {
            Err(Halt::Declined(_) | Halt::Failed(Error::Stopped)) => return Ok(None),
            other => other?,
        };
        let (ilp, lp) = (&compiled.ilp, Lp::of(compiled, options)?);
        let (start, ledger) = (control.now(), Arc::new(Ledger::new(model, &control.split())?));
        let engine =
            if options.solver.is_some() { EngineChoice::Highs } else { EngineChoice::Named("lp") };
        let options = &Options { engine, without: Vec::new(), ..options.clone() };
        let engines = scheduler(&team::solvers(options)?, &instance, &ledger, options)?;
        run(&engines, 1, u64::MAX, &ledger.control, None)?;
        let nodes = ledger.is_closed().then(|| ledger.entries().nodes.unwrap_or(0));
        let elapsed = control.since(start);
        let best = known.value().map_or(NOTHING, |value| compiled.objective.score(value));
        if ledger.bound() < best || (known.status.is_proven() && ledger.best_score() > best) {
            return Err(Error::Fault("two formulations disagree on the optimum".into()));
        }
        Ok(Some(Trial {
            variables: ilp.variables,
            rows: ilp.rows().count(),
            nonzeros: ilp.nonzeros(),
            lp,
            nodes,
            elapsed,
        }))
    }
}
