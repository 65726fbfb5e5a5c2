//! Chooses the classes of sizes in which the evidence shows all that it can.

use super::Prover;
use crate::kernel::growing::{Class, Grid, Growth, Stride, Table};

/// The longest period along a narrow board, and along one that grows both ways.
const MAX_PERIOD: (i32, i32) = (360, 60);
/// The same where a board that grows both ways is open. More classes would only make its statement longer.
const OPEN_PERIOD: i32 = 12;
/// The most lengths that are classes of their own, on a board that grows both ways.
const MAX_SINGLES: i32 = 64;
/// So many lines after its first size, a class is taken to have its final course.
const FAR: i32 = 120;

impl Prover<'_> {
    /// Each of the lengths up to `singles` is a class of its own.
    pub fn table(&self, singles: i32) -> Table {
        let regular = |axis: usize| self.evidence.regular_from(axis).max(singles + 1);
        let grids = match self.model.axes[..] {
            [axis] => {
                let choice =
                    Choice { prover: self, place: 0, regular: regular(axis), widths: 1..2 };
                vec![Grid::new(choice.regular, choice.period(1, MAX_PERIOD.0))]
            }
            _ => {
                let regular =
                    [0, 1].map(|place| regular(self.model.axes[place]).min(MAX_SINGLES + 1));
                vec![self.grid(0, regular), self.grid(1, regular)]
            }
        };
        self.evidence.table(self.model, grids)
    }

    /// For the growing axis at this `place`, if each of the two is `regular` from some length on.
    fn grid(&self, place: usize, regular: [i32; 2]) -> Grid {
        let period = |widths: std::ops::Range<i32>, unit: i32, longest: i32| {
            let choice = Choice { prover: self, place, regular: regular[place], widths };
            choice.period(unit, if choice.is_settled() { longest } else { OPEN_PERIOD })
        };
        let wide = regular[1 - place];
        let general = period(wide..wide + OPEN_PERIOD, 1, MAX_PERIOD.1);
        let narrow = (1..wide).map(|width| period(width..width + 1, general, MAX_PERIOD.0));
        Grid { regular: regular[place], period: general, narrow: narrow.collect() }
    }
}

/// The choice of a period along the growing axis at some `place`, for boards of some `widths`.
struct Choice<'a> {
    prover: &'a Prover<'a>,
    place: usize,
    regular: i32,
    widths: std::ops::Range<i32>,
}

impl Choice<'_> {
    fn class(&self, lengths: Stride, width: i32) -> Class {
        let mut sizes = [Stride::only(width); 2];
        sizes[self.place] = lengths;
        self.prover.evidence.class(self.prover.model, sizes)
    }

    /// Whether some long boards are, at any of its widths.
    fn is_settled(&self) -> bool {
        let lengths = (0..OPEN_PERIOD).map(|more| Stride::only(self.regular + FAR + more));
        self.widths
            .clone()
            .any(|width| lengths.clone().all(|length| self.class(length, width).is_settled()))
    }

    /// The least multiple of `unit` that loses nothing, if one up to the `longest` does, and else a short one that
    /// loses little.
    fn period(&self, unit: i32, longest: i32) -> i32 {
        let periods = |longest: i32| (unit..=longest.max(unit)).step_by(unit as usize);
        let loss = |&period: &i32| self.losses(period).map(u128::from).sum::<u128>();
        let lossless = periods(longest).find(|&period| self.losses(period).next().is_none());
        lossless.or_else(|| periods(OPEN_PERIOD).min_by_key(loss)).unwrap_or(unit)
    }

    /// For each far size of which its class with this `period` says less than that size does alone, the score that
    /// is lost.
    fn losses(&self, period: i32) -> impl Iterator<Item = u64> {
        let loss = move |beyond: i32, width: i32| {
            let all =
                self.class(Stride { first: self.regular + beyond % period, step: period }, width);
            let far = self.class(Stride::only(self.regular + beyond), width);
            let steps = i64::from(beyond / period);
            let at_far =
                |growth: Option<Growth>| growth.map_or(i64::MIN, |growth| growth.at([steps; 2]));
            let lost = |one, other| at_far(one).abs_diff(at_far(other));
            Some(lost(all.score(), far.score()).max(lost(all.bound, far.bound)))
                .filter(|&lost| lost > 0)
        };
        let sizes = FAR..FAR + period.max(2 * OPEN_PERIOD);
        self.widths
            .clone()
            .flat_map(move |width| sizes.clone().filter_map(move |beyond| loss(beyond, width)))
    }
}
