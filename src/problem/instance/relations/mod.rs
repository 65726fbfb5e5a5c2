//! The problems whose constraints come down to fixed relations between slots, as the fast searches need.

mod folded;
mod structure;

use std::sync::Arc;

use super::group::Orbits;
use super::lazy::{Lazy, Memory};
use super::lines::{Direction, directions};
use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::model::PieceSet;
use crate::problem::constraint::{Cover, Kind, LinearRow};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::{Geometry, Riders, Slot};
use crate::problem::ilp::{Family, OwnedRow};
use crate::problem::partition::Partition;
use crate::problem::{Span, compile};

use structure::Structure;

/// The work of making one entry of a table.
const WORK_PER_ENTRY: u64 = 30;
/// The most terms of all rows. A row counts as at least one for each cell of its area.
const MAX_TERMS: usize = TABLE_BUDGET / 2 / size_of::<(Slot, i64)>();

/// A problem in which nothing that is added changes what a piece attacks, as far as the rules care.
///
/// A set of slots is a valid board exactly when it holds `placed`, no two of its slots conflict,
/// it covers the [cells that need it](Relations::to_cover), it obeys `rows`, `logic` and `types`, and it is made of whole `orbits`.
pub struct Relations {
    pub geometry: Arc<Geometry>,
    pub placed: Vec<Slot>,
    /// Each slot's share of the objective's score; more is better.
    pub scores: Vec<i64>,
    /// The constraints and the counts of attacks, which are all sums over slots.
    pub rows: Vec<OwnedRow>,
    /// The rows that have conditions within them. Only some engines take a problem that has any.
    pub logic: Vec<LinearRow>,
    /// Those of the `rows` that the tables of conflicts and covers hold too.
    structure: Structure,
    /// How many types may be present on the whole board, blockers aside.
    pub types: Span,
    /// Unless no cell needs an attacker.
    pub(super) cover: Option<Cover>,
    pub orbits: Option<Orbits>,
    /// Once folded, whether each slot is one that does not stand for its orbit; otherwise empty.
    is_folded_away: Vec<bool>,
    conflicts: Lazy<Vec<Vec<Slot>>>,
    covers: Lazy<Covers>,
    directions: Lazy<Vec<Direction>>,
    memory: Memory,
}

/// Which cells need no other cover once a slot is filled. All lists are in rising order. A row that asks
/// for one of its slots may count as a cell too, with a number after those of the board's positions.
pub struct Covers {
    pub cells_of: Vec<Vec<u32>>,
    pub slots_of: Vec<Vec<Slot>>,
}

impl Covers {
    fn new(cells_of: Vec<Vec<u32>>, cells: usize) -> Covers {
        let mut slots_of = vec![Vec::new(); cells];
        for (slot, cells) in (0..).zip(&cells_of) {
            for &cell in cells {
                slots_of[cell as usize].push(slot);
            }
        }
        Covers { cells_of, slots_of }
    }
}

fn always_holds(row: &OwnedRow, placed: &[Slot]) -> bool {
    let extreme = |pick: fn(i64, i64) -> i64| {
        let part = |&(slot, by): &(Slot, i64)| {
            if placed.binary_search(&slot).is_ok() { by } else { pick(by, 0) }
        };
        row.terms.iter().map(part).sum()
    };
    row.span.contains(extreme(i64::min)) && row.span.contains(extreme(i64::max))
}

impl Relations {
    /// This takes time in the number of slots, not of conflicts.
    pub(super) fn new(geometry: Arc<Geometry>, memory: Memory) -> Attempt<Relations> {
        let problem = &*geometry.problem;
        require(
            geometry.screened.is_empty(),
            "a lame leap, a hop or a shot depends on other pieces",
        )?;
        let mut cover = None;
        let mut types = Span::default();
        let mut linear = Vec::new();
        let mut logic = Vec::new();
        let mut counting_attacks = Vec::new();
        for kind in problem.kinds() {
            match kind {
                // The geometry knows these, and so do the tables that are made from it.
                Kind::Peace(_) | Kind::Orbits(_) => {}
                Kind::Cover(own) => {
                    if own.limits.min > 0 {
                        cover = Some(own.clone());
                    }
                    if !own.is_plain() {
                        counting_attacks.push(kind);
                    }
                }
                Kind::AttackCounts(_) => counting_attacks.push(kind),
                Kind::Row(row) if row.limits_types(problem) => types = types.intersection(row.span),
                Kind::Row(row) if row.tally.is_sum_over_slots() => linear.push(row),
                Kind::Row(row) if row.tally.is_logic_over_slots() => logic.push(row.clone()),
                Kind::Row(_) => {
                    return Err(Halt::declined("a constraint is no sum over the pieces"));
                }
                Kind::Connected(_) => return Err(Halt::declined("some cells must be connected")),
                Kind::Logic(logic) => return Err(Halt::declined(logic.0.demand())),
            }
        }
        let objective = &problem.objective.tally;
        require(objective.is_sum_over_slots(), "the objective is no sum over the pieces")?;
        let is_uncut = geometry.are_uncut(&geometry.threats())
            && (cover.is_none() || geometry.are_uncut(&geometry.coverers()));
        require(is_uncut, "an added piece can stop a ride that matters")?;
        let placed = geometry.placed_slots();
        let placed = placed.ok_or_else(|| Halt::declined("a placed piece is outside its area"))?;

        let mut rows = Vec::new();
        let mut size = 0;
        for row in linear {
            size +=
                row.tally.slot_factors(&geometry).count().max(row.tally.area.size(&problem.board));
            require(size <= MAX_TERMS, "the table of constraints would be too large")?;
            rows.push(OwnedRow {
                terms: row.tally.slot_factors(&geometry).collect(),
                span: row.span,
            });
        }
        if !counting_attacks.is_empty() {
            let families = compile::rows_over_slots(&geometry, &counting_attacks)?;
            for row in families.iter().flat_map(Family::rows) {
                size += row.terms.len();
                rows.push(row.to_owned());
            }
        }
        rows.retain(|row| !always_holds(row, &placed));
        memory.take(size * size_of::<(Slot, i64)>());
        Ok(Relations {
            orbits: Orbits::of(&geometry),
            is_folded_away: Vec::new(),
            scores: objective.slot_scores(&geometry),
            placed,
            rows,
            logic,
            structure: Structure::default(),
            types,
            cover,
            conflicts: Lazy::default(),
            covers: Lazy::default(),
            directions: Lazy::default(),
            memory,
            geometry,
        })
    }

    pub(super) fn without_logic(&self) -> Attempt<&Relations> {
        require(self.logic.is_empty(), "a constraint has logic in it")?;
        Ok(self)
    }

    pub fn has_cover(&self) -> bool {
        self.cover.is_some() || !self.structure.needs.is_empty()
    }

    /// Whether there is a cover, and no row counts as a cell in it.
    pub fn covers_only_cells(&self) -> bool {
        self.cover.is_some() && self.structure.needs.is_empty()
    }

    /// The cells that need cover, as [`Covers`] numbers them, in rising order.
    pub fn to_cover(&self) -> impl Iterator<Item = usize> + Clone {
        let board = &self.geometry.problem.board;
        let cells = self.cover.iter().flat_map(|cover| cover.cells.iter(board));
        cells.chain(board.positions()..self.cover_numbers())
    }

    /// All of those are below this.
    pub fn cover_numbers(&self) -> usize {
        self.geometry.problem.board.positions() + self.structure.needs.len()
    }

    /// What the `rows` ask beyond the tables of conflicts and covers.
    pub fn other_rows(&self) -> &[OwnedRow] {
        self.structure.other_rows.as_deref().unwrap_or(&self.rows)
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
    pub fn scoring(&self, span: Span) -> OwnedRow {
        let terms = (0..).zip(self.scores.iter().copied()).filter(|&(_, score)| score != 0);
        OwnedRow { terms: terms.collect(), span }
    }

    /// Whether conflicts and cover are the only rules.
    pub fn is_unconstrained(&self) -> bool {
        self.other_rows().is_empty() && self.types == Span::default()
    }

    /// Whether the board of `slots` obeys `rows` and `types`.
    pub fn obeys_constraints(&self, slots: &[Slot]) -> bool {
        let total = |row: &OwnedRow| slots.iter().map(|&slot| row.factor(slot)).sum();
        let present: PieceSet = slots.iter().map(|&slot| self.geometry.piece_of(slot)).collect();
        self.types.contains((present - self.geometry.blockers).len() as i64)
            && self.rows.iter().all(|row| row.span.contains(total(row)))
    }

    /// For each slot, those that it cannot share a board with, in rising order.
    pub fn conflicts(&self, effort: &mut Effort) -> Attempt<&[Vec<Slot>]> {
        let list =
            |slot| self.structure.with_rivals(slot, self.geometry.conflicts_of(slot, usize::MAX));
        self.conflicts.get(|| self.tabulate("conflicts", 1, list, effort)).map(Vec::as_slice)
    }

    /// Its lists are empty if the model has no `cover`.
    pub fn covers(&self, effort: &mut Effort) -> Attempt<&Covers> {
        self.covers.get(|| {
            let coverers = self.geometry.coverers();
            let mut cells_of = if self.cover.is_some() {
                self.tabulate("covers", 2, |slot| self.covered(slot, &coverers), effort)?
            } else {
                vec![Vec::new(); self.scores.len()]
            };
            let first = self.geometry.problem.board.positions() as u32;
            for (number, slots) in (first..).zip(&self.structure.needs) {
                for &slot in slots {
                    cells_of[slot as usize].push(number);
                }
            }
            Ok(Covers::new(cells_of, self.cover_numbers()))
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
    pub fn linked_slots(&self, effort: &mut Effort) -> Attempt<Partition> {
        require(self.types == Span::default(), "a limit on types joins all slots")?;
        let mut parts = Partition::singletons(self.scores.len());
        for (slot, others) in (0..).zip(self.conflicts(effort)?) {
            for &other in others {
                parts.join(slot, other);
            }
        }
        for row in &self.logic {
            let geometry = &self.geometry;
            let cells = row.tally.area.iter(&geometry.problem.board);
            parts.join_all(cells.flat_map(|cell| geometry.slots(geometry.all_types(), cell)));
        }
        for row in &self.rows {
            parts.join_all(row.terms.iter().map(|term| term.0));
        }
        let coverers = &self.covers(effort)?.slots_of;
        for slots in coverers {
            parts.join_all(slots.iter().copied());
        }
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
        let mut lists = Vec::with_capacity(slots.len());
        let mut entries = 0;
        for slot in slots.clone() {
            effort.control.proceed()?;
            lists.push(list(slot).into_boxed_slice().into_vec());
            entries += lists[slot as usize].len();
            self.memory.check(bytes(entries), what)?;
        }
        self.memory.take(bytes(entries));
        Ok(lists)
    }

    /// The cells that need no other cover once `slot` is filled, of those that need any.
    pub fn covered(&self, slot: Slot, coverers: &[Riders]) -> Vec<u32> {
        let Some(cover) = &self.cover else { return Vec::new() };
        let geometry = &self.geometry;
        let mut cells: Vec<usize> = geometry.attacked_by(slot, coverers).collect();
        if cover.exempting.contains(geometry.piece_of(slot)) {
            cells.push(geometry.cell_of(slot));
        }
        cells.retain(|&cell| cover.cells.contains(cell));
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| cell as u32).collect()
    }
}
