//! The bound that a model's ILP gives when its variables may be fractions.

pub mod cliques;

use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Number, whole};
use crate::problem::compile::Compiled;
use crate::problem::effort::Attempt;
use crate::problem::ilp::{Family, Ilp};
use crate::render::text;
use crate::search::linear::Method;
use crate::search::solver::{self, Relaxation, is_trusted};

/// The LP relaxation, as far as it was solved.
#[derive(Clone, Debug, Default)]
pub enum Lp {
    #[default]
    Stopped,
    Infeasible,
    /// `bound` is in the model's terms, and as exact as floating point.
    Solved {
        bound: Number,
        optimum: Relaxation,
    },
}

impl Lp {
    pub fn of(compiled: &Compiled, options: &Options) -> Result<Lp> {
        Lp::new(&compiled.ilp, Lp::scale(compiled), options)
    }

    /// With some `more` rows.
    pub fn with(compiled: &Compiled, more: &Family, options: &Options) -> Result<Lp> {
        let mut ilp = compiled.ilp.clone();
        ilp.families.push(more.clone());
        Lp::new(&ilp, Lp::scale(compiled), options)
    }

    /// What [`Lp::new`] takes for the objective of `compiled`.
    pub fn scale(compiled: &Compiled) -> (Number, Number) {
        (compiled.objective().constant.clone(), compiled.objective().unit.clone())
    }

    /// For an `ilp` whose objective stands for `constant + unit * score`.
    pub fn new(ilp: &Ilp, (constant, unit): (Number, Number), options: &Options) -> Result<Lp> {
        match relax(ilp, options).map_err(Error::from) {
            Ok(Some(optimum)) => {
                Ok(Lp::Solved { bound: constant + unit * Lp::rounded(optimum.score)?, optimum })
            }
            Ok(None) => Ok(Lp::Infeasible),
            Err(Error::Stopped) => Ok(Lp::Stopped),
            Err(other) => Err(other),
        }
    }

    /// To six decimals.
    pub fn rounded(score: f64) -> Result<Number> {
        const STEPS: f64 = 1e6;
        let steps = Number::from_float((score * STEPS).round());
        Ok(steps.ok_or_else(|| Error::Fault("HiGHS gave no finite LP bound".into()))?
            / whole(STEPS as i64))
    }

    /// The value of each variable at the optimum; none if there is no optimum.
    pub fn values(&self) -> &[f64] {
        match self {
            Lp::Solved { optimum, .. } => &optimum.values,
            Lp::Stopped | Lp::Infeasible => &[],
        }
    }

    /// Its bound for a table, or why there is none.
    pub fn in_words(&self) -> String {
        match self {
            Lp::Stopped => "stopped".into(),
            Lp::Infeasible => "infeasible".into(),
            Lp::Solved { bound, .. } => text::rounded(bound),
        }
    }

    pub fn bound(&self) -> Option<&Number> {
        match self {
            Lp::Solved { bound, .. } => Some(bound),
            Lp::Stopped | Lp::Infeasible => None,
        }
    }
}

fn relax(ilp: &Ilp, options: &Options) -> Attempt<Option<Relaxation>> {
    match options.solver.as_deref() {
        Some(solver) if is_trusted(ilp) => {
            solver::relax(solver, ilp, options.seed, &options.control)
        }
        _ => Ok(Method::for_ilp(ilp, 0)?.relax(ilp, &options.control)?),
    }
}
