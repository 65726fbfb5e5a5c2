//! The slots that are on no valid board, by unit propagation. Puzzles lose most of theirs so.

use super::{Covers, Relations};
use crate::kernel::control::Control;
use crate::problem::effort::{Attempt, Effort, if_possible, require};
use crate::problem::geometry::Slot;
use crate::problem::ilp::{Decision, Domains, Ilp, Matrix};

/// Beyond this, the rows are not indexed just to look for forced slots.
const MAX_SLOTS: usize = 250_000;
/// The same for the table of covers.
const MAX_SLOTS_IN_COVER: usize = 20_000;

/// The slots that conflict with a placed piece, or with one of its images, and their orbits.
pub fn beside_placed(relations: &Relations, control: &Control) -> Attempt<Vec<Slot>> {
    let geometry = &relations.geometry;
    let filled =
        Vec::from_iter(relations.placed.iter().flat_map(|&slot| geometry.slot_orbit(slot)));
    let mut is_closed = vec![false; geometry.slot_count()];
    for &slot in &filled {
        control.proceed()?;
        for other in geometry.conflicts_of(slot, usize::MAX) {
            for image in geometry.slot_orbit(other) {
                is_closed[image as usize] = true;
            }
        }
    }
    require(filled.iter().all(|&slot| !is_closed[slot as usize]), "two placed pieces conflict")?;
    Ok((0..is_closed.len() as Slot).filter(|&slot| is_closed[slot as usize]).collect())
}

/// Those that the rows then rule out. They are a fixed point, and so have all the symmetries of the model.
pub fn closed_slots(relations: &Relations, control: &Control) -> Attempt<Vec<Slot>> {
    let slots = relations.scores.len();
    if relations.rows.is_empty() || slots > MAX_SLOTS {
        return Ok(Vec::new());
    }
    let mut matrix = Matrix::with_no_rows(&Ilp { variables: slots, ..Ilp::default() });
    for row in &relations.rows {
        control.proceed()?;
        matrix.push_row(row.as_row());
    }
    // A contradiction is left to the engines, so that one of them gives the proof.
    let Some(mut domains) = Domains::new(&matrix) else { return Ok(Vec::new()) };
    let mut forced = Vec::from_iter(relations.placed.iter().map(|&slot| (slot, true)));
    let mut chances = Chances::of(relations, control)?;
    if let Some(chances) = &chances {
        forced.extend(relations.to_cover().filter_map(|cell| chances.last(cell, &domains)));
    }

    // Orbits, conflicts and covers are no rows of the matrix, so each value is followed through them here.
    let geometry = &relations.geometry;
    for followed in 0.. {
        control.proceed()?;
        for (slot, value) in forced.drain(..) {
            if !domains.take(&matrix, Decision::Fix(slot as usize, value)) {
                return Ok(Vec::new());
            }
        }
        let Some(Decision::Fix(slot, value)) = domains.change(followed) else { break };
        forced.extend(geometry.slot_orbit(slot as Slot).map(|image| (image, value)));
        if value {
            let others = geometry.conflicts_of(slot as Slot, usize::MAX);
            forced.extend(others.into_iter().map(|other| (other, false)));
        } else if let Some(chances) = &mut chances {
            for &cell in &chances.covers.cells_of[slot] {
                chances.left[cell as usize] -= 1;
                forced.extend(chances.last(cell as usize, &domains));
            }
        }
    }
    Ok((0..slots as Slot).filter(|&slot| domains.value(slot as usize) == Some(false)).collect())
}

/// For each cell that needs cover, how many slots that could give it are left.
struct Chances<'a> {
    covers: &'a Covers,
    left: Vec<usize>,
}

impl<'a> Chances<'a> {
    /// Only a puzzle repays the table.
    fn of(relations: &'a Relations, control: &Control) -> Attempt<Option<Chances<'a>>> {
        let is_puzzle = relations.rows.len() > 1 && relations.scores.len() <= MAX_SLOTS_IN_COVER;
        if !is_puzzle || !relations.has_cover() {
            return Ok(None);
        }
        let covers = if_possible(relations.covers(&mut Effort::unlimited(control)))?;
        Ok(covers
            .map(|covers| Chances { covers, left: covers.slots_of.iter().map(Vec::len).collect() }))
    }

    /// That a slot is filled, if no other can cover the `cell`. If all are ruled out, that is a contradiction.
    fn last(&self, cell: usize, domains: &Domains) -> Option<(Slot, bool)> {
        if self.left[cell] != 1 {
            return None;
        }
        let slots = &self.covers.slots_of[cell];
        let open = slots.iter().find(|&&slot| domains.value(slot as usize) != Some(false));
        Some((*open.unwrap_or(&slots[0]), true))
    }
}
