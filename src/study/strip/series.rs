//! Boards with a run of lines that can be repeated any number of times.
//!
//! A rule that sees a few lines sees nothing new once there are enough copies. An endless ride that
//! breaks a rule still does so with whole cycles of it taken out. And a sum over the whole strip
//! changes by the same with each copy. So a limited number of checks covers every length.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::lengths::{LONG, Lengths};
use crate::check::{Verified, check};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Span, Tally, axes};
use crate::model::{Area, Model, Placed, Placement};
use crate::search::frontier::{Periodic, Rate};

/// The longest board that is checked to prove a repetition.
const MAX_CHECKED: usize = 4000;
/// The most cells and constraints of all the models that are kept for further use.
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
        let images = self.board.placement().pieces().iter().flat_map(|placed| {
            let line = line_of(placed, axis);
            let shifts = match line {
                _ if line < self.start => 0..=0,
                _ if line < self.start + self.period => 0..=copies,
                _ => copies..=copies,
            };
            shifts.map(move |shift| {
                let mut at = axes::of_cell(placed.cell);
                at[axis] += (shift * self.period) as i32;
                Placed::new(axes::cell(at), placed.piece)
            })
        });
        images.collect()
    }
}

fn line_of(placed: &Placed, axis: usize) -> usize {
    axes::of_cell(placed.cell)[axis] as usize
}

/// Finds and proves repetitions.
pub struct Repeater<'a> {
    lengths: &'a Lengths<'a>,
    pub objective: Tally,
    /// The constraints whose areas run the whole strip.
    totals: Vec<(&'a Area, Tally, Span)>,
    models: FxHashMap<usize, Model>,
    /// Their cells and constraints.
    kept: usize,
}

impl<'a> Repeater<'a> {
    pub fn new(lengths: &'a Lengths) -> Result<Repeater<'a>> {
        let (long, mut totals) = (&lengths.long, Vec::new());
        for constraint in long.constraints.iter().filter(|c| lengths.repeats(&c.area)) {
            let (tally, span) = Tally::constraint(long, constraint)?;
            totals.push((&constraint.area, tally, span));
        }
        Ok(Repeater {
            lengths,
            objective: Tally::objective(long)?,
            totals,
            models: FxHashMap::default(),
            kept: 0,
        })
    }

    pub fn model(&mut self, length: usize) -> Result<&Model> {
        if self.kept > MAX_KEPT {
            (self.models, self.kept) = Default::default();
        }
        Ok(match self.models.entry(length) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let model = self.lengths.at(length)?;
                self.kept += model.board.positions() + model.constraints.len();
                new.insert(model)
            }
        })
    }

    /// The repetition of `board` that gains most for each line, and then has the shortest body.
    pub fn best_series(
        &mut self,
        board: &Verified,
        length: usize,
        bound: &Periodic,
        control: &Control,
    ) -> Result<Option<Series>> {
        let mut scores = vec![0; length];
        for placed in board.placement().pieces() {
            scores[line_of(placed, self.lengths.axis)] += self.objective.factor(placed.piece, 0);
        }
        let periods = (2..=length.min(24.max(4 * bound.period))).step_by(2);
        let bodies =
            periods.flat_map(|period| (0..=length - period).map(move |start| (start, period)));
        let mut bodies: Vec<(usize, usize, i64)> = bodies
            .map(|(start, period)| (start, period, scores[start..start + period].iter().sum()))
            .filter(|&(_, period, gain)| Rate::new(gain, period as i64) <= bound.rate())
            .collect();
        bodies.sort_by_cached_key(|&(_, period, gain)| Reverse(Rate::new(gain, period as i64)));
        let score = scores.iter().sum();
        let mut series =
            Series { board: board.clone(), length, score, start: 0, period: 0, gain: 0 };
        for body in bodies {
            control.proceed()?;
            (series.start, series.period, series.gain) = body;
            if self.holds(&series, control)? {
                return Ok(Some(series));
            }
        }
        Ok(None)
    }

    /// Whether every board of `series` is valid, given that the first is.
    pub fn holds(&mut self, series: &Series, control: &Control) -> Result<bool> {
        Ok(self.keeps_totals(series) && self.passes_checks(series, control)?)
    }

    /// Whether no sum over the whole strip drifts towards one of its limits.
    fn keeps_totals(&self, series: &Series) -> bool {
        let lines = series.start..series.start + series.period;
        let pieces = series.board.placement().pieces().iter();
        let body = pieces.filter(|placed| lines.contains(&line_of(placed, self.lengths.axis)));
        self.totals.iter().all(|(area, tally, span)| {
            let inside =
                body.clone().filter(|p| area.contains(self.lengths.long.board.index(p.cell)));
            let drift: i64 = inside.map(|placed| tally.factor(placed.piece, 0)).sum();
            (drift <= 0 || span.max.is_none()) && (drift >= 0 || span.min.is_none())
        })
    }

    fn passes_checks(&mut self, series: &Series, control: &Control) -> Result<bool> {
        let (lengths, long) = (self.lengths, &self.lengths.long);
        // A rule sees what a move spans to either side, or an area no longer than the strip is wide.
        let window = 2 * lengths.longest_reach(long) + long.board.positions() / LONG + 1;
        let cycles = long.pieces.iter().flat_map(|piece| lengths.reach(piece).endless);
        let cycle = cycles.map(|cycle| cycle.lcm(&series.period)).fold(series.period, usize::max);
        let lines = 2 * (window + cycle);
        if lines > MAX_CHECKED {
            return Ok(false);
        }
        for copies in 1..=lines.div_ceil(series.period) {
            control.proceed()?;
            let model = self.model(series.length + copies * series.period)?;
            if check(model, &series.stretched(lengths.axis, copies)).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
