//! The models whose rules come down to fixed relations between slots, as the fast searches need.

mod folded;

use std::sync::Arc;

use super::group::Orbits;
use super::lazy::{Lazy, Memory};
use super::lines::{Direction, directions};
use super::parts::Parts;
use crate::compile;
use crate::control::TABLE_BUDGET;
use crate::effort::{Attempt, Effort, Halt, require};
use crate::geometry::{Geometry, Riders, Slot, Span, Tally, counts_attacks};
use crate::ilp::Family;
use crate::model::{Area, Cover, CoverCells, PieceSet, Term};

/// The work of making one entry of a table.
const WORK_PER_ENTRY: u64 = 30;
/// The most terms of all rows. A row counts as at least one for each cell of its area.
const MAX_TERMS: usize = TABLE_BUDGET / 2 / size_of::<(Slot, i64)>();

/// A model in which nothing that is added changes what a piece attacks, as far as the rules care.
///
/// A set of slots is a valid board exactly when it holds `placed`, no two of its slots conflict,
/// it covers every cell (if `has_cover`), it obeys `rows` and `types`, and it is made of whole `orbits`.
pub struct Relations {
    pub geometry: Arc<Geometry>,
    pub placed: Vec<Slot>,
    /// Each slot's share of the objective's score; more is better.
    pub scores: Vec<i64>,
    /// The constraints and the counts of attacks, which are all sums over slots.
    pub rows: Vec<SlotRow>,
    /// How many types may be present on the whole board, blockers aside.
    pub types: Span,
    pub has_cover: bool,
    pub orbits: Option<Orbits>,
    /// Once folded, whether each slot is one that does not stand for its orbit; otherwise empty.
    is_folded_away: Vec<bool>,
    conflicts: Lazy<Vec<Vec<Slot>>>,
    covers: Lazy<Covers>,
    directions: Lazy<Vec<Direction>>,
    memory: Memory,
}

/// Which cells need no other cover once a slot is filled. All lists are in rising order.
pub struct Covers {
    pub cells_of: Vec<Vec<u32>>,
    pub slots_of: Vec<Vec<Slot>>,
}

impl Covers {
    fn new(cells_of: Vec<Vec<u32>>, geometry: &Geometry) -> Covers {
        let mut slots_of = vec![Vec::new(); geometry.model.board.positions()];
        for (slot, cells) in (0..).zip(&cells_of) {
            cells.iter().for_each(|&cell| slots_of[cell as usize].push(slot));
        }
        Covers { cells_of, slots_of }
    }
}

/// The factors of the filled slots must add up to something in `span`.
#[derive(Clone, Debug)]
pub struct SlotRow {
    /// In rising order, with no factor of 0.
    pub terms: Vec<(Slot, i64)>,
    pub span: Span,
}

impl SlotRow {
    /// What filling `slot` adds.
    pub fn factor(&self, slot: Slot) -> i64 {
        self.terms.binary_search_by_key(&slot, |term| term.0).map_or(0, |at| self.terms[at].1)
    }

    fn always_holds(&self, placed: &[Slot]) -> bool {
        let extreme = |pick: fn(i64, i64) -> i64| {
            let share = |&(slot, by): &(Slot, i64)| {
                if placed.binary_search(&slot).is_ok() { by } else { pick(by, 0) }
            };
            self.terms.iter().map(share).sum()
        };
        self.span.contains(extreme(i64::min)) && self.span.contains(extreme(i64::max))
    }
}

impl Relations {
    /// This takes time in the number of slots, not of conflicts.
    pub(super) fn new(geometry: Arc<Geometry>, objective: &Tally, memory: Memory) -> Attempt<Self> {
        let model = &geometry.model;
        let is_plain = |cover: Cover| cover.limits.min == 1 && cover.limits.max.is_none();
        let has_cover = model.cover.is_some_and(|cover| cover.limits.min > 0);
        let counts_cover = !model.cover.is_none_or(is_plain);
        require(
            geometry.screened.is_empty(),
            "a lame leap, a hop or a shot depends on other pieces",
        )?;
        require(!model.has_minimal_cover(), "the cover must be minimal")?;
        require(objective.is_sum_over_slots(), "the objective is no sum over the pieces")?;
        let is_uncut = !has_cover || geometry.are_uncut(&geometry.coverers());
        let is_uncut = is_uncut && geometry.are_uncut(&geometry.threats());
        require(is_uncut, "an added piece can stop a ride that matters")?;
        let placed = geometry.placed_slots();
        let placed = placed.ok_or_else(|| Halt::declined("a placed piece is outside its area"))?;

        let (mut rows, mut types, mut room) = (Vec::new(), Span::default(), MAX_TERMS);
        for constraint in &model.constraints {
            if constraint.area == Area::Everywhere
                && let Some(span) = Span::allowed(constraint, Term::Types)
            {
                types = types.intersection(span);
                continue;
            }
            let (tally, span) = Tally::constraint(model, constraint)?;
            let size = tally.slot_factors(&geometry).count().max(tally.cells.len());
            require(tally.is_sum_over_slots(), "a constraint is no sum over the pieces")?;
            require(size <= room, "the table of constraints would be too large")?;
            room -= size;
            rows.push(SlotRow { terms: tally.slot_factors(&geometry).collect(), span });
        }
        // Plain cover stays out of the rows, since a tile exempts some cells from it.
        if counts_cover || counts_attacks(model) {
            for row in
                compile::attack_counts(&geometry, counts_cover)?.iter().flat_map(Family::rows)
            {
                let row = row.constraint();
                let span = Span { min: row.lower, max: row.upper };
                room = room.saturating_sub(row.terms.len());
                rows.push(SlotRow { terms: row.terms.to_vec(), span });
            }
        }
        rows.retain(|row| !row.always_holds(&placed));
        memory.take((MAX_TERMS - room) * size_of::<(Slot, i64)>());
        let scores = objective.slot_scores(&geometry);
        let (conflicts, covers, directions) = Default::default();
        Ok(Relations {
            orbits: Orbits::of(&geometry),
            is_folded_away: Vec::new(),
            geometry,
            placed,
            scores,
            rows,
            types,
            has_cover,
            conflicts,
            covers,
            directions,
            memory,
        })
    }

    /// The slots that may be added, in rising order.
    pub fn open(&self) -> impl Iterator<Item = Slot> + Clone {
        let slots = 0..self.scores.len() as Slot;
        let slots = slots.filter(|&slot| self.is_folded_away.get(slot as usize) != Some(&true));
        slots.filter(|slot| self.placed.binary_search(slot).is_err())
    }

    pub fn placed_score(&self) -> i64 {
        self.placed.iter().map(|&slot| self.scores[slot as usize]).sum()
    }

    /// The one score of all open slots, if they have the same and it is above 0.
    pub fn common_gain(&self) -> Option<i64> {
        let mut scores = self.open().map(|slot| self.scores[slot as usize]);
        scores.next().filter(|&first| first > 0 && scores.all(|score| score == first))
    }

    /// The row that holds on the boards whose score is in `span`.
    pub fn scoring(&self, span: Span) -> SlotRow {
        let terms = (0..).zip(self.scores.iter().copied()).filter(|&(_, score)| score != 0);
        SlotRow { terms: terms.collect(), span }
    }

    /// Whether conflicts and cover are the only rules.
    pub fn is_unconstrained(&self) -> bool {
        self.rows.is_empty() && self.types == Span::default()
    }

    /// Whether the board of `slots` obeys `rows` and `types`.
    pub fn obeys_constraints(&self, slots: &[Slot]) -> bool {
        let total = |row: &SlotRow| slots.iter().map(|&slot| row.factor(slot)).sum();
        let present: PieceSet = slots.iter().map(|&slot| self.geometry.piece_of(slot)).collect();
        self.types.contains((present - self.geometry.blockers).len() as i64)
            && self.rows.iter().all(|row| row.span.contains(total(row)))
    }

    /// For each slot, those that it cannot share a board with, in rising order.
    pub fn conflicts(&self, effort: &mut Effort) -> Attempt<&[Vec<Slot>]> {
        let list = |slot| self.geometry.conflicts_of(slot, usize::MAX);
        self.conflicts.get(|| self.tabulate("conflicts", 1, list, effort)).map(Vec::as_slice)
    }

    /// Its lists are empty if the model has no `cover`.
    pub fn covers(&self, effort: &mut Effort) -> Attempt<&Covers> {
        self.covers.get(|| {
            let coverers = self.geometry.coverers();
            let cells_of = match self.has_cover {
                true => self.tabulate("covers", 2, |slot| self.covered(slot, &coverers), effort)?,
                false => vec![Vec::new(); self.scores.len()],
            };
            Ok(Covers::new(cells_of, &self.geometry))
        })
    }

    pub fn directions(&self, effort: &mut Effort) -> Attempt<&[Direction]> {
        self.directions.get(|| directions(&self.geometry, &self.memory, effort)).map(Vec::as_slice)
    }

    /// The directions whose lines are cliques that hold every open slot. Declines if there is none.
    pub fn partitions(&self, effort: &mut Effort) -> Attempt<Vec<&Direction>> {
        let splits = |riders| Direction::splits(&self.geometry, riders);
        let has_some =
            !self.geometry.addable.is_empty() && self.geometry.threats().iter().any(splits);
        require(has_some, "the types do not all ride and conflict along the same lines")?;
        Ok(self.directions(effort)?.iter().filter(|direction| direction.is_partition).collect())
    }

    /// The slots, joined where they share a conflict, a row or a cell to cover.
    pub fn linked_slots(&self, effort: &mut Effort) -> Attempt<Parts> {
        require(self.types == Span::default(), "a limit on types joins all slots")?;
        let mut parts = Parts::singletons(self.scores.len());
        for (slot, others) in (0..).zip(self.conflicts(effort)?) {
            others.iter().for_each(|&other| parts.join(slot, other));
        }
        self.rows.iter().for_each(|row| parts.join_all(row.terms.iter().map(|term| term.0)));
        let coverers = &self.covers(effort)?.slots_of;
        coverers.iter().for_each(|slots| parts.join_all(slots.iter().copied()));
        Ok(parts)
    }

    /// A `list` for each slot, of which so many `copies` are kept. A few samples tell the cost.
    fn tabulate(
        &self,
        what: &str,
        copies: usize,
        list: impl Fn(Slot) -> Vec<u32>,
        effort: &mut Effort,
    ) -> Attempt<Vec<Vec<u32>>> {
        let slots = 0..self.scores.len() as Slot;
        let bytes =
            |entries| copies * (size_of::<u32>() * entries + size_of::<Vec<u32>>() * slots.len());
        effort.admit(WORK_PER_ENTRY * slots.len() as u64)?;
        let samples = slots.clone().step_by(slots.len() / 7 + 1).map(|slot| list(slot).len());
        let guess = samples.max().unwrap_or(0).saturating_mul(slots.len());
        self.memory.check(bytes(guess.min(TABLE_BUDGET / 4)), what)?;
        effort.afford(WORK_PER_ENTRY * guess as u64)?;
        let (mut lists, mut entries) = (Vec::with_capacity(slots.len()), 0);
        for slot in slots.clone() {
            effort.control.proceed()?;
            lists.push(list(slot).into_boxed_slice().into_vec());
            entries += lists[slot as usize].len();
            self.memory.check(bytes(entries), what)?;
        }
        self.memory.take(bytes(entries));
        Ok(lists)
    }

    pub fn covered(&self, slot: Slot, coverers: &[Riders]) -> Vec<u32> {
        let geometry = &self.geometry;
        let (piece, from) = (geometry.piece_of(slot), geometry.cell_of(slot));
        let mut cells: Vec<usize> = geometry.attacked_by(slot, coverers).collect();
        let spares_own = geometry.model.cover.is_some_and(|cover| cover.cells == CoverCells::Empty);
        cells.extend((spares_own || geometry.blockers.contains(piece)).then_some(from));
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| cell as u32).collect()
    }
}
