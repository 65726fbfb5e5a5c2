//! What a lecture says of a model: its ILP as written, the LP bound, the optimum, and a proof.

mod certificate;
#[cfg(test)]
mod tests;
mod trial;

pub use certificate::Certificate;
pub use trial::Trial;

use clap::ValueEnum;
use num_traits::Signed;

use super::Options;
use super::lp::Lp;
use super::solve::{Solution, Status, solve};
use crate::compile::{Compiled, Formulation, compile};
use crate::error::{Error, Result};
use crate::model::{Model, Number};

pub struct Explanation<'m> {
    pub formulation: Formulation,
    pub compiled: Compiled<'m>,
    pub lp: Lp,
    pub solution: Solution,
    /// A proof of the optimum from the LP's rows alone, where there is one.
    pub certificate: Option<Certificate>,
    /// Each formulation, if they were compared; with no trial if it was too large.
    pub comparison: Vec<(Formulation, Option<Trial>)>,
}

impl<'m> Explanation<'m> {
    pub fn model(&self) -> &'m Model {
        self.compiled.geometry.model
    }

    /// How far the LP bound lies from the best board.
    pub fn gap(&self) -> Option<Number> {
        Some((self.lp.bound()? - self.solution.value()?).abs())
    }

    /// Whether nothing was cut short.
    pub fn is_complete(&self) -> bool {
        let mut trials = self.comparison.iter().filter_map(|(_, trial)| trial.as_ref());
        !matches!(self.lp, Lp::Stopped)
            && self.solution.status.is_proven()
            && trials.all(|trial| trial.nodes.is_some())
    }
}

/// Explains `model` in `options.formulation`. With `compare`, HiGHS also solves each formulation.
pub fn explain<'m>(model: &'m Model, options: &Options, compare: bool) -> Result<Explanation<'m>> {
    let compiled = compile(model, options.formulation, &options.control)?;
    let rivals = if compare { Formulation::value_variants() } else { &[] };
    let mut lp = Lp::of(&compiled, &options.for_step(2))?;
    let solution = solve(model, &options.for_step(1 + rivals.len()))?;
    let certificate = match (&lp, solution.value()) {
        (Lp::Solved { optimum, .. }, Some(value)) if solution.status == Status::Optimal => {
            Certificate::find(&compiled, optimum, compiled.objective.score(value))?
        }
        (Lp::Infeasible, Some(_)) => {
            return Err(Error::Fault(
                "there is a checked board, but HiGHS says that the LP has no solution".into(),
            ));
        }
        _ => None,
    };
    // A total that a board reaches is the LP bound itself, free of HiGHS's rounding.
    if let (Lp::Solved { bound, .. }, Some(Certificate { total, .. })) = (&mut lp, &certificate)
        && solution.value() == Some(total)
    {
        *bound = total.clone();
    }
    let mut comparison = Vec::new();
    for (done, &formulation) in rivals.iter().enumerate() {
        let options = Options { formulation, ..options.for_step(rivals.len() - done) };
        comparison.push((formulation, Trial::run(model, &solution, &options)?));
    }
    Ok(Explanation {
        formulation: options.formulation,
        compiled,
        lp,
        solution,
        certificate,
        comparison,
    })
}
