//! The sets of slots that are filled together or not at all.

use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Slot, axes};
use crate::search::bits::MAX_BITS;
use crate::search::problem::Problem;

/// Past these a model is turned down before any work is spent on it.
const MAX_CROSS_SECTION: usize = 64;
const MAX_SLOTS: usize = 1 << 18;
const MAX_CONFLICTS: usize = 1 << 23;
const MAX_TERMS: usize = 1 << 21;

/// The unit that every board holds: the placed pieces.
pub const FORCED: usize = 0;

/// One slot, or one orbit of slots.
#[derive(Default)]
pub struct Unit {
    pub slots: Vec<Slot>,
    /// The units that cannot share a board with it, in rising order.
    pub conflicts: Vec<usize>,
    /// The cells that it covers, of those that still need it.
    pub covers: Vec<usize>,
}

/// A problem in terms of units, without those that no valid board holds.
pub struct Units<'p> {
    pub problem: &'p Problem<'p>,
    pub list: Vec<Unit>,
    /// The unit of each slot.
    pub owners: Vec<Option<usize>>,
    /// Whether it is already plain that no board is valid.
    pub is_infeasible: bool,
}

impl<'p> Units<'p> {
    /// `None` if the problem is too large. The `exempt` cells need no cover.
    pub fn new(
        problem: &'p Problem<'p>,
        orbits: Option<&[Vec<Slot>]>,
        exempt: &[usize],
        control: &Control,
    ) -> Result<Option<Units<'p>>> {
        let geometry = problem.geometry;
        let slot_count = geometry.slot_count();
        let terms: usize = problem.rows.iter().map(|row| row.terms.len()).sum();
        if axes::cross_section(&geometry.model.board) > MAX_CROSS_SECTION
            || slot_count > MAX_SLOTS
            || terms > MAX_TERMS
        {
            return Ok(None);
        }
        let Some(conflicts) = slot_conflicts(problem, control)? else { return Ok(None) };
        let single = || (0..slot_count as Slot).map(|slot| vec![slot]).collect();
        let is_placed = |slot: &Slot| problem.placed.binary_search(slot).is_ok();
        let (forced, mut free): (Vec<Vec<Slot>>, Vec<Vec<Slot>>) = orbits
            .map_or_else(single, <[_]>::to_vec)
            .into_iter()
            .partition(|orbit| orbit.iter().any(is_placed));
        let mut forced = forced.concat();
        forced.sort_unstable();

        let clash = |slots: &[Slot], sorted: &[Slot]| {
            let mut others = slots.iter().flat_map(|&slot| &conflicts[slot as usize]);
            others.any(|other| sorted.binary_search(other).is_ok())
        };
        free.iter_mut().for_each(|orbit| orbit.sort_unstable());
        free.retain(|orbit| !orbit.is_empty() && !clash(orbit, orbit) && !clash(orbit, &forced));
        let is_infeasible = clash(&forced, &forced)
            || problem.placed.iter().any(|slot| forced.binary_search(slot).is_err());

        let sets = std::iter::once(forced).chain(free);
        let mut list: Vec<Unit> = sets.map(|slots| Unit { slots, ..Unit::default() }).collect();
        let mut owners = vec![None; slot_count];
        for (index, unit) in list.iter().enumerate() {
            unit.slots.iter().for_each(|&slot| owners[slot as usize] = Some(index));
        }
        for unit in &mut list[FORCED + 1..] {
            let others = unit.slots.iter().flat_map(|&slot| &conflicts[slot as usize]);
            unit.conflicts = distinct(others.filter_map(|&other| owners[other as usize]));
        }
        let mut units = Units { problem, list, owners, is_infeasible };
        if problem.has_cover {
            units.add_cover(exempt);
        }
        Ok(Some(units))
    }

    fn add_cover(&mut self, exempt: &[usize]) {
        let board = &self.problem.geometry.model.board;
        let cells_of = |&slot: &Slot| self.problem.covered_cells(slot);
        let mut is_settled = vec![false; board.positions()];
        for cell in self.list[FORCED].slots.iter().flat_map(cells_of).chain(exempt.iter().copied())
        {
            is_settled[cell] = true;
        }
        let mut can_settle = is_settled.clone();
        for unit in &mut self.list {
            let cells = unit.slots.iter().flat_map(cells_of);
            unit.covers = distinct(cells.filter(|&cell| !is_settled[cell]));
            unit.covers.iter().for_each(|&cell| can_settle[cell] = true);
        }
        self.is_infeasible |= board.cell_indices().any(|cell| !can_settle[cell]);
    }

    pub fn cells(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.list[unit].slots.iter().map(|&slot| self.problem.geometry.cell_of(slot))
    }
}

/// `None` as soon as the slots prove to bear on too many others.
fn slot_conflicts(problem: &Problem, control: &Control) -> Result<Option<Vec<Vec<Slot>>>> {
    let geometry = problem.geometry;
    let (mut lists, mut total) = (Vec::new(), 0);
    for slot in 0..geometry.slot_count() as Slot {
        if slot % 256 == 0 {
            control.proceed()?;
        }
        let others = geometry.conflicts_of(slot, usize::MAX);
        let related = others.len() + problem.covered_cells(slot).len();
        total += related;
        if related > 2 * MAX_BITS || total > MAX_CONFLICTS {
            return Ok(None);
        }
        lists.push(others);
    }
    Ok(Some(lists))
}

fn distinct(items: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut items: Vec<usize> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
