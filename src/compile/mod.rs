//! A model as a binary ILP, and ILP solutions as placements.
//!
//! The first variables are the geometry's slots. Every later one is a function of those,
//! so solutions and placements match one to one.

mod armies;
mod attacks;
mod builder;
mod constraints;
mod cover;
mod crossing;
mod flow;
mod forecast;
mod kind;
mod lecture;
mod pairwise;
mod strong;
#[cfg(test)]
mod tests;

pub use builder::{Auxiliary, Gate};
pub use kind::Kind;

use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Geometry, Slot, Tally};
use crate::ilp::{Family, Ilp, Listing, Variable};
use crate::model::{Lattice, Model, Placement};
use attacks::Attacks;
use builder::{Builder, check_size};

/// How the ILP forbids attacks. All three are exact for every model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Formulation {
    /// One row for each conflicting pair
    Pairwise,
    /// A row for each line, block of kings and pair of leapers, and attack rows where types mix
    Lecture,
    /// Maximal cliques across piece types
    #[default]
    Strong,
}

/// A model's ILP, with the meaning of its variables and families.
pub struct Compiled<'m> {
    pub geometry: Geometry<'m>,
    /// Its objective is the score of `objective`.
    pub ilp: Ilp,
    pub objective: Tally,
    /// The kind of each of `ilp.families`.
    pub kinds: Vec<Kind>,
    /// The variables after the slots. Each is defined by earlier ones.
    pub auxiliaries: Vec<Auxiliary>,
}

pub fn compile<'m>(
    model: &'m Model,
    formulation: Formulation,
    control: &Control,
) -> Result<Compiled<'m>> {
    let geometry = Geometry::new(model);
    check_size(forecast::nonzeros(&geometry, formulation, control)?)?;
    build(geometry, formulation, control)
}

fn build<'m>(
    geometry: Geometry<'m>,
    formulation: Formulation,
    control: &Control,
) -> Result<Compiled<'m>> {
    let objective = Tally::objective(geometry.model)?;
    let mut builder = Builder::new(&geometry, control);
    let mut attacks = Attacks::new(formulation);

    constraints::placed_pieces(&mut builder);
    match formulation {
        Formulation::Pairwise => pairwise::rows(&mut builder)?,
        Formulation::Lecture => lecture::rows(&mut builder)?,
        Formulation::Strong => strong::rows(&mut builder)?,
    }
    constraints::one_piece_per_cell(&mut builder)?;
    cover::cover(&mut builder, &mut attacks)?;
    if formulation == Formulation::Strong {
        crossing::rows(&mut builder)?;
    }
    cover::attack_counts(&mut builder, &mut attacks)?;
    constraints::linear(&mut builder, &mut attacks)?;
    let score = constraints::score(&mut builder, &mut attacks, &objective)?;

    let (families, auxiliaries) = builder.finish()?;
    let (kinds, families): (Vec<Kind>, Vec<Family>) = families.into_iter().unzip();
    let variables = geometry.slot_count() + auxiliaries.len();
    let ilp = Ilp { variables, objective: score.merged(), families };
    Ok(Compiled { geometry, ilp, objective, kinds, auxiliaries })
}

impl Compiled<'_> {
    /// The board of the solution in which `ones` are set.
    pub fn placement(&self, ones: &[Variable]) -> Placement {
        let slots = self.geometry.slot_count() as Slot;
        self.geometry.placement(ones.iter().copied().filter(|&variable| variable < slots))
    }

    /// `x_queen_c2` for a slot, and `flow7_c2` for an auxiliary variable about that cell.
    pub fn variable_name(&self, variable: Variable) -> String {
        let model = self.geometry.model;
        let cell_name = |index: usize| match model.board.cell(index) {
            cell if model.board.lattice == Lattice::Cube => {
                format!("{}_{}_{}", cell.row, cell.column, cell.layer)
            }
            cell => model.board.name(cell),
        };
        let Some(index) = (variable as usize).checked_sub(self.geometry.slot_count()) else {
            let stem = model.variable_stem(self.geometry.piece_of(variable));
            return format!("{stem}_{}", cell_name(self.geometry.cell_of(variable)));
        };
        let auxiliary = &self.auxiliaries[index];
        let about = auxiliary.cell.map(|cell| format!("_{}", cell_name(cell))).unwrap_or_default();
        format!("{}{}{about}", auxiliary.kind.name(), index + 1)
    }

    pub fn listing(&self) -> Listing<'_> {
        Listing {
            ilp: &self.ilp,
            title: self.geometry.model.title().unwrap_or("A bezzel model"),
            names: (0..self.ilp.variables as Variable).map(|v| self.variable_name(v)).collect(),
            unit: &self.objective.unit,
            offset: &self.objective.constant,
        }
    }
}
