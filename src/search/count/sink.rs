//! Where a search puts the boards that it finds.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::Slot;

type Visitor<'a> = &'a mut dyn FnMut(&[Slot]) -> Attempt<()>;

/// Counts boards, and shows a visitor all of them or only the first.
pub struct Sink<'a> {
    pub effort: Effort<'a>,
    visit: Visitor<'a>,
    pub is_listing: bool,
    has_sample: bool,
    boards: u128,
    /// How often each sum of binomial coefficients is still to be added.
    subsets: FxHashMap<(usize, RangeInclusive<usize>), u64>,
}

impl<'a> Sink<'a> {
    pub fn counting(effort: Effort<'a>, visit: Visitor<'a>) -> Sink<'a> {
        let subsets = FxHashMap::default();
        Sink { effort, visit, is_listing: false, has_sample: false, boards: 0, subsets }
    }

    pub fn listing(effort: Effort<'a>, visit: Visitor<'a>) -> Sink<'a> {
        Sink { is_listing: true, ..Sink::counting(effort, visit) }
    }

    /// Whether the next board must be given to [`Sink::board`], and not just counted.
    #[inline(always)]
    pub fn wants_board(&self) -> bool {
        self.is_listing || !self.has_sample
    }

    #[inline(always)]
    pub fn board(&mut self, slots: &[Slot]) -> Attempt<()> {
        self.boards += 1;
        if !self.wants_board() {
            return Ok(());
        }
        self.has_sample = true;
        (self.visit)(slots)
    }

    #[inline(always)]
    pub fn add(&mut self, boards: usize) {
        self.boards += boards as u128;
    }

    /// Adds a board for each subset of `slots` slots whose size is in `sizes`.
    pub fn add_subsets(&mut self, slots: usize, sizes: RangeInclusive<usize>) {
        *self.subsets.entry((slots, sizes)).or_default() += 1;
    }

    pub fn total(&self) -> BigUint {
        let mut total = BigUint::from(self.boards);
        for (&(slots, ref sizes), &times) in &self.subsets {
            let mut subsets = BigUint::from(times);
            for size in 0..=slots.min(*sizes.end()) {
                if sizes.contains(&size) {
                    total += &subsets;
                }
                subsets = subsets * (slots - size) / (size + 1);
            }
        }
        total
    }
}
