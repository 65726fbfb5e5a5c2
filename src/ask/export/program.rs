//! A model's ILP, for other solvers.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::ask::solve::with_one_objective;
use crate::engines::options::Options;
use crate::kernel::error::Result;
use crate::kernel::formula::Formula;
use crate::kernel::model::{Model, Number, Placement, Sense, whole};
use crate::problem::compile::{Compiled, compile};
use crate::problem::geometry::Slot;
use crate::problem::ilp::{IlpFormat, LinearConstraint, Row};
use crate::problem::lower;

/// The binary ILP of a model as written. Its solutions match the valid boards one to one.
pub struct IntegerProgram {
    pub(crate) model: Arc<Model>,
    pub(crate) compiled: Compiled,
}

impl IntegerProgram {
    /// Compiles `model` in `options.formulation`. Several objectives are added up to one, with
    /// factors that keep their order.
    pub fn new(model: &Model, options: &Options) -> Result<IntegerProgram> {
        let model = with_one_objective(model)?;
        let compiled = compile(lower(&model)?, options.formulation, &options.control)?;
        Ok(IntegerProgram { model: Arc::new(model), compiled })
    }

    /// How many variables it has.
    pub fn variables(&self) -> usize {
        self.compiled.ilp.variables
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.compiled.ilp.rows().count()
    }

    /// The name of each variable, as in its file.
    pub fn variable_names(&self) -> Vec<String> {
        self.compiled.listing(self.model.title()).names
    }

    /// The pieces that the first variables stand for, in their order. The other variables follow from those.
    pub fn pieces(&self) -> Placement {
        let geometry = &self.compiled.geometry;
        self.model.adopt(&geometry.placement(0..geometry.slot_count() as Slot)).0
    }

    /// The objective's sense, the factor of each variable in it, and its constant.
    pub fn objective(&self) -> (Sense, Vec<Number>, Number) {
        let ilp = &self.compiled.ilp;
        let objective = self.compiled.objective();
        let mut factors = vec![whole(0); ilp.variables];
        for &(variable, score) in &ilp.objective.terms {
            factors[variable as usize] = &objective.unit * whole(score);
        }
        (self.model.objective.sense, factors, objective.value(ilp.objective.constant))
    }

    /// Its rows.
    pub fn constraints(&self) -> impl Iterator<Item = LinearConstraint<'_>> {
        self.compiled.ilp.rows().map(Row::constraint)
    }

    /// Its file, which is made as it is written.
    pub fn text(&self, format: IlpFormat) -> impl Display {
        fmt::from_fn(move |out| self.compiled.listing(self.model.title()).text(format).fmt(out))
    }
}

/// The ILP of `model` as written, in `options.formulation`, for another solver.
pub fn export(model: &Model, format: IlpFormat, options: &Options) -> Result<String> {
    Ok(IntegerProgram::new(model, options)?.text(format).to_string())
}

/// The pseudo-Boolean formula of `model` in the OPB format, just as a certificate holds it.
pub fn export_opb<'a>(model: &'a Model, options: &Options) -> Result<impl Display + use<'a>> {
    Formula::new(model, &options.control)
}

/// Like [`export_opb`], but the variables are `x1`, `x2` and so on, as Sat4j and RoundingSat need.
pub fn export_numbered_opb<'a>(
    model: &'a Model,
    options: &Options,
) -> Result<impl Display + use<'a>> {
    let formula = Formula::new(model, &options.control)?;
    Ok(fmt::from_fn(move |out| formula.write_numbered(out)))
}
