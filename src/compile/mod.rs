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
mod minimal;
mod pairwise;
mod screened;
mod strong;
#[cfg(test)]
mod tests;

pub use builder::Auxiliary;
pub use kind::Kind;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::control::Control;
use crate::effort::{Attempt, require};
use crate::geometry::{Geometry, Slot, Tally};
use crate::ilp::{Family, Ilp, Listing, Variable};
use crate::model::{Model, Placed};
use attacks::Attacks;
use builder::{Builder, check_size};

/// How the ILP forbids attacks. All three are exact for every model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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

impl Formulation {
    pub(crate) const ALL: [Formulation; 3] =
        [Formulation::Pairwise, Formulation::Lecture, Formulation::Strong];

    /// The name that the program's `--formulation` takes.
    pub fn name(self) -> &'static str {
        ["pairwise", "lecture", "strong"][self as usize]
    }

    /// A formulation that shares few rows with this one.
    pub(crate) fn other(self) -> Formulation {
        if self == Formulation::Strong { Formulation::Lecture } else { Formulation::Strong }
    }
}

/// A model's ILP, with the meaning of its variables and families.
pub struct Compiled {
    pub geometry: Arc<Geometry>,
    /// Its objective is the score of `objective`.
    pub ilp: Ilp,
    pub objective: Tally,
    /// The kind of each of `ilp.families`.
    pub kinds: Vec<Kind>,
    /// For each row of a kind that has a subject, its cell or its place among the model's constraints.
    pub subjects: BTreeMap<Kind, Vec<usize>>,
    /// The variables after the slots. Each is defined by earlier ones.
    pub auxiliaries: Vec<Auxiliary>,
}

/// The ILP of `model` as written.
pub fn compile(model: &Model, formulation: Formulation, control: &Control) -> Attempt<Compiled> {
    let geometry = Geometry::new(model);
    forecast(&geometry, formulation, control)?;
    build(Arc::new(geometry), formulation, control)
}

/// The nonzeros that the ILP is foreseen to have at least. Declines if those pass the limit.
pub fn forecast(
    geometry: &Geometry,
    formulation: Formulation,
    control: &Control,
) -> Attempt<usize> {
    let nonzeros = forecast::nonzeros(geometry, formulation, control)?;
    check_size(nonzeros).map(|()| nonzeros)
}

pub fn build(
    geometry: Arc<Geometry>,
    formulation: Formulation,
    control: &Control,
) -> Attempt<Compiled> {
    let objective = Tally::objective(&geometry.model)?;
    let mut builder = Builder::new(&geometry, control);
    let mut attacks = Attacks::new(formulation);

    constraints::placed_pieces(&mut builder);
    constraints::symmetric(&mut builder)?;
    match formulation {
        Formulation::Pairwise => pairwise::rows(&mut builder)?,
        Formulation::Lecture => lecture::rows(&mut builder)?,
        Formulation::Strong => strong::rows(&mut builder)?,
    }
    screened::rows(&mut builder)?;
    constraints::one_piece_per_cell(&mut builder)?;
    cover::cover(&mut builder, &mut attacks)?;
    if formulation == Formulation::Strong {
        screened::shooting_lines(&mut builder)?;
        crossing::rows(&mut builder)?;
    }
    minimal::rows(&mut builder, &mut attacks)?;
    cover::attack_counts(&mut builder, &mut attacks)?;
    constraints::linear(&mut builder, &mut attacks)?;
    let score = constraints::score(&mut builder, &mut attacks, &objective)?;

    let subjects = std::mem::take(&mut builder.subjects);
    let (families, auxiliaries) = builder.finish()?;
    let (kinds, families): (Vec<Kind>, Vec<Family>) = families.into_iter().unzip();
    let variables = geometry.slot_count() + auxiliaries.len();
    let ilp = Ilp { variables, objective: score.merged(), families };
    Ok(Compiled { geometry, ilp, objective, kinds, subjects, auxiliaries })
}

/// The rows of `attacks`, `attacked_by` and perhaps `cover`, if they are sums over the slots alone.
pub fn attack_counts(geometry: &Geometry, with_cover: bool) -> Attempt<Vec<Family>> {
    const MAX_SLOTS: usize = 20_000;
    const MAX_RIDING_SLOTS: usize = 1_024;
    let riders = geometry.model.types_where(|piece| !piece.rides.is_empty()) & geometry.in_play;
    let is_uncut = riders.iter().all(|piece| !geometry.shields(piece).meets(geometry.addable));
    require(is_uncut, "a rule counts attacks that an added piece can stop")?;
    let most = if riders.is_empty() { MAX_SLOTS } else { MAX_RIDING_SLOTS };
    require(geometry.slot_count() <= most, "a rule counts attacks, on a large board")?;
    let control = &Control::new();
    let (mut builder, mut attacks) =
        (Builder::new(geometry, control), Attacks::new(Formulation::Pairwise));
    with_cover.then(|| cover::cover(&mut builder, &mut attacks)).transpose()?;
    cover::attack_counts(&mut builder, &mut attacks)?;
    let (families, auxiliaries) = builder.finish()?;
    require(auxiliaries.is_empty(), "a rule counts attacks that an added piece can stop")?;
    Ok(families.into_values().collect())
}

impl Compiled {
    /// The slots among the variables `ones`.
    pub fn slots(&self, ones: &[Variable]) -> impl Iterator<Item = Slot> {
        ones.iter().copied().filter(|&variable| (variable as usize) < self.geometry.slot_count())
    }

    /// Each piece, with how much of it there is among the `values` of an LP.
    pub fn shares(&self, values: &[f64]) -> Vec<(Placed, f64)> {
        let pieces = self.geometry.placement(0..self.geometry.slot_count() as Slot);
        pieces.pieces().iter().copied().zip(values.iter().copied()).collect()
    }

    /// `x_queen_c2` for a slot, and `flow7_c2` for an auxiliary variable about that cell.
    pub fn variable_name(&self, variable: Variable) -> String {
        let model = &self.geometry.model;
        let Some(index) = (variable as usize).checked_sub(self.geometry.slot_count()) else {
            return model
                .variable_name(self.geometry.piece_of(variable), self.geometry.cell_of(variable));
        };
        let auxiliary = &self.auxiliaries[index];
        let about = auxiliary
            .cell
            .map(|cell| format!("_{}", model.variable_suffix(cell)))
            .unwrap_or_default();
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
