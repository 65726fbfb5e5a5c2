//! A model as all engines see it: one numbering of its slots, and the tables that they share.

mod forced;
mod group;
mod lazy;
mod lines;
mod parts;
#[cfg(test)]
mod planted_tests;
mod range;
mod relations;

use std::sync::Arc;

pub use group::{Map, Orbits, is_canonical, stabiliser};
pub use lazy::Lazy;
pub use lines::Direction;
pub use parts::{Parts, members};
pub use relations::{Covers, Relations, SlotRow};

use crate::compile::{self, Compiled, Formulation};
use crate::control::Control;
use crate::effort::{Attempt, Effort, Halt, if_possible, require};
use crate::error::Result;
use crate::geometry::{Geometry, Slot, Swap, Tally, symmetries_with};
use crate::model::Model;
use lazy::Memory;

/// The score of no board, and so also the bound of an infeasible model.
pub const NOTHING: i64 = i64::MIN;
/// The work of compiling, for each nonzero; and a guess at it for each slot, before that is known.
const WORK_PER_NONZERO: u64 = 500;
const WORK_PER_SLOT: u64 = 10_000;
const WORK_PER_IMAGE: u64 = 30;

pub struct Instance {
    pub geometry: Arc<Geometry>,
    /// Engines go by its score, a whole number of which more is better.
    pub objective: Tally,
    /// No valid board scores less than the first, or more than the second.
    pub range: (i64, i64),
    relations: Attempt<Relations>,
    folded: Lazy<Relations>,
    group: Lazy<Vec<Map>>,
    /// For each formulation, the nonzeros that are foreseen, and the ILP.
    ilps: [(Lazy<usize>, Lazy<Compiled>); Formulation::ALL.len()],
    memory: Memory,
}

impl Instance {
    /// Where the rules come down to [`Relations`], the slots that those plainly rule out are
    /// left out. That loses no board, as long as every rule of `model` is asked for.
    pub fn new(model: &Model, control: &Control) -> Result<Instance> {
        let mut instance = Instance::with_every_slot(model)?;
        if let Ok(relations) = &instance.relations {
            match forced::closed_slots(relations, control) {
                Ok(closed) => instance.drop_slots(closed),
                Err(halt) => instance.relations = Err(halt),
            }
        }
        if_possible(instance.relations_with_orbits())?;
        Ok(instance)
    }

    /// For a model that stands for a part of a board, such as a tile or the start of a strip.
    /// Its caller waives the rules at the cut, so no slot may be closed because of them.
    pub fn with_every_slot(model: &Model) -> Result<Instance> {
        let mut instance = Instance::as_written(model)?;
        instance.relate();
        if_possible(instance.relations_with_orbits())?;
        Ok(instance)
    }

    fn relate(&mut self) {
        self.relations =
            Relations::new(self.geometry.clone(), &self.objective, self.memory.clone());
    }

    /// Leaves out `slots`, of which no board that is wanted may hold any. No table must have been made.
    pub fn drop_slots(&mut self, slots: Vec<Slot>) {
        if !slots.is_empty() {
            self.geometry = Arc::new(self.geometry.without(slots));
            self.relations.is_ok().then(|| self.relate());
        }
    }

    /// With every slot of the model, for the engines that work on its ILP.
    pub fn as_written(model: &Model) -> Result<Instance> {
        let (geometry, objective) = (Arc::new(Geometry::new(model)), Tally::objective(model)?);
        Ok(Instance {
            range: range::score_range(&geometry, &objective),
            geometry,
            objective,
            relations: Err(Halt::declined("only the ILP is wanted")),
            folded: Lazy::default(),
            group: Lazy::default(),
            ilps: Default::default(),
            memory: Memory::default(),
        })
    }

    pub fn model(&self) -> &Model {
        &self.geometry.model
    }

    /// Declines a model whose rules do not come down to fixed relations between slots.
    pub fn relations(&self) -> Attempt<&Relations> {
        require(!self.geometry.is_symmetric(), "the board must be symmetric")?;
        self.relations_with_orbits()
    }

    /// The same, for an engine that heeds their orbits, or that only gives bounds.
    pub fn relations_with_orbits(&self) -> Attempt<&Relations> {
        self.relations.as_ref().map_err(Halt::clone)
    }

    /// The same, with one open slot for each orbit.
    pub fn folded_relations(&self, effort: &mut Effort) -> Attempt<&Relations> {
        match self.relations_with_orbits()? {
            relations if relations.orbits.is_none() => Ok(relations),
            relations => self.folded.get(|| relations.folded(effort)),
        }
    }

    /// The relations that the slots would have if no blocker could stop a ride.
    pub fn relations_without_blocking(&self) -> Attempt<Relations> {
        let mut geometry = Geometry::new(self.model());
        geometry.addable = geometry.addable - geometry.blockers;
        Relations::new(Arc::new(geometry), &self.objective, self.memory.clone())
    }

    /// Every symmetry of the model, the identity first; none if that is too large a table.
    pub fn group(&self, effort: &mut Effort) -> Attempt<&[Map]> {
        self.group.get(|| self.maps(&[Swap::default()], effort)).map(Vec::as_slice)
    }

    /// The group that also makes these `swaps`. The slots must be ones that it keeps.
    pub fn maps(&self, swaps: &[Swap], effort: &mut Effort) -> Attempt<Vec<Map>> {
        effort.admit(8 * WORK_PER_IMAGE * self.geometry.slot_count() as u64)?;
        let group = symmetries_with(&Geometry::new(self.model()), swaps, effort.control)?;
        let group = group.unwrap_or_default();
        let images = group.len() * self.geometry.slot_count();
        if self.memory.check(images * size_of::<Slot>(), "symmetries").is_err() {
            return Ok(Vec::new());
        }
        effort.afford(WORK_PER_IMAGE * images as u64)?;
        self.memory.take(images * size_of::<Slot>());
        let map =
            |(place, one)| effort.control.proceed().map(|()| Map::new(place, one, &self.geometry));
        Ok((0..).zip(&group).map(map).collect::<Result<_>>()?)
    }

    /// The group less the identity, for a search to narrow with [`stabiliser`].
    pub fn symmetries(&self, effort: &mut Effort) -> Attempt<Vec<&Map>> {
        Ok(self.group(effort)?.iter().skip(1).collect())
    }

    /// The ILP, whose first variables are the slots. It has a limit of its own.
    pub fn ilp(&self, formulation: Formulation, effort: &mut Effort) -> Attempt<&Compiled> {
        let (forecast, compiled) = &self.ilps[formulation as usize];
        compiled.get(|| {
            effort.admit(WORK_PER_SLOT * self.geometry.slot_count().min(10_000) as u64)?;
            let nonzeros =
                forecast.get(|| compile::forecast(&self.geometry, formulation, effort.control))?;
            effort.admit(WORK_PER_NONZERO * *nonzeros as u64)?;
            let compiled = compile::build(self.geometry.clone(), formulation, effort.control)?;
            effort.charge(WORK_PER_NONZERO as usize * compiled.ilp.nonzeros())?;
            self.memory.take(compiled.ilp.nonzeros() * size_of::<(Slot, i64)>());
            Ok(compiled)
        })
    }
}
