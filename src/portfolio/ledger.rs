//! The best checked board and the tightest bound of one solve, shared by its engines.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use num_traits::ToPrimitive;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Listing;
use crate::check::{Verified, check};
use crate::control::{Control, Progress};
use crate::error::{Error, Result};
use crate::geometry::Tally;
use crate::instance::NOTHING;
use crate::model::{Model, Number, PieceId, Placed, Placement};

const UNBOUNDED: i64 = i64::MAX;

/// Boards and bounds go by the score of [`Tally::objective`], in which more is better.
pub struct Ledger {
    pub model: Arc<Model>,
    pub objective: Tally,
    /// Stops the engines once the gap is closed.
    pub control: Control,
    /// That of a larger solve, which gets the boards, and whose best one must be beaten here too.
    parent: Option<Arc<Ledger>>,
    /// Whether bounds hold for the parent too.
    stands_in: bool,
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
    /// The titles of the engines that proved the smaller models on which that bound rests.
    pub inner_provers: BTreeSet<String>,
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

impl Entries {
    /// The titles of all engines on which the bound rests.
    pub fn provers(&self) -> BTreeSet<String> {
        let mut provers = self.inner_provers.clone();
        provers.extend(self.bound_by.map(String::from));
        provers
    }
}

impl Ledger {
    pub fn new(model: &Model, control: &Control) -> Result<Ledger> {
        let (objective, control) = (Tally::objective(model)?, control.split_observed());
        let entries =
            Mutex::new(Entries { bound: UNBOUNDED, pending: UNBOUNDED, ..Entries::default() });
        let (model, best_score) = (Arc::new(model.clone()), NOTHING.into());
        Ok(Ledger {
            model,
            objective,
            control,
            parent: None,
            stands_in: false,
            entries,
            best_score,
        })
    }

    /// A ledger for a model with the same types and objective, whose optimum is no worse.
    /// Its bounds are passed on to this one, and so are those of its boards that are valid here.
    pub fn stand_in(self: &Arc<Self>, model: &Model) -> Result<Ledger> {
        let ledger = Ledger { stands_in: true, ..self.case(model)? };
        ledger.adopt_best().map(|()| ledger)
    }

    /// A ledger for a model with the same types and objective, that has some of this one's boards.
    pub fn case(self: &Arc<Self>, model: &Model) -> Result<Ledger> {
        Ok(Ledger { parent: Some(self.clone()), ..Ledger::new(model, &self.control.split())? })
    }

    /// The ledger that this one stands in for, or else this one.
    pub fn original(&self) -> &Ledger {
        self.parent.as_deref().filter(|_| self.stands_in).unwrap_or(self)
    }

    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        crate::parallel::lock(&self.entries)
    }

    /// Takes the original's best board, if it is valid here too.
    pub fn adopt_best(&self) -> Result<()> {
        let best = self.stands_in.then(|| self.original().entries().best.clone()).flatten();
        let adopted = best.and_then(|best| check(&self.model, best.placement()).ok());
        adopted.map_or(Ok(()), |board| self.record(board))
    }

    pub fn best_score(&self) -> i64 {
        self.best_score.load(Ordering::Relaxed)
    }

    /// Has the engines work as if they knew a board of this `score`.
    #[cfg(test)]
    pub fn pretend_best_score(&self, score: i64) {
        self.best_score.store(score, Ordering::Relaxed);
    }

    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(&self) -> i64 {
        self.lineage().map(Ledger::best_score).fold(NOTHING, i64::max)
    }

    #[inline]
    fn lineage(&self) -> impl Iterator<Item = &Ledger> {
        std::iter::successors(Some(self), |ledger| ledger.parent.as_deref())
    }

    pub fn bound(&self) -> i64 {
        self.entries().bound
    }

    pub fn best_pieces(&self) -> usize {
        let pieces = |own: &Ledger| Some(own.entries().best.as_ref()?.placement().pieces().len());
        self.lineage().find_map(pieces).unwrap_or(0)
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

    /// Whether no board of use is left to be found.
    pub fn is_closed(&self) -> bool {
        self.bound() <= self.to_beat()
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
        if let Some(parent) = &self.parent
            && let Ok(board) = check(&parent.model, board.placement())
        {
            parent.record(board)?;
        }
        let mut entries = self.entries();
        if score > self.best_score() {
            self.control.show(&board);
            entries.best = Some(board);
            self.best_score.store(score, Ordering::Relaxed);
        }
        self.settle(&mut entries)
    }

    /// Takes `engine`'s proof that no board scores more than `bound`.
    pub fn tighten(&self, bound: i64, engine: &'static str) -> Result<()> {
        self.tighten_with(bound, engine, &BTreeSet::new())
    }

    /// Like [`Ledger::tighten`], for a proof that rests on those of the `inner_provers`.
    pub fn tighten_with(
        &self,
        bound: i64,
        engine: &'static str,
        inner_provers: &BTreeSet<String>,
    ) -> Result<()> {
        if self.stands_in {
            self.original().tighten_with(bound, engine, inner_provers)?;
        }
        let mut entries = self.entries();
        if bound >= entries.bound {
            return Ok(());
        }
        entries.bound = bound;
        entries.bound_by = Some(engine);
        entries.inner_provers.clone_from(inner_provers);
        self.settle(&mut entries)
    }

    fn settle(&self, entries: &mut Entries) -> Result<()> {
        let best = self.best_score();
        self.state_bound(entries);
        entries.is_closed = best == entries.bound;
        if self.to_beat() >= entries.bound {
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

    /// The best board and the bound, for a later run.
    pub fn save(&self) -> Value {
        let Entries { best, bound, bound_by, inner_provers, .. } = self.entries().clone();
        let board = best.map(|best| numbered(&self.model, best.placement()));
        json!((board, bound, bound_by, inner_provers))
    }

    /// Takes in what [`Ledger::save`] has given, and tells whether it could. The board is checked again.
    pub fn restore(&self, saved: &Value, team: &[&'static Listing]) -> bool {
        type Saved = (Option<Numbered>, i64, Option<String>, BTreeSet<String>);
        let Ok((board, bound, bound_by, inner_provers)) = Saved::deserialize(saved) else {
            return false;
        };
        if board.is_some() && !self.restore_board(saved) {
            return false;
        }
        match team.iter().find(|listing| Some(listing.title) == bound_by.as_deref()) {
            Some(listing) => self.tighten_with(bound, listing.title, &inner_provers).is_ok(),
            None => true,
        }
    }

    /// Takes just the board of what any version has saved, and tells whether that is valid here.
    pub fn restore_board(&self, saved: &Value) -> bool {
        let Ok(board) = Numbered::deserialize(&saved[0]) else { return false };
        let model = &self.model;
        if board
            .iter()
            .any(|&(cell, id)| cell >= model.board.positions() || id >= model.pieces.len())
        {
            return false;
        }
        match check(model, &placement(model, &board)) {
            Ok(board) => self.record(board).is_ok(),
            Err(_) => false,
        }
    }
}

/// A board as the numbers of each piece's cell and type.
pub type Numbered = Vec<(usize, usize)>;

pub fn numbered(model: &Model, board: &Placement) -> Numbered {
    board.pieces().iter().map(|one| (model.board.index(one.cell), one.piece.index())).collect()
}

pub fn placement(model: &Model, board: &[(usize, usize)]) -> Placement {
    board.iter().map(|&(cell, id)| Placed::new(model.board.cell(cell), PieceId::new(id))).collect()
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
