//! The bound that a model's ILP gives when its variables may be fractions.

use super::{Options, by_safe_search};
use crate::compile::Compiled;
use crate::error::{Error, Result};
use crate::highs::{Relaxation, is_trusted};
use crate::model::{Number, whole};

/// The LP relaxation, as far as it was solved.
#[derive(Clone, Debug)]
pub enum Lp {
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
        const STEPS: f64 = 1e6;
        let relaxation = match is_trusted(&compiled.ilp) {
            true => options.highs().relax(&compiled.ilp, &options.control),
            false => by_safe_search::relax(&compiled.ilp, &options.control),
        };
        match relaxation {
            Ok(Some(optimum)) => {
                let steps = Number::from_float((optimum.score * STEPS).round());
                let steps =
                    steps.ok_or_else(|| Error::Fault("HiGHS gave no finite LP bound".into()))?;
                let objective = &compiled.objective;
                let bound = &objective.constant + &objective.unit * steps / whole(STEPS as i64);
                Ok(Lp::Solved { bound, optimum })
            }
            Ok(None) => Ok(Lp::Infeasible),
            Err(Error::Stopped) => Ok(Lp::Stopped),
            Err(other) => Err(other),
        }
    }

    pub fn bound(&self) -> Option<&Number> {
        match self {
            Lp::Solved { bound, .. } => Some(bound),
            Lp::Stopped | Lp::Infeasible => None,
        }
    }
}
