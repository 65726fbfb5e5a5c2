//! The best checked board and the tightest bound of one solve, shared by its engines.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use num_traits::ToPrimitive;

use crate::check::{Verified, check};
use crate::control::{Control, Progress};
use crate::error::{Error, Result};
use crate::geometry::Tally;
use crate::instance::NOTHING;
use crate::model::{Model, Number, Placement};

const UNBOUNDED: i64 = i64::MAX;

/// Boards and bounds go by the score of [`Tally::objective`], in which more is better.
pub struct Ledger {
    pub model: Arc<Model>,
    pub objective: Tally,
    /// Stops the engines once the gap is closed.
    pub control: Control,
    /// That of the model which this one stands in for.
    original: Option<Arc<Ledger>>,
    entries: Mutex<Entries>,
    /// A copy of the best board's score, for hot loops.
    best_score: AtomicI64,
}

#[derive(Clone, Default)]
pub struct Entries {
    pub best: Option<Verified>,
    pub bound: i64,
    /// The engine that gave the bound, if there is one.
    pub bound_by: Option<&'static str>,
    /// The bound of a solver's run that has not yet ended, and so may still fail.
    pending: i64,
    /// The bound in the model's terms, if there is one and it allows a board. It heeds the pending
    /// one, but never so far as to close the gap.
    pub bound_value: Option<Number>,
    /// Whether the best board is proven optimal, or the model infeasible.
    pub is_closed: bool,
    /// The size of the search tree, of the last engine that has searched the ILP.
    pub nodes: Option<u64>,
}

impl Ledger {
    pub fn new(model: &Model, control: &Control) -> Result<Ledger> {
        let (objective, control) = (Tally::objective(model)?, control.split_observed());
        let entries =
            Mutex::new(Entries { bound: UNBOUNDED, pending: UNBOUNDED, ..Entries::default() });
        let (model, best_score) = (Arc::new(model.clone()), NOTHING.into());
        Ok(Ledger { model, objective, control, original: None, entries, best_score })
    }

    /// A ledger for a model with the same types and objective, whose optimum is no worse.
    /// Its bounds are passed on to this one, and so are those of its boards that are valid here.
    pub fn stand_in(self: &Arc<Self>, model: &Model) -> Result<Ledger> {
        let ledger =
            Ledger { original: Some(self.clone()), ..Ledger::new(model, &self.control.split())? };
        ledger.adopt_best().map(|()| ledger)
    }

    /// The ledger that this one stands in for, or else this one.
    pub fn original(&self) -> &Ledger {
        self.original.as_deref().unwrap_or(self)
    }

    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        crate::parallel::lock(&self.entries)
    }

    /// Takes the original's best board, if it is valid here too.
    pub fn adopt_best(&self) -> Result<()> {
        let best = self.original.as_ref().and_then(|original| original.entries().best.clone());
        let adopted = best.and_then(|best| check(&self.model, best.placement()).ok());
        adopted.map_or(Ok(()), |board| self.record(board))
    }

    pub fn best_score(&self) -> i64 {
        self.best_score.load(Ordering::Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.entries().bound
    }

    pub fn best_pieces(&self) -> usize {
        self.entries().best.as_ref().map_or(0, |best| best.placement().pieces().len())
    }

    /// Notes the bound that a solver's run has reached, or with `None` that the run has failed.
    pub fn set_pending(&self, bound: Option<i64>) {
        let original = self.original();
        let mut entries = original.entries();
        if std::mem::replace(&mut entries.pending, bound.unwrap_or(UNBOUNDED)) == entries.pending {
            return;
        }
        original.state_bound(&mut entries);
        if let Some(bound) = self.shown(entries.pending).filter(|_| entries.pending < entries.bound)
        {
            original.control.report(Progress::PendingBound(bound));
        }
    }

    fn state_bound(&self, entries: &mut Entries) {
        let bound = entries.bound.min(entries.pending.max(self.best_score() + 1));
        entries.bound_value = is_finite(bound).then(|| self.objective.value(bound));
    }

    fn shown(&self, score: i64) -> Option<f64> {
        is_finite(score).then(|| self.objective.value(score).to_f64())?
    }

    pub fn is_closed(&self) -> bool {
        self.entries().is_closed
    }

    /// Takes a board that `engine` holds to be valid. If it is not, that is a fault.
    pub fn offer(&self, placement: &Placement, engine: &str) -> Result<()> {
        self.record(verify(&self.model, placement, engine)?)
    }

    pub fn record(&self, board: Verified) -> Result<()> {
        let score = self.objective.score(board.value());
        if score <= self.best_score() {
            return Ok(());
        }
        if let Some(original) = &self.original
            && let Ok(board) = check(&original.model, board.placement())
        {
            original.record(board)?;
        }
        let mut entries = self.entries();
        if score > self.best_score() {
            entries.best = Some(board);
            self.best_score.store(score, Ordering::Relaxed);
        }
        self.settle(&mut entries)
    }

    /// Takes `engine`'s proof that no board scores more than `bound`.
    pub fn tighten(&self, bound: i64, engine: &'static str) -> Result<()> {
        if let Some(original) = &self.original {
            original.tighten(bound, engine)?;
        }
        let mut entries = self.entries();
        if bound >= entries.bound {
            return Ok(());
        }
        (entries.bound, entries.bound_by) = (bound, Some(engine));
        self.settle(&mut entries)
    }

    fn settle(&self, entries: &mut Entries) -> Result<()> {
        let best = self.best_score();
        self.state_bound(entries);
        entries.is_closed = best == entries.bound;
        if best >= entries.bound {
            self.control.cancel();
        }
        if let (true, Some(engine)) = (best > entries.bound, entries.bound_by) {
            let claim = match entries.bound {
                NOTHING => "there is none".to_string(),
                bound => format!("the bound is {}", self.objective.value(bound)),
            };
            let value = self.objective.value(best);
            return Err(Error::Fault(format!(
                "a checked board has the value {value}, but {engine} says {claim}"
            )));
        }
        let (value, bound) = (self.shown(best), self.shown(entries.bound));
        self.control.report(Progress::Bounds { value, bound });
        Ok(())
    }
}

fn is_finite(score: i64) -> bool {
    score != NOTHING && score != UNBOUNDED
}

/// Checks a board that `engine` holds to be valid. If it is not, that is a fault.
pub fn verify(model: &Model, placement: &Placement, engine: &str) -> Result<Verified> {
    check(model, placement).map_err(|rejected| {
        let reason = rejected.violations[0].message(model);
        Error::Fault(format!("the checker rejects a board from {engine}: {reason}"))
    })
}
