//! The slots that are on no valid board, by unit propagation. Puzzles lose most of theirs so.

use super::Relations;
use crate::kernel::control::Control;
use crate::problem::effort::{Attempt, Effort, if_possible, require};
use crate::problem::geometry::Slot;

/// Beyond this, the table of covers is not made just to look for forced slots.
const MAX_SLOTS_IN_COVER: usize = 20_000;

struct Forcing<'a> {
    relations: &'a Relations,
    values: Vec<Option<bool>>,
    has_changed: bool,
    is_consistent: bool,
}

impl Forcing<'_> {
    /// Sets the whole orbit of `slot`.
    fn set(&mut self, slot: Slot, value: bool) {
        if let Some(known) = self.values[slot as usize] {
            self.is_consistent &= known == value;
            return;
        }
        let geometry = &self.relations.geometry;
        for slot in geometry.slot_orbit(slot) {
            self.values[slot as usize] = Some(value);
        }
        self.has_changed = true;
        for slot in geometry.slot_orbit(slot).filter(|_| value) {
            let others = geometry.conflicts_of(slot, usize::MAX);
            for other in others.into_iter() {
                self.set(other, false);
            }
        }
    }

    /// Fixes what `terms >= least` forces.
    fn meet(&mut self, terms: impl Iterator<Item = (Slot, i64)> + Clone, least: i64) {
        let most = |(slot, by): (Slot, i64)| {
            self.values[slot as usize].map_or(by.max(0), |to| by * i64::from(to))
        };
        let slack = terms.clone().map(most).sum::<i64>() - least;
        self.is_consistent &= slack >= 0;
        for (slot, by) in terms.filter(|term| term.1.abs() > slack) {
            if self.is_consistent && self.values[slot as usize].is_none() {
                self.set(slot, by > 0);
            }
        }
    }

    fn closed(&self) -> Vec<Slot> {
        (0..)
            .zip(&self.values)
            .filter_map(|(slot, value)| (*value == Some(false)).then_some(slot))
            .collect()
    }
}

/// The result is a fixed point, and so has all the symmetries of the model.
pub fn closed_slots(relations: &Relations, control: &Control) -> Attempt<Vec<Slot>> {
    let values = vec![None; relations.scores.len()];
    let mut forcing = Forcing { relations, values, has_changed: false, is_consistent: true };
    for &slot in relations.placed.iter() {
        control.proceed().map(|()| forcing.set(slot, true))?;
    }
    require(forcing.is_consistent, "two placed pieces conflict")?;
    let by_placed = forcing.closed();

    let is_puzzle = relations.rows.len() > 1 && relations.scores.len() <= MAX_SLOTS_IN_COVER;
    let covers = (relations.has_cover() && is_puzzle)
        .then(|| relations.covers(&mut Effort::unlimited(control)));
    let covers = covers.map(if_possible).transpose()?.flatten();
    forcing.has_changed = true;
    while std::mem::take(&mut forcing.has_changed) && forcing.is_consistent {
        for row in &relations.rows {
            control.proceed()?;
            for (sign, limit) in [(1, row.span.min), (-1, row.span.max)] {
                let terms = row.terms.iter().map(|&(slot, by)| (slot, sign * by));
                for limit in limit.into_iter() {
                    forcing.meet(terms.clone(), sign * limit);
                }
            }
        }
        for covers in covers.iter() {
            for cell in relations.cells_to_cover() {
                forcing.meet(covers.slots_of[cell].iter().map(|&slot| (slot, 1)), 1);
            }
        }
    }
    // A contradiction is left to the engines, so that one of them gives the proof.
    Ok(if forcing.is_consistent { forcing.closed() } else { by_placed })
}
