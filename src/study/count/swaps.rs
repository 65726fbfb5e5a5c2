//! The swaps of `interchangeable` types that take the counted boards to each other.

use rustc_hash::FxHashMap;

use super::classes::too_many;
use crate::effort::Effort;
use crate::error::{Error, Result};
use crate::geometry::{Geometry, Slot, Swap, symmetries_with};
use crate::instance::{Instance, Map};
use crate::model::{Constraint, Linear, Model, Number, Relation};
use crate::options::Options;
use crate::study::solve::solve;

/// The symmetries, with swaps, of the valid boards of `instance`, or of those that have the `optimum`.
/// The instance loses the slots that have no image, since those are on none of these boards.
pub fn group(
    instance: &mut Instance,
    optimum: Option<&Number>,
    options: &Options,
) -> Result<Vec<Map>> {
    let (geometry, control) = (Geometry::new(instance.model()), &options.control);
    let mut counted = Counted::new(instance.model(), optimum, options);
    let mut swaps = Vec::new();
    for swap in Swap::all(&geometry) {
        swaps.extend(counted.is_kept_by(&swap)?.then_some(swap));
    }
    let group = symmetries_with(&geometry, &swaps, control)?.ok_or_else(too_many)?;
    let own = &instance.geometry;
    let is_lost = |&slot: &Slot| {
        let (piece, cell, board) = (own.piece_of(slot), own.cell_of(slot), &own.model.board);
        group.iter().any(|map| own.slot(map.swap.of(piece), map.cell(board, cell)).is_none())
    };
    instance.drop_slots((0..own.slot_count() as Slot).filter(is_lost).collect());
    let maps = instance.maps(&swaps, &mut Effort::unlimited(control))?;
    if maps.is_empty() { Err(too_many()) } else { Ok(maps) }
}

/// The counted boards, and what has been proved of them.
struct Counted {
    /// It has just those boards, and nothing to optimise.
    model: Model,
    options: Options,
    obeyed: FxHashMap<Constraint, bool>,
}

impl Counted {
    fn new(model: &Model, optimum: Option<&Number>, options: &Options) -> Counted {
        let mut model = Model { later_objectives: Vec::new(), ..model.clone() };
        model
            .constraints
            .extend(optimum.map(|best| model.objective.compared(Relation::Equal, best)));
        model.objective.sum = Linear::default();
        let options = Options { cross_check: false, ..options.silent().with_every_engine() };
        let obeyed = model.constraints.iter().filter(|one| one.is_on_whole_board());
        Counted { obeyed: obeyed.map(|one| (one.clone(), true)).collect(), model, options }
    }

    /// Whether they all still obey the constraints on the whole board once swapped.
    fn is_kept_by(&mut self, swap: &Swap) -> Result<bool> {
        let whole = self.model.constraints.iter().filter(|one| one.is_on_whole_board());
        for needed in Vec::from_iter(whole.map(|one| swap.before(one))) {
            if !self.obeyed.contains_key(&needed) {
                self.obeyed.insert(needed.clone(), self.all_obey(&needed)?);
            }
            if !self.obeyed[&needed] {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// That is so if each way to break the constraint is proved infeasible.
    fn all_obey(&self, constraint: &Constraint) -> Result<bool> {
        let breaking: &[Relation] = match constraint.relation {
            Relation::Less => &[Relation::AtLeast],
            Relation::AtMost => &[Relation::Greater],
            Relation::Equal => &[Relation::Less, Relation::Greater],
            Relation::AtLeast => &[Relation::Less],
            Relation::Greater => &[Relation::AtMost],
        };
        for &relation in breaking {
            let mut model = self.model.clone();
            model.constraints.push(Constraint { relation, ..constraint.clone() });
            let solution = solve(&model, &self.options)?;
            if solution.board.is_some() {
                return Ok(false);
            } else if !solution.status.is_proven() {
                return Err(Error::Stopped);
            }
        }
        Ok(true)
    }
}
