//! Where a search puts the boards that it finds.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::Slot;

/// How much work passes between two looks at the clock, in nodes of a small search.
const POLL_INTERVAL: usize = 1024;

type Visitor<'a> = &'a mut dyn FnMut(&[Slot]) -> Result<()>;

/// Counts boards, and shows a visitor all of them or only the first.
pub struct Sink<'a> {
    control: &'a Control,
    visit: Visitor<'a>,
    is_listing: bool,
    has_sample: bool,
    work: usize,
    work_left: usize,
    boards: u128,
    /// How often each sum of binomial coefficients is still to be added.
    subsets: FxHashMap<(usize, RangeInclusive<usize>), u64>,
}

impl<'a> Sink<'a> {
    pub fn counting(control: &'a Control, visit: Visitor<'a>) -> Sink<'a> {
        Sink {
            control,
            visit,
            is_listing: false,
            has_sample: false,
            work: 0,
            work_left: usize::MAX,
            boards: 0,
            subsets: FxHashMap::default(),
        }
    }

    pub fn listing(control: &'a Control, visit: Visitor<'a>) -> Sink<'a> {
        Sink { is_listing: true, ..Sink::counting(control, visit) }
    }

    /// Stops the search after about so much `work`, at the same point on every machine.
    pub fn within(self, work: usize) -> Sink<'a> {
        Sink { work_left: work, ..self }
    }

    pub fn is_listing(&self) -> bool {
        self.is_listing
    }

    /// Whether the next board must be given to [`Sink::board`], and not just counted.
    #[inline(always)]
    pub fn wants_board(&self) -> bool {
        self.is_listing || !self.has_sample
    }

    /// Notes some work, and now and then whether it is time to stop.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < POLL_INTERVAL {
            return Ok(());
        }
        let spent = std::mem::take(&mut self.work);
        self.work_left = self.work_left.checked_sub(spent).ok_or(Error::Stopped)?;
        self.control.proceed()
    }

    #[inline(always)]
    pub fn board(&mut self, slots: &[Slot]) -> Result<()> {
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

    pub fn total(self) -> BigUint {
        let mut total = BigUint::from(self.boards);
        for ((slots, sizes), times) in self.subsets {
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
