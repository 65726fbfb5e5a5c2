//! One formulation put to the test: HiGHS solves it as written, with no help.

use std::time::{Duration, Instant};

use crate::compile::compile;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::study::ledger::{Ledger, NOTHING};
use crate::study::lp::Lp;
use crate::study::solve::Solution;
use crate::study::{Options, by_highs};

#[derive(Clone, Debug)]
pub struct Trial {
    pub variables: usize,
    pub rows: usize,
    pub nonzeros: usize,
    pub lp: Lp,
    /// The nodes of the search tree; `None` if the search was stopped.
    pub nodes: Option<u64>,
    /// The time of that search.
    pub elapsed: Duration,
}

impl Trial {
    /// `None` if the ILP is too large to build, and so too if there is no time to.
    /// An optimum that contradicts `known` is a fault.
    pub fn run(model: &Model, known: &Solution, options: &Options) -> Result<Option<Trial>> {
        let compiled = match compile(model, options.formulation, &options.control) {
            Err(Error::Input(_) | Error::Stopped) => return Ok(None),
            other => other?,
        };
        let (ilp, lp) = (&compiled.ilp, Lp::of(&compiled, options)?);
        let (start, ledger) = (Instant::now(), Ledger::new(model, &options.control.split())?);
        let nodes = match by_highs::solve_as_written(&ledger, &compiled, &options.highs()) {
            Err(Error::Stopped) => None,
            other => Some(other?),
        };
        let elapsed = start.elapsed();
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
