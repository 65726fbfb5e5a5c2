//! The best checked board and the tightest bound of one solve, shared by its engines.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use num_traits::ToPrimitive;

use crate::check::{Verified, check};
use crate::control::{Control, Progress};
use crate::error::{Error, Result};
use crate::geometry::Tally;
use crate::model::{Model, Placement};
pub use crate::search::optimise::NOTHING;
use crate::search::optimise::Scoreboard;

const UNBOUNDED: i64 = i64::MAX;

/// Boards and bounds go by the score of [`Tally::objective`], in which more is better.
pub struct Ledger<'a> {
    pub model: &'a Model,
    pub objective: Tally,
    /// Stops the engines once the gap is closed.
    pub control: Control,
    /// The model that this one stands in for.
    original: Option<&'a Ledger<'a>>,
    entries: Mutex<Entries>,
    /// A copy of the best board's score, for hot loops.
    best_score: AtomicI64,
}

#[derive(Clone)]
pub struct Entries {
    pub best: Option<Verified>,
    pub bound: i64,
    /// The engine that gave the bound, if there is one.
    pub bound_by: Option<&'static str>,
}

impl<'a> Ledger<'a> {
    pub fn new(model: &'a Model, control: &Control) -> Result<Ledger<'a>> {
        Ok(Ledger {
            model,
            objective: Tally::objective(model)?,
            control: control.split_observed(),
            original: None,
            entries: Mutex::new(Entries { best: None, bound: UNBOUNDED, bound_by: None }),
            best_score: AtomicI64::new(NOTHING),
        })
    }

    /// A ledger for a model with the same types and objective, whose optimum is no worse.
    /// Its bounds are passed on to this one, and so are those of its boards that are valid here.
    pub fn stand_in(&'a self, model: &'a Model) -> Result<Ledger<'a>> {
        let ledger = Ledger { original: Some(self), ..Ledger::new(model, &self.control.split())? };
        ledger.adopt_best()?;
        Ok(ledger)
    }

    /// The ledger that this one stands in for, or else this one.
    pub fn original(&self) -> &Ledger<'a> {
        self.original.unwrap_or(self)
    }

    /// Takes the original's best board, if it is valid here too.
    pub fn adopt_best(&self) -> Result<()> {
        let best = self.original.and_then(|original| original.entries().best);
        let adopted = best.and_then(|best| check(self.model, best.placement()).ok());
        adopted.map_or(Ok(()), |board| self.record(board))
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn entries(&self) -> Entries {
        self.lock().clone()
    }

    pub fn best_score(&self) -> i64 {
        self.best_score.load(Ordering::Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.lock().bound
    }

    /// Whether the best board is proven optimal, or the model infeasible.
    pub fn is_closed(&self) -> bool {
        self.bound() == self.best_score()
    }

    /// Takes a board that `engine` holds to be valid. If it is not, that is a fault.
    pub fn offer(&self, placement: &Placement, engine: &str) -> Result<()> {
        self.record(verify(self.model, placement, engine)?)
    }

    pub fn record(&self, board: Verified) -> Result<()> {
        let score = self.objective.score(board.value());
        if score <= self.best_score() {
            return Ok(());
        }
        if let Some(original) = self.original
            && let Ok(board) = check(original.model, board.placement())
        {
            original.record(board)?;
        }
        let mut entries = self.lock();
        if score > self.best_score() {
            entries.best = Some(board);
            self.best_score.store(score, Ordering::Relaxed);
        }
        self.settle(&entries)
    }

    /// Takes `engine`'s proof that no board scores more than `bound`.
    pub fn tighten(&self, bound: i64, engine: &'static str) -> Result<()> {
        if let Some(original) = self.original {
            original.tighten(bound, engine)?;
        }
        let mut entries = self.lock();
        if bound >= entries.bound {
            return Ok(());
        }
        (entries.bound, entries.bound_by) = (bound, Some(engine));
        self.settle(&entries)
    }

    fn settle(&self, entries: &Entries) -> Result<()> {
        let best = self.best_score();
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
        let shown = |score| {
            (score != NOTHING && score != UNBOUNDED)
                .then(|| self.objective.value(score).to_f64())
                .flatten()
        };
        self.control.report(Progress::Bounds { value: shown(best), bound: shown(entries.bound) });
        Ok(())
    }
}

impl Scoreboard for Ledger<'_> {
    fn control(&self) -> &Control {
        &self.control
    }

    fn best_score(&self) -> i64 {
        Ledger::best_score(self)
    }

    fn bound(&self) -> i64 {
        Ledger::bound(self)
    }

    fn offer(&self, placement: &Placement, engine: &str) -> Result<()> {
        Ledger::offer(self, placement, engine)
    }

    fn tighten(&self, bound: i64, engine: &'static str) -> Result<()> {
        Ledger::tighten(self, bound, engine)
    }
}

/// Checks a board that `engine` holds to be valid. If it is not, that is a fault.
pub fn verify(model: &Model, placement: &Placement, engine: &str) -> Result<Verified> {
    check(model, placement).map_err(|rejected| {
        let reason = rejected.violations[0].message(model);
        Error::Fault(format!("the checker rejects a board from {engine}: {reason}"))
    })
}
