//! One formulation put to the test: HiGHS solves it as written, with no help.

use std::time::{Duration, Instant};

use crate::compile::{Compiled, compile};
use crate::error::{Error, Result};
use crate::highs::Listener;
use crate::ilp::Variable;
use crate::model::Model;
use crate::study::Options;
use crate::study::ledger::verify;
use crate::study::lp::Lp;
use crate::study::solve::Solution;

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
        let start = Instant::now();
        let proof = match options.highs().solve(ilp, &options.control, &mut Checking(&compiled)) {
            Err(Error::Stopped) => None,
            other => Some(other?),
        };
        let elapsed = start.elapsed();
        let best = known.value().map(|value| compiled.objective.score(value));
        if proof.is_some_and(|proof| {
            proof.optimum < best || (known.status.is_proven() && proof.optimum > best)
        }) {
            return Err(Error::Fault("two formulations disagree on the optimum".into()));
        }
        Ok(Some(Trial {
            variables: ilp.variables,
            rows: ilp.rows().count(),
            nonzeros: ilp.nonzeros(),
            lp,
            nodes: proof.map(|proof| proof.nodes),
            elapsed,
        }))
    }
}

/// Has each board checked, and leaves the search alone.
struct Checking<'a>(&'a Compiled<'a>);

impl Listener for Checking<'_> {
    fn solution(&mut self, ones: &[Variable]) -> Result<()> {
        verify(self.0.geometry.model, &self.0.placement(ones), "highs").map(drop)
    }

    fn bound(&mut self, _score: i64) -> Result<()> {
        Ok(())
    }

    fn hint(&mut self) -> Option<Vec<Variable>> {
        None
    }
}
