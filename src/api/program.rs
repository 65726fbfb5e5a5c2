//! A model's ILP, for other solvers.

use std::fmt::{self, Display};

use crate::compile::{Compiled, compile};
use crate::error::Result;
use crate::formula::Formula;
use crate::ilp::IlpFormat;
use crate::model::Model;
use crate::options::Options;
use crate::study::solve::with_one_objective;

/// The binary ILP of a model as written. Its solutions match the valid boards one to one.
pub struct IntegerProgram(pub(super) Compiled);

impl IntegerProgram {
    /// Compiles `model` in `options.formulation`. Several objectives are added up to one, with
    /// factors that keep their order.
    pub fn new(model: &Model, options: &Options) -> Result<IntegerProgram> {
        Ok(IntegerProgram(compile(
            &with_one_objective(model)?,
            options.formulation,
            &options.control,
        )?))
    }

    /// How many variables it has.
    pub fn variables(&self) -> usize {
        self.0.ilp.variables
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.0.ilp.rows().count()
    }

    /// Its file, which is made as it is written.
    pub fn text(&self, format: IlpFormat) -> impl Display {
        fmt::from_fn(move |out| self.0.listing().text(format).fmt(out))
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
