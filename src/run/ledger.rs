//! The best valid board and the tightest bound of one solve, shared by its engines.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use num_traits::ToPrimitive;
use serde::Deserialize;
use serde_json::{Value, json};

use super::grounds::{Ground, Grounds};
use super::parallel::lock;
use crate::kernel::check::{Verified, check};
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::kernel::growing::GrowingModel;
use crate::kernel::model::{Board, Model, Number, PieceId, Placed, Placement};
use crate::problem::instance::NOTHING;
use crate::problem::{Problem, Scoring, at_every_size, lower};
use crate::read::pattern::construct;

const UNBOUNDED: i64 = i64::MAX;

/// Boards and bounds go by the problem's score, in which more is better.
pub struct Ledger {
    pub problem: Arc<Problem>,
    /// Stops the engines once the gap is closed.
    pub control: Control,
    role: Role,
    entries: Mutex<Entries>,
    /// A copy of the best board's score, for hot loops.
    best_score: AtomicI64,
}

/// What a ledger's problem is to the user's model.
enum Role {
    /// It is that model, and the independent checker judges every board by it.
    Whole(Arc<Model>),
    /// It is an independent part of a larger problem.
    Part,
    /// It has some of the boards of a larger problem. That gets them, and its best must be beaten too.
    Case(Arc<Ledger>),
    /// Its optimum is no worse than that of the original, which gets its bounds, and those of its boards
    /// that are valid there.
    StandIn(Arc<Ledger>),
}

/// A board that a ledger has accepted.
#[derive(Clone)]
pub enum Accepted {
    ByChecker(Verified),
    /// Only the checker's boards ever reach a user.
    ByProblem(Placement),
}

impl Accepted {
    pub fn placement(&self) -> &Placement {
        match self {
            Accepted::ByChecker(board) => board.placement(),
            Accepted::ByProblem(placement) => placement,
        }
    }
}

#[derive(Clone, Default)]
pub struct Entries {
    pub best: Option<Accepted>,
    pub bound: i64,
    /// The title of the engine that gave the bound, if there is one.
    pub bound_by: Option<&'static str>,
    /// All that the bound rests on, that engine included.
    pub grounds: Grounds,
    /// The bound of a solver's run that has not yet ended, and so may still fail.
    pending: i64,
    /// The bound in the model's terms, if there is one and it allows a board. It heeds the pending
    /// one, but never so far as to close the gap.
    pub bound_value: Option<Number>,
    /// Whether the best board is proven optimal, or the problem infeasible.
    pub is_closed: bool,
    /// The size of the search tree, of the last engine that has searched the ILP.
    pub nodes: Option<u64>,
}

impl Entries {
    /// The best board, if the checker has accepted it.
    pub fn verified(&self) -> Option<&Verified> {
        match self.best.as_ref()? {
            Accepted::ByChecker(board) => Some(board),
            Accepted::ByProblem(_) => None,
        }
    }
}

impl Ledger {
    pub fn new(model: &Model, control: &Control) -> Result<Ledger> {
        Ok(Ledger::of(model, lower(model)?, control))
    }

    /// For a `problem` that has just the boards and the scores of `model`.
    pub fn of(model: &Model, problem: Problem, control: &Control) -> Ledger {
        let role = Role::Whole(Arc::new(model.clone()));
        Ledger::with_role(problem, role, control.split_observed())
    }

    fn with_role(problem: Problem, role: Role, control: Control) -> Ledger {
        let entries = Entries { bound: UNBOUNDED, pending: UNBOUNDED, ..Entries::default() };
        Ledger {
            problem: Arc::new(problem),
            control,
            role,
            entries: Mutex::new(entries),
            best_score: AtomicI64::new(NOTHING),
        }
    }

    /// A ledger for an independent part of this one's problem.
    pub fn part(&self, problem: Problem) -> Ledger {
        Ledger::with_role(problem, Role::Part, self.control.split())
    }

    /// A ledger for a problem that has some of this one's boards.
    pub fn case(self: &Arc<Self>, problem: Problem) -> Ledger {
        Ledger::with_role(problem, Role::Case(self.clone()), self.control.split())
    }

    /// A ledger for this one's problem without its dominated types.
    pub fn stand_in(self: &Arc<Self>, problem: Problem) -> Result<Ledger> {
        let ledger = Ledger::with_role(problem, Role::StandIn(self.clone()), self.control.split());
        ledger.adopt_best()?;
        Ok(ledger)
    }

    /// The ledger that this one stands in for, or else this one.
    pub fn original(&self) -> &Ledger {
        if let Role::StandIn(original) = &self.role { original } else { self }
    }

    fn parent(&self) -> Option<&Ledger> {
        match &self.role {
            Role::Case(parent) | Role::StandIn(parent) => Some(parent),
            Role::Whole(_) | Role::Part => None,
        }
    }

    #[inline]
    fn lineage(&self) -> impl Iterator<Item = &Ledger> {
        std::iter::successors(Some(self), |ledger| ledger.parent())
    }

    pub fn objective(&self) -> &Scoring {
        &self.problem.objective
    }

    pub fn entries(&self) -> MutexGuard<'_, Entries> {
        lock(&self.entries)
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

    pub fn bound(&self) -> i64 {
        self.entries().bound
    }

    /// Whether no board of use is left to be found.
    pub fn is_closed(&self) -> bool {
        self.bound() <= self.to_beat()
    }

    /// The number of pieces on the best board, here or in a larger problem.
    pub fn best_pieces(&self) -> usize {
        let pieces = |own: &Ledger| Some(own.entries().best.as_ref()?.placement().pieces().len());
        self.lineage().find_map(pieces).unwrap_or(0)
    }

    /// Takes a board that `engine` holds to be valid, and gives its score. If it is not, that is a fault.
    pub fn offer(&self, placement: &Placement, engine: &str) -> Result<i64> {
        if let Role::Whole(model) = &self.role {
            return self.record(verify(model, placement, engine)?);
        }
        let score = self.consider(placement)?;
        score.ok_or_else(|| Error::Fault(format!("a board from {engine} breaks a constraint")))
    }

    /// Takes a board if it is valid, and then gives its score.
    pub fn consider(&self, placement: &Placement) -> Result<Option<i64>> {
        if let Role::Whole(model) = &self.role {
            return check(model, placement).ok().map(|board| self.record(board)).transpose();
        }
        let Some(score) = self.problem.score(placement) else { return Ok(None) };
        self.keep(Accepted::ByProblem(placement.clone()), score)?;
        Ok(Some(score))
    }

    /// Takes a checked board of the whole model, and gives its score.
    pub fn record(&self, board: Verified) -> Result<i64> {
        let score = self.objective().score(board.value());
        self.keep(Accepted::ByChecker(board), score)?;
        Ok(score)
    }

    /// Takes the best board that a bundled pattern makes of the whole model, if that is at hand.
    pub fn consider_patterns(&self, control: &Control) -> Result<()> {
        // A pattern may use a type that a stand-in has dropped.
        let original = self.original();
        if let Role::Whole(model) = &original.role
            && let Some(found) =
                construct::best_for_moves(model, &original.problem.pieces, control)?
        {
            original.record(found.board)?;
        }
        self.adopt_best()
    }

    /// The whole model at every size, if that is at hand and its rules are local.
    pub fn at_every_size(&self) -> Option<GrowingModel> {
        if let Role::Whole(model) = &self.original().role { at_every_size(model) } else { None }
    }

    /// Like [`Ledger::consider`], for a board that may use a type which a stand-in has dropped.
    pub fn consider_for_original(&self, placement: &Placement) -> Result<()> {
        self.original().consider(placement)?;
        self.adopt_best()
    }

    /// Takes the original's best board, if it is valid here too.
    fn adopt_best(&self) -> Result<()> {
        let Role::StandIn(original) = &self.role else { return Ok(()) };
        let best = original.entries().best.clone();
        if let Some(best) = best {
            self.consider(best.placement())?;
        }
        Ok(())
    }

    fn keep(&self, board: Accepted, score: i64) -> Result<()> {
        if score <= self.best_score() {
            return Ok(());
        }
        if let Some(parent) = self.parent() {
            parent.consider(board.placement())?;
        }
        let mut entries = self.entries();
        // Another thread may have come first.
        if score > self.best_score() {
            if let Accepted::ByChecker(board) = &board {
                self.control.show(board);
            }
            entries.best = Some(board);
            self.best_score.store(score, Ordering::Relaxed);
        }
        self.settle(&mut entries)
    }

    /// Takes the proof by `engine` that no board scores more than `bound`. Beside that engine, it rests
    /// on the `grounds`.
    pub fn tighten(&self, bound: i64, engine: &'static str, mut grounds: Grounds) -> Result<()> {
        grounds.add(Ground(engine));
        if let Role::StandIn(original) = &self.role {
            grounds.add(Ground::DOMINATED_TYPES);
            original.tighten(bound, engine, grounds.clone())?;
        }
        let mut entries = self.entries();
        if bound >= entries.bound {
            return Ok(());
        }
        entries.bound = bound;
        entries.bound_by = Some(engine);
        entries.grounds = grounds;
        self.settle(&mut entries)
    }

    /// Notes the bound that a solver's run has reached, or with `None` that the run has failed.
    pub fn set_pending(&self, bound: Option<i64>) {
        let original = self.original();
        let mut entries = original.entries();
        let pending = bound.unwrap_or(UNBOUNDED);
        if pending == entries.pending {
            return;
        }
        entries.pending = pending;
        original.state_bound(&mut entries);
        if let Some(bound) = self.shown(pending)
            && pending < entries.bound
        {
            original.control.report(Progress::PendingBound(bound));
        }
    }

    fn state_bound(&self, entries: &mut Entries) {
        let bound = entries.bound.min(entries.pending.max(self.best_score() + 1));
        entries.bound_value = self.value(bound);
    }

    /// `None` for no board, and for no bound.
    fn value(&self, score: i64) -> Option<Number> {
        if score == NOTHING || score == UNBOUNDED {
            None
        } else {
            Some(self.objective().value(score))
        }
    }

    fn shown(&self, score: i64) -> Option<f64> {
        self.value(score)?.to_f64()
    }

    /// Draws the conclusions from a better board or a tighter bound.
    fn settle(&self, entries: &mut Entries) -> Result<()> {
        let best = self.best_score();
        self.state_bound(entries);
        entries.is_closed = best == entries.bound;
        if self.to_beat() >= entries.bound {
            self.control.cancel();
        }
        if let Some(engine) = entries.bound_by
            && best > entries.bound
        {
            let claim = match self.value(entries.bound) {
                Some(bound) => format!("the bound is {bound}"),
                None => "there is none".to_string(),
            };
            let value = self.objective().value(best);
            let fault = format!("a checked board has the value {value}, but {engine} says {claim}");
            return Err(Error::Fault(fault));
        }
        self.control
            .report(Progress::Bounds { value: self.shown(best), bound: self.shown(entries.bound) });
        Ok(())
    }

    /// The best board and the bound, for a later run.
    pub fn save(&self) -> Value {
        let Entries { best, bound, bound_by, grounds, .. } = self.entries().clone();
        let board = best.map(|best| numbered(&self.problem.board, best.placement()));
        json!((board, bound, bound_by, grounds))
    }

    /// Takes in what [`Ledger::save`] has given, and tells whether it could. The board is judged again.
    /// The bound is taken only if it is by one of the engines that have these `titles`.
    pub fn restore(&self, saved: &Value, mut titles: impl Iterator<Item = &'static str>) -> bool {
        type Saved = (Option<Numbered>, i64, Option<String>, Grounds);
        let Ok((board, bound, bound_by, grounds)) = Saved::deserialize(saved) else {
            return false;
        };
        if board.is_some() && !self.restore_board(saved) {
            return false;
        }
        match titles.find(|&title| Some(title) == bound_by.as_deref()) {
            Some(title) => self.tighten(bound, title, grounds).is_ok(),
            None => true,
        }
    }

    /// Takes just the board of what any version has saved, and tells whether that is valid here.
    pub fn restore_board(&self, saved: &Value) -> bool {
        let Ok(pieces) = Numbered::deserialize(&saved[0]) else { return false };
        let Problem { board, pieces: types, .. } = &*self.problem;
        if pieces.iter().any(|&(cell, id)| cell >= board.positions() || id >= types.len()) {
            return false;
        }
        matches!(self.consider(&placement(board, &pieces)), Ok(Some(_)))
    }
}

/// A board as the numbers of each piece's cell and type.
pub type Numbered = Vec<(usize, usize)>;

pub fn numbered(board: &Board, placement: &Placement) -> Numbered {
    placement.pieces().iter().map(|one| (board.index(one.cell), one.piece.index())).collect()
}

pub fn placement(board: &Board, pieces: &[(usize, usize)]) -> Placement {
    pieces.iter().map(|&(cell, id)| Placed::new(board.cell(cell), PieceId::new(id))).collect()
}

/// Checks a board that `engine` holds to be valid. If it is not, that is a fault.
pub fn verify(model: &Model, placement: &Placement, engine: &str) -> Result<Verified> {
    check(model, placement).map_err(|rejected| {
        let reason = rejected.violations[0].message(model);
        Error::Fault(format!("the checker rejects a board from {engine}: {reason}"))
    })
}
