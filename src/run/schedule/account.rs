//! What one engine has had so far, and from that, how soon its next turn should come.
//!
//! An engine *spends* work, which it counts itself, and is charged *service* for it. On one thread the two
//! are the same, so that a run repeats exactly. On several, service is the time that has passed.

use std::time::Duration;

use crate::problem::effort::{Effort, MILLISECOND};

/// A slice is a quarter of the engine's work so far, within these limits, unless it needs more.
const SHORTEST_SLICE: u64 = MILLISECOND / 5;
const LONGEST_SLICE: u64 = 40 * MILLISECOND;
/// A search that has done no more than this, and seems to stand still, is just very long.
const HOPELESS: f64 = 1e-6;
/// A forecast takes at least this part of the work to be left, since the last of it can be the hardest.
const LEAST_LEFT: f64 = 0.05;
/// A local search keeps its full pace for so much work, beyond twice that up to its last better board.
const FRESH: u64 = 20 * MILLISECOND;
/// It then slows down, to no less than this.
const STALE_PACE: f64 = 0.125;

#[derive(Default)]
pub struct Account {
    pub spent: u64,
    pub service: u64,
    pub time: Duration,
    /// The least that its next slice must have.
    pub needs: u64,
    /// The fraction of its work that is done, or 0 if it cannot tell.
    pub done: f64,
    /// Its work up to its last better board.
    spent_at_gain: u64,
    /// Its recent rate is measured from the older milestone. Each has about half the service of the next.
    older_milestone: Milestone,
    newer_milestone: Milestone,
}

#[derive(Clone, Copy, Default)]
struct Milestone {
    service: u64,
    done: f64,
}

impl Account {
    /// Enters a `slice` that has taken so much `time`, and after which this much is `done`.
    pub fn charge(&mut self, slice: &Effort, time: Duration, done: f64) {
        self.time += time;
        self.spent += slice.spent();
        self.service += if slice.is_timed { time.as_nanos() as u64 } else { slice.spent() };
        self.done = done;
        if self.service >= 2 * self.newer_milestone.service {
            self.older_milestone = self.newer_milestone;
            self.newer_milestone = Milestone { service: self.service, done };
        }
    }

    pub fn note_gain(&mut self) {
        self.spent_at_gain = self.spent;
    }

    /// Forgets the rate so far, once the work has been set up, restored or split.
    pub fn start_afresh(&mut self, done: f64) {
        self.done = done;
        self.older_milestone = Milestone { service: self.service, done };
        self.newer_milestone = self.older_milestone;
    }

    /// The work that its next slice gets.
    pub fn slice(&self) -> u64 {
        (self.spent / 4).clamp(SHORTEST_SLICE, LONGEST_SLICE).max(self.needs)
    }

    /// Its service once so many more `slices` have ended.
    pub fn service_after(&self, slices: usize) -> f64 {
        // Where service is time, counted work may take more or less of it than it is meant to.
        let service_per_work =
            (SHORTEST_SLICE + self.service) as f64 / (SHORTEST_SLICE + self.spent) as f64;
        self.service as f64 + service_per_work * (slices as f64 * self.slice() as f64)
    }

    /// The service that it is foreseen to need until it ends, at its recent rate.
    pub fn forecast(&self) -> Option<f64> {
        let recent_service = (self.service - self.older_milestone.service) as f64;
        let recent_progress = self.done - self.older_milestone.done;
        let is_hopeless = self.done > 0.0 && self.done < HOPELESS;
        if recent_progress <= 0.0 && !is_hopeless {
            return None;
        }
        let left = (1.0 - self.done).max(LEAST_LEFT);
        Some(recent_service * left / recent_progress.max(f64::EPSILON))
    }

    /// The pace of a local search, which falls from 1 while it finds nothing.
    pub fn freshness(&self) -> f64 {
        let allowance = FRESH + 2 * self.spent_at_gain;
        (allowance as f64 / (1 + self.spent) as f64).clamp(STALE_PACE, 1.0)
    }

    /// Whether a local search has found nothing for as long as its last gain took, and `patience` more.
    pub fn has_tired(&self, patience: u64) -> bool {
        self.spent > 2 * self.spent_at_gain + patience
    }
}
