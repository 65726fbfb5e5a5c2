//! The problem that bands are cut from.

use std::sync::Arc;

use crate::kernel::model::{Area, PieceId};
use crate::problem::Problem;
use crate::problem::constraint::Kind;
use crate::problem::dominated::reduce;

#[derive(PartialEq)]
pub struct Relaxed {
    /// It has only local constraints, and short rides.
    pub with_every_type: Problem,
    /// The same, less its dominated types.
    pub problem: Arc<Problem>,
    /// For each type, the one that takes its place there.
    pub stand_ins: Vec<PieceId>,
}

impl Relaxed {
    pub fn new(mut local: Problem, range: u32, may_drop_types: bool) -> Relaxed {
        local.shorten_rides(range);
        let mut stand_ins = Vec::from_iter(local.piece_ids());
        let mut problem = local.clone();
        if let Some(reduction) = reduce(&local).filter(|_| may_drop_types) {
            for (old, new) in reduction.replacements {
                stand_ins[old.index()] = new;
            }
            problem = reduction.relaxed;
        }
        Relaxed { with_every_type: local, problem: Arc::new(problem), stand_ins }
    }

    /// For bands that overlap. A limit on the pieces of the whole board would hardly bind on each of so many.
    pub fn for_prices(mut local: Problem, range: u32, may_drop_types: bool) -> Relaxed {
        local.constraints.retain(
            |one| !matches!(&one.kind, Kind::Row(row) if row.tally.area == Area::Everywhere),
        );
        Relaxed::new(local, range, may_drop_types)
    }

    /// With every type, and with those rows of the `original` about the whole board that a sweep can keep count of.
    pub fn joined(&self, original: &Problem) -> Problem {
        let mut joined = self.with_every_type.clone();
        for row in original.rows().filter(|row| row.tally.area == Area::Everywhere) {
            if row.tally.is_sum_over_slots() || row.limits_types(original) {
                joined.require(Kind::Row(row.clone()));
            }
        }
        joined
    }

    /// How far bands must overlap along each axis, so that each rule lies within one.
    pub fn overlap(&self) -> [i64; 3] {
        // These rules tie together the pieces on either side of a cell.
        let times =
            if self.problem.cover().is_some() || self.problem.counts_attacks() { 2 } else { 1 };
        [0, 1, 2].map(|axis| self.problem.longest_reach(axis).saturating_mul(times))
    }
}
