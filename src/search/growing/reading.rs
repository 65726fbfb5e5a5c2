//! Reads a plan line by line, until its states repeat.

use std::collections::VecDeque;

use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::error::Result;
use crate::kernel::growing::Periodic;
use crate::kernel::local::{Band, Exhausted, Limit, LocalRules, Snapshot, Transfer, Within};

pub const MAX_LINES: usize = 300;
const MAX_PERIOD: usize = 64;
/// So many lines must follow a repetition before it is taken to be the best.
const TRIAL: usize = 12;
/// After so many lines a repetition is taken even if the scores do not yet follow it.
const PATIENCE: usize = 2 * MAX_PERIOD;

pub struct Reading<'a> {
    pub transfer: Transfer<'a>,
    /// After each line, the best score, and a board that has it if the transfer keeps a trail.
    pub values: Vec<Option<i64>>,
    pub boards: Vec<Option<Vec<usize>>>,
    /// A bound on the scores of every length, once the states have repeated.
    pub periodic: Option<Periodic>,
    history: VecDeque<Snapshot>,
    stride: usize,
    /// Before this line, the scores need not be those of any board.
    first_valid: usize,
    /// Whether a limit has come, perhaps in the middle of a line.
    pub is_spent: bool,
}

/// `None` if the work has met its limit.
pub fn within<T>(outcome: Within<T>) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Exhausted::Limit) => Ok(None),
        Err(Exhausted::Failed(error)) => Err(error),
    }
}

impl<'a> Reading<'a> {
    pub fn new(transfer: Transfer<'a>, rules: &LocalRules) -> Reading<'a> {
        let history = VecDeque::new();
        let first_valid = if transfer.plan.wraps { rules.least_side as usize } else { 1 };
        Reading {
            first_valid,
            is_spent: false,
            transfer,
            values: Vec::new(),
            boards: Vec::new(),
            periodic: None,
            history,
            stride: rules.stride(),
        }
    }

    /// It is false if a limit has come first. The reading then cannot go on.
    pub fn next_line(&mut self) -> Result<bool> {
        self.is_spent = self.is_spent
            || self.values.len() == MAX_LINES
            || within(self.transfer.advance())?.is_none();
        if self.is_spent {
            return Ok(false);
        }
        self.values.push(self.transfer.best());
        self.boards.push(self.transfer.best_board());
        Ok(true)
    }

    /// Reads on until it has a [`Reading::periodic`] that the next scores bear out. It is false if a limit comes before
    /// it has any.
    pub fn until_it_repeats(&mut self) -> Result<bool> {
        while !self.is_borne_out() && self.next_line()? {
            if !self.is_tight() && within(self.look_back())?.is_none() {
                break;
            }
            self.remember();
        }
        self.history.clear();
        Ok(self.periodic.is_some())
    }

    /// Whether the scores since the states repeated are just those of the bound. They may also gain less.
    fn is_tight(&self) -> bool {
        let is_met = |periodic: &Periodic| {
            (1..).zip(&self.values).all(|(lines, &score)| periodic.at(lines) == score)
        };
        self.periodic.as_ref().is_some_and(is_met)
    }

    fn is_borne_out(&self) -> bool {
        let Some(periodic) = &self.periodic else { return false };
        let lines = self.values.len();
        lines >= PATIENCE || self.is_tight() && lines >= periodic.values.len() + TRIAL
    }

    fn look_back(&mut self) -> Within<()> {
        let top = |scores: &[i64]| scores.iter().copied().max();
        let lines = self.values.len();
        for earlier in &self.history {
            let period = lines - earlier.lines;
            let gain = top(self.transfer.scores())
                .zip(top(earlier.scores()))
                .map_or(0, |(now, then)| now - then);
            let is_wanted = period.is_multiple_of(self.stride)
                && earlier.lines >= self.first_valid
                && (self.is_steady(period, gain) || lines >= PATIENCE);
            if is_wanted && self.transfer.repeats(earlier, gain)? {
                self.periodic = Some(Periodic { values: self.values.clone(), period, gain });
                break;
            }
        }
        Ok(())
    }

    fn remember(&mut self) {
        self.history.push_front(self.transfer.snapshot());
        while self.history.len() > MAX_PERIOD
            || self.history.iter().map(Snapshot::bytes).sum::<usize>() > TABLE_BUDGET / 2
        {
            self.history.pop_back();
        }
    }

    /// Whether each of the last scores is just the `gain` above that of a `period` before.
    fn is_steady(&self, period: usize, gain: i64) -> bool {
        let Some(start) = self.values.len().checked_sub(period + period.max(4)) else {
            return false;
        };
        let mut pairs = self.values[start..].iter().zip(&self.values[start + period..]);
        pairs.all(|(earlier, &later)| earlier.map(|score| score + gain) == later)
    }

    /// What it has shown of the `band` that its plan is for, under these `rules`.
    pub fn limit(&self, band: &Band, rules: &LocalRules) -> Option<Limit> {
        let read = self.periodic.as_ref().map_or(&self.values, |periodic| &periodic.values);
        let last = band.length_after(rules, read.len()).filter(|&last| last > 0)?;
        let mut values = Vec::from_iter((1..=last).map(|length| Some(band.most(rules, length))));
        for (lines, &value) in (1..).zip(read) {
            if let Some(length) = band.length_after(rules, lines) {
                values[length - 1] = value;
            }
        }
        let (period, gain) =
            self.periodic.as_ref().map_or((0, 0), |periodic| (periodic.period, periodic.gain));
        Some(Limit { band: band.clone(), values, period, gain })
    }
}
