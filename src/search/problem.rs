//! The models whose rules come down to fixed relations between slots, as the fast searches need.

use crate::control::{Control, TABLE_BUDGET};
use crate::error::Result;
use crate::geometry::{Geometry, Riders, Slot, Span, Tally, counts_attacks};
use crate::model::{Area, Cover, CoverCells, PieceSet, Term};

/// The most terms of all rows. A row counts as at least one for each cell of its area.
const MAX_TERMS: usize = TABLE_BUDGET / 2 / size_of::<(Slot, i64)>();

/// A model in which nothing that is added changes what a piece attacks, as far as the rules care.
///
/// A set of slots is a valid board exactly when it holds `placed`, no two of its slots conflict,
/// it covers every cell (if `has_cover`), and it obeys `rows` and `types`.
pub struct Problem<'g> {
    pub geometry: &'g Geometry<'g>,
    pub placed: Vec<Slot>,
    /// Each slot's share of the objective's score; more is better.
    pub scores: Vec<i64>,
    /// The constraints that are sums over slots.
    pub rows: Vec<SlotRow>,
    /// How many types may be present on the whole board, blockers aside.
    pub types: Span,
    pub has_cover: bool,
    coverers: Vec<Riders>,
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

impl<'g> Problem<'g> {
    /// `None` if the model is not of this kind, or its rows are too large.
    /// This takes time in the number of slots, not of conflicts.
    pub fn new(geometry: &'g Geometry<'g>) -> Result<Option<Problem<'g>>> {
        let model = geometry.model;
        let objective = Tally::objective(model)?;
        let coverers = if model.cover.is_some() { geometry.coverers() } else { Vec::new() };
        let is_plain_cover = |cover: Cover| {
            cover.limits.min == 1 && cover.limits.max.is_none() && geometry.are_uncut(&coverers)
        };
        let is_fixed = objective.is_sum_over_slots()
            && !counts_attacks(model)
            && geometry.are_uncut(&geometry.threats())
            && model.cover.is_none_or(is_plain_cover);
        let Some(placed) = geometry.placed_slots().filter(|_| is_fixed) else { return Ok(None) };

        let (mut rows, mut types, mut room) = (Vec::new(), Span::default(), MAX_TERMS);
        for constraint in &model.constraints {
            if constraint.area == Area::Everywhere
                && let Some(span) = Span::allowed(constraint, Term::Types)
            {
                types = types.intersection(span);
                continue;
            }
            let (tally, span) = Tally::constraint(model, constraint)?;
            let size = tally.slot_factors(geometry).count().max(tally.cells.len());
            if !tally.is_sum_over_slots() || size > room {
                return Ok(None);
            }
            room -= size;
            rows.push(SlotRow { terms: tally.slot_factors(geometry).collect(), span });
        }
        rows.retain(|row| !row.always_holds(&placed));
        let scores = objective.slot_scores(geometry);
        Ok(Some(Problem {
            geometry,
            placed,
            scores,
            rows,
            types,
            has_cover: model.cover.is_some(),
            coverers,
        }))
    }

    /// The slots that may be added to the placed ones, as far as conflicts go, in rising order.
    /// `None` if two placed pieces conflict.
    pub fn open_slots(&self, control: &Control) -> Result<Option<Vec<Slot>>> {
        let mut is_open = vec![true; self.geometry.slot_count()];
        for &slot in &self.placed {
            control.proceed()?;
            // Conflicts are mutual, so the later of two placed pieces shows theirs.
            if !std::mem::take(&mut is_open[slot as usize]) {
                return Ok(None);
            }
            for other in self.geometry.conflicts_of(slot, usize::MAX) {
                is_open[other as usize] = false;
            }
        }
        Ok(Some((0..).zip(is_open).filter_map(|(slot, is_open)| is_open.then_some(slot)).collect()))
    }

    /// The row that holds on the boards that score `target`.
    pub fn scoring_exactly(&self, target: i64) -> SlotRow {
        let terms = (0..).zip(self.scores.iter().copied()).filter(|&(_, score)| score != 0);
        SlotRow { terms: terms.collect(), span: Span { min: Some(target), max: Some(target) } }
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

    /// The cells that need no other cover once `slot` is filled, in rising order.
    pub fn covered_cells(&self, slot: Slot) -> Vec<usize> {
        let geometry = self.geometry;
        let Some(cover) = geometry.model.cover else { return Vec::new() };
        let (piece, from) = (geometry.piece_of(slot), geometry.cell_of(slot));
        let mut cells: Vec<usize> = geometry.leaps(piece, from).map(|(to, _)| to).collect();
        for riders in self.coverers.iter().filter(|riders| riders.types.contains(piece)) {
            cells.extend(geometry.ride_until_placed(riders, piece, from));
        }
        let is_exempt = cover.cells == CoverCells::Empty || geometry.blockers.contains(piece);
        cells.extend(is_exempt.then_some(from));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
