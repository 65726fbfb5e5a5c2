//! A model as two sides, of which some members conflict and only the sizes count.

use crate::effort::{Attempt, Effort, Halt, require};
use crate::geometry::{Geometry, Riders, Slot, Span, Tally, counts_attacks};
use crate::instance::Instance;
use crate::model::{Area, NonAttacking, Term};
use crate::search::bits::require_room;

pub struct Sides {
    /// The cell of each member, in rising order.
    pub cells: [Vec<usize>; 2],
    /// The slot of each member; none for safe cells.
    pub slots: [Vec<Slot>; 2],
    pub placed: Vec<Slot>,
    /// For each member of the first side, the cells that it denies to the second.
    pub denied: Vec<Vec<usize>>,
    /// The rides along which they may conflict.
    pub rides: Vec<Riders>,
    /// For each pair of sizes, the best score of sides no larger, with their sizes.
    pub best: Vec<Vec<(i64, [usize; 2])>>,
}

/// A linear expression: what the placed pieces add, and what each member of either side does.
type BySizes = (i64, [i64; 2]);

impl Sides {
    pub fn new(instance: &Instance, effort: &mut Effort) -> Attempt<Sides> {
        let (geometry, model) = (&*instance.geometry, instance.model());
        let types = Vec::from_iter(geometry.addable.iter());
        let counts_safe = model.expressions().any(|sum| sum.mentions(Term::Safe));
        let rides = match (model.non_attacking, &types[..]) {
            (NonAttacking::Enemies, &[one, other])
                if !counts_safe && geometry.victims(one).contains(other) =>
            {
                geometry.threats()
            }
            (NonAttacking::None, &[_]) if counts_safe => geometry.coverers(),
            _ => {
                return Err(Halt::declined(
                    "the types are not two enemies, or one with safe cells",
                ));
            }
        };
        require(model.cover.is_none() && !counts_attacks(model), "a rule asks for attacks")?;
        require(geometry.are_uncut(&rides), "an added piece can stop a ride that matters")?;
        require_room(model.board.cell_indices().count())?;
        let placed = geometry
            .placed_slots()
            .ok_or_else(|| Halt::declined("a placed piece is outside its area"))?;
        let cells = model.board.cell_indices().count();
        effort.afford((cells * cells * (30 + model.constraints.len())) as u64)?;

        let free = model.board.cell_indices().filter(|&cell| geometry.placed(cell).is_none());
        let slots_of = |side: usize| {
            let slots = free.clone().filter_map(|cell| geometry.slot(*types.get(side)?, cell));
            slots.collect::<Vec<Slot>>()
        };
        let slots = [0, 1].map(slots_of);
        let mut cells =
            [0, 1].map(|side| slots[side].iter().map(|&slot| geometry.cell_of(slot)).collect());
        let denied: Vec<Vec<usize>> = if counts_safe {
            let unsafe_by = |&slot: &Slot| {
                geometry.attacked_by(slot, &rides).chain([geometry.cell_of(slot)]).collect()
            };
            let by_placed: Vec<Vec<usize>> = placed.iter().map(unsafe_by).collect();
            cells[1] = free
                .clone()
                .filter(|cell| by_placed.iter().all(|cells| !cells.contains(cell)))
                .collect();
            slots[0].iter().map(unsafe_by).collect()
        } else {
            let conflicts = instance.relations()?.conflicts(effort)?;
            let cells_of = |&slot: &Slot| {
                conflicts[slot as usize].iter().map(|&other| geometry.cell_of(other)).collect()
            };
            slots[0].iter().map(cells_of).collect()
        };
        let mut sides = Sides { cells, slots, placed, denied, rides, best: Vec::new() };
        sides.best = sides.best_by_sizes(geometry, &instance.objective)?;
        Ok(sides)
    }

    /// Declines unless `tally` treats all members of a side alike.
    fn by_sizes(&self, geometry: &Geometry, tally: &Tally) -> Attempt<BySizes> {
        require(
            tally.types == 0 && tally.attacked == 0,
            "the model counts types or attacked cells",
        )?;
        let scores = tally.slot_scores(geometry);
        let score = |&slot: &Slot| scores[slot as usize];
        let each = [0, 1].map(|side| self.slots[side].first().map_or(0, score));
        let is_even = |side: usize| self.slots[side].iter().all(|slot| score(slot) == each[side]);
        require(is_even(0) && is_even(1), "it matters where the pieces stand")?;
        Ok((self.placed.iter().map(score).sum(), [each[0], each[1] + tally.safe]))
    }

    fn best_by_sizes(
        &self,
        geometry: &Geometry,
        objective: &Tally,
    ) -> Attempt<Vec<Vec<(i64, [usize; 2])>>> {
        // A board may have more safe cells than are asked for, so that must do no harm.
        const HARM: &str = "more safe cells can make a board worse";
        require(objective.safe >= 0, HARM)?;
        let (scores, mut rows) =
            (self.by_sizes(geometry, objective)?, Vec::<(BySizes, Span)>::new());
        for constraint in &geometry.model.constraints {
            let (tally, span) = Tally::constraint(&geometry.model, constraint)?;
            let limit = if tally.safe > 0 { span.max } else { span.min };
            require(
                tally.safe == 0 || (limit.is_none() && constraint.area == Area::Everywhere),
                HARM,
            )?;
            rows.push((self.by_sizes(geometry, &tally)?, span));
        }
        let sizes = self.cells.each_ref().map(Vec::len);
        let mut best = vec![vec![(i64::MIN, [0, 0]); sizes[1] + 1]; sizes[0] + 1];
        for (a, b) in (0..=sizes[0]).flat_map(|a| (0..=sizes[1]).map(move |b| (a, b))) {
            let total = |(placed, each): BySizes| placed + each[0] * a as i64 + each[1] * b as i64;
            let smaller = best[a.saturating_sub(1)][b].max(best[a][b.saturating_sub(1)]);
            let obeys = rows.iter().all(|&(sum, span)| span.contains(total(sum)));
            best[a][b] = if obeys { smaller.max((total(scores), [a, b])) } else { smaller };
        }
        Ok(best)
    }
}
