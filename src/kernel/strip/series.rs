//! Boards with a run of lines that can be repeated any number of times.
//!
//! A rule that sees a few lines sees nothing new once there are enough copies. An endless ride that
//! breaks a rule still does so with whole cycles of it taken out. And a sum over the whole strip
//! changes by the same with each copy. So a limited number of checks covers every length.

use num_integer::Integer;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;

use super::{Rate, StripModel};
use crate::kernel::check::{Verified, check};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::model::{Cell, Model, Placed, Placement, Relation, whole};

/// The longest board that is checked to prove a repetition.
const MAX_CHECKED: usize = 4000;
/// The most cells and areas of all the models that are kept for further use.
const MAX_KEPT: usize = 1 << 20;

/// A checked board, and the longer ones that have more copies of its body.
#[derive(Clone)]
pub struct Series {
    pub board: Verified,
    pub length: usize,
    pub score: i64,
    /// The body's first line, counted from 0, and its even number of lines.
    pub start: usize,
    pub period: usize,
    /// The body's score.
    pub gain: i64,
}

impl Series {
    pub fn rate(&self) -> Rate {
        Rate::new(self.gain, self.period as i64)
    }

    /// The copies that must be added to reach `length`, if any number does.
    pub fn copies_for(&self, length: usize) -> Option<usize> {
        let (copies, rest) = length.checked_sub(self.length)?.div_rem(&self.period);
        (rest == 0).then_some(copies)
    }

    pub fn score_at(&self, length: usize) -> Option<i64> {
        Some(self.score + self.copies_for(length)? as i64 * self.gain)
    }

    /// The board with `copies` more of the body.
    pub fn stretched(&self, axis: usize, copies: usize) -> Placement {
        let mut pieces = Vec::new();
        for placed in self.board.placement().pieces() {
            let line = placed.cell.by_axis()[axis] as usize;
            let shifts = if line < self.start {
                0..=0
            } else if line < self.start + self.period {
                0..=copies
            } else {
                copies..=copies
            };
            for shift in shifts {
                let mut at = placed.cell.by_axis();
                at[axis] += (shift * self.period) as i32;
                pieces.push(Placed::new(Cell::from_axes(at), placed.piece));
            }
        }
        Placement::from_iter(pieces)
    }

    /// The pieces that each copy adds.
    pub fn body(&self, axis: usize) -> impl Iterator<Item = &Placed> {
        let lines = self.start..self.start + self.period;
        let pieces = self.board.placement().pieces().iter();
        pieces.filter(move |placed| lines.contains(&(placed.cell.by_axis()[axis] as usize)))
    }
}

/// Proves that boards repeat.
pub struct Repeater<'a> {
    pub strip: &'a StripModel,
    /// The models that have been needed so far, by their length.
    models: FxHashMap<usize, Model>,
    /// Their cells and areas.
    kept: usize,
}

impl<'a> Repeater<'a> {
    pub fn new(strip: &'a StripModel) -> Repeater<'a> {
        Repeater { strip, models: FxHashMap::default(), kept: 0 }
    }

    fn model(&mut self, length: usize) -> &Model {
        if self.kept > MAX_KEPT {
            self.models.clear();
            self.kept = 0;
        }
        self.models.entry(length).or_insert_with(|| {
            let model = self.strip.at(length);
            let areas: usize = model.requirements().map(|one| one.areas.len()).sum();
            self.kept += model.board.positions() + areas;
            model
        })
    }

    /// Whether every board of `series` is valid, given that the first is.
    pub fn holds(&mut self, series: &Series, control: &Control) -> Result<bool> {
        Ok(self.keeps_totals(series) && self.passes_checks(series, control)?)
    }

    /// Whether no sum over the whole strip drifts towards its limit. A copy brings no new type.
    fn keeps_totals(&self, series: &Series) -> bool {
        let StripModel { axis, two_lines, .. } = self.strip;
        for requirement in two_lines.requirements() {
            for area in &requirement.areas {
                let mut drift = whole(0);
                for placed in series.body(*axis) {
                    let mut at = placed.cell.by_axis();
                    at[*axis] %= 2;
                    if area.contains(two_lines.board.index(Cell::from_axes(at))) {
                        drift += requirement.sum.worth_of(two_lines, placed.piece);
                    }
                }
                let is_harmless = match requirement.relation {
                    Relation::Less | Relation::AtMost => !drift.is_positive(),
                    Relation::Equal => drift.is_zero(),
                    Relation::AtLeast | Relation::Greater => !drift.is_negative(),
                };
                if !is_harmless {
                    return false;
                }
            }
        }
        true
    }

    fn passes_checks(&mut self, series: &Series, control: &Control) -> Result<bool> {
        let strip = self.strip;
        let cycles = strip.reaches().flat_map(|reach| reach.endless);
        let cycle = cycles.map(|cycle| cycle.lcm(&series.period)).fold(series.period, usize::max);
        let lines = 2 * (strip.sight() + cycle);
        if lines > MAX_CHECKED {
            return Ok(false);
        }
        for copies in 1..=lines.div_ceil(series.period) {
            control.proceed()?;
            let model = self.model(series.length + copies * series.period);
            if check(model, &series.stretched(strip.axis, copies)).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
