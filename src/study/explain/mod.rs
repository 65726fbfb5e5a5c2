//! What a lecture says of a model: its ILP as written, the LP bound, the optimum, and a proof.

mod certificate;
#[cfg(test)]
mod tests;
mod trial;

pub use certificate::Certificate;
pub use trial::Trial;

use num_traits::Signed;

use super::lp::Lp;
use super::solve::{Solution, Status, solve};
use crate::compile::{Compiled, Formulation, compile};
use crate::error::{Error, Result};
use crate::model::{Model, Number};
use crate::options::Options;

/// The answer of [`explain`]. It displays as the program's text, and serialises to its JSON.
#[non_exhaustive]
pub struct Explanation {
    /// The ILP that is explained.
    pub formulation: Formulation,
    /// The best board and the proven bound.
    pub solution: Solution,
    pub(crate) compiled: Compiled,
    pub(crate) lp: Lp,
    /// A proof of the optimum from the LP's rows alone, where there is one.
    pub(crate) certificate: Option<Certificate>,
    /// Each formulation, if they were compared; with no trial if it was too large.
    pub(crate) comparison: Vec<(Formulation, Option<Trial>)>,
}

impl Explanation {
    /// The model that is explained.
    pub fn model(&self) -> &Model {
        &self.compiled.geometry.model
    }

    /// How many variables the ILP has.
    pub fn variables(&self) -> usize {
        self.compiled.ilp.variables
    }

    /// The name of each family of rows, and how many rows it has.
    pub fn families(&self) -> impl Iterator<Item = (&str, usize)> {
        self.compiled.ilp.families.iter().map(|family| (&*family.name, family.rows().len()))
    }

    /// The bound that the ILP gives when its variables may be fractions.
    pub fn lp_bound(&self) -> Option<&Number> {
        self.lp.bound()
    }

    /// Whether a sum of the ILP's rows proves the optimum, with no search.
    pub fn has_proof_by_rows(&self) -> bool {
        self.certificate.is_some()
    }

    /// How a formulation did, if they were compared and it was not too large.
    pub fn trial(&self, formulation: Formulation) -> Option<&Trial> {
        self.comparison.iter().find(|(other, _)| *other == formulation)?.1.as_ref()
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
pub fn explain(model: &Model, options: &Options, compare: bool) -> Result<Explanation> {
    let compiled = compile(model, options.formulation, &options.control)?;
    let rivals = if compare { &Formulation::ALL[..] } else { &[] };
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
