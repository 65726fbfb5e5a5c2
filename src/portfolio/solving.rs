//! The solve of one model as a single engine, so that it can also be a part of a larger one.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Gives, Ledger, Listing, Task};
use crate::compile::Formulation;
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::error::Error;
use crate::geometry::reduce;
use crate::instance::Instance;
use crate::model::Model;
use crate::options::Options;
use crate::parallel::lock;
use crate::schedule::{Engine, Entrant, Refusals, Scheduler};
use crate::shard::Shard;

/// A local search that is left alone may work so long with no gain.
const PATIENCE_PER_SLOT: u64 = MILLISECOND;
const MOST_PATIENCE: u64 = 1_000 * MILLISECOND;
/// The work of making an instance and asking each engine, for each position of the board.
const WORK_PER_CELL: usize = 3_000;

/// The engines of `team`, ready to work on `instance`.
pub fn scheduler<'a>(
    team: &[&'static Listing],
    instance: &'a Instance,
    ledger: &'a Arc<Ledger>,
    options: &'a Options,
) -> Attempt<Scheduler<'a>> {
    let patience = MOST_PATIENCE.min(PATIENCE_PER_SLOT * instance.geometry.slot_count() as u64);
    let entrant = |&listing: &&'static Listing| {
        let task = Task { instance, ledger, options, title: listing.title };
        Entrant {
            name: listing.name,
            start: Box::new(move |effort| (listing.start)(task, effort)),
            share: Box::new(move || (listing.share)(&task)),
            patience: (listing.gives == Gives::Boards).then_some(patience),
        }
    };
    let solvers = team.iter().map(entrant).collect();
    Scheduler::new(solvers, || ledger.best_score(), &ledger.control)
}

/// It has finished once the gap is closed, or no engine has more to give.
pub struct Solving {
    pub ledger: Arc<Ledger>,
    team: Vec<&'static Listing>,
    options: Options,
    /// The models that stand in for the ledger's in turn; `None` for that one itself.
    models: Vec<Option<Model>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The place in `models` that has its turn.
    turn: usize,
    stage: Option<Arc<Stage>>,
    saved: Option<Value>,
    /// The engines that have declined every stage, each with its first reason.
    refusals: Option<Refusals>,
    has_done_its_part: bool,
}

struct Ground {
    instance: Instance,
    ledger: Arc<Ledger>,
    options: Options,
}

self_cell::self_cell!(
    struct Stage {
        owner: Ground,
        #[not_covariant]
        dependent: Scheduler,
    }
);

impl Stage {
    fn with<T>(&self, work: impl FnOnce(&Scheduler) -> T) -> T {
        self.with_dependent(|_, scheduler| work(scheduler))
    }
}

impl Solving {
    /// Works on the model without its dominated types, where the options allow that.
    pub fn new(ledger: Arc<Ledger>, team: Vec<&'static Listing>, options: &Options) -> Solving {
        let mut solving = Solving::as_written(ledger, team, options);
        if options.drops_dominated_types
            && options.formulation == Formulation::Strong
            && let Some(reduction) = reduce(&solving.ledger.model)
        {
            solving.models =
                [reduction.relaxed].into_iter().chain(reduction.exact).map(Some).collect();
        }
        solving
    }

    pub fn as_written(
        ledger: Arc<Ledger>,
        team: Vec<&'static Listing>,
        options: &Options,
    ) -> Solving {
        Solving {
            ledger,
            team,
            options: options.clone(),
            models: vec![None],
            state: Mutex::default(),
        }
    }

    /// The stage that has its turn, which is made if need be.
    fn stage(&self, state: &mut State, effort: &mut Effort) -> Attempt<Option<Arc<Stage>>> {
        if let (None, Some(model)) = (&state.stage, self.models.get(state.turn)) {
            let stand_in = model.as_ref().map(|model| self.ledger.stand_in(model)).transpose()?;
            let ledger = stand_in.map_or(self.ledger.clone(), Arc::new);
            effort.charge(WORK_PER_CELL * ledger.model.board.positions())?;
            let saved =
                state.saved.as_ref().filter(|saved| ledger.restore(&saved["stage"], &self.team));
            let instance = Instance::new(&ledger.model, effort.control)?;
            let ground = Ground { instance, ledger, options: self.options.clone() };
            let stage = Stage::try_new(ground, |Ground { instance, ledger, options }| {
                scheduler(&self.team, instance, ledger, options)
            })?;
            saved.into_iter().for_each(|saved| stage.with(|all| all.restore(&saved["engines"])));
            (state.stage, state.saved) = (Some(Arc::new(stage)), None);
        }
        Ok(state.stage.clone())
    }

    fn end_stage(&self, state: &mut State) {
        let Some(stage) = state.stage.take() else { return };
        let entries = self.ledger.entries().clone();
        let prover =
            self.team.iter().find(|one| entries.is_closed && entries.bound_by == Some(one.title));
        stage.with(|scheduler| {
            let lines = scheduler.report(prover.map(|prover| (prover.name, "proved the bound")));
            lines.into_iter().for_each(|line| self.ledger.control.remark(|| line));
            let latest = scheduler.refusals();
            let refusals = state.refusals.get_or_insert_with(|| latest.clone());
            refusals.retain(|earlier| latest.iter().any(|later| later.0 == earlier.0));
            state.has_done_its_part = scheduler.has_done_its_part();
        });
        state.turn += 1;
    }

    /// Takes the best boards of the searches that other versions have left in the journal.
    pub fn take_boards_of_other_versions(&self) {
        let Some(journal) = &self.options.journal else { return };
        for saved in journal.checkpoints_of_other_versions() {
            self.ledger.restore_board(&saved["ledger"]);
        }
    }

    /// Reports on the engines. Gives their refusals, and whether a shard's part is done.
    pub fn end(self) -> (Refusals, bool) {
        let state = &mut *lock(&self.state);
        self.end_stage(state);
        (state.refusals.take().unwrap_or_default(), state.has_done_its_part)
    }

    /// Goes on to the model that has the ledger's optimum, as only the work on that can be split.
    /// Tells whether that is another one.
    pub fn skip_relaxation(&self) -> bool {
        let state = &mut *lock(&self.state);
        let is_relaxed = state.turn + 1 < self.models.len();
        if is_relaxed {
            self.end_stage(state);
            state.turn = self.models.len() - 1;
        }
        is_relaxed
    }
}

impl Engine for Solving {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        if self.ledger.is_closed() {
            return Ok(());
        }
        let Some(stage) = self.stage(&mut lock(&self.state), effort)? else { return Ok(()) };
        let is_closed = || stage.borrow_owner().ledger.is_closed() || self.ledger.is_closed();
        let ending = if is_closed() { Ok(()) } else { stage.with(|all| all.work(effort)) };
        match ending {
            Err(Halt::Failed(Error::Stopped)) if is_closed() => {}
            ending => ending?,
        }
        let state = &mut *lock(&self.state);
        if !self.ledger.is_closed()
            && state.stage.as_ref().is_some_and(|own| Arc::ptr_eq(own, &stage))
        {
            self.end_stage(state);
        }
        let has_ended = self.ledger.is_closed() || state.turn == self.models.len();
        if has_ended { Ok(()) } else { Err(Halt::PAUSED) }
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let stage = self.state.try_lock().ok().and_then(|state| state.stage.clone());
        stage.map_or(0.0, |stage| stage.with(|scheduler| scheduler.done()))
    }

    fn save(&self) -> Option<Value> {
        let state = lock(&self.state);
        let Some(stage) = &state.stage else {
            return state.saved.clone().or(Some(json!({"ledger": self.ledger.save(), "turn": 0})));
        };
        // The engines come first, so that the boards are no worse than those that they pruned by.
        let engines = stage.with(|scheduler| scheduler.save());
        let (own, ledger) = (stage.borrow_owner().ledger.save(), self.ledger.save());
        Some(json!({"ledger": ledger, "turn": state.turn, "stage": own, "engines": engines}))
    }

    fn restore(&self, saved: &Value) {
        let (state, turn) = (&mut *lock(&self.state), saved["turn"].as_u64().unwrap_or(0) as usize);
        if turn >= self.models.len() || !self.ledger.restore(&saved["ledger"], &self.team) {
            return;
        }
        match &state.stage {
            None => (state.turn, state.saved) = (turn, Some(saved.clone())),
            Some(stage)
                if turn == state.turn
                    && stage.borrow_owner().ledger.restore(&saved["stage"], &self.team) =>
            {
                stage.with(|scheduler| scheduler.restore(&saved["engines"]))
            }
            Some(_) => {}
        }
    }

    fn deal(&self, shard: Shard, effort: &mut Effort) -> Attempt<String> {
        let state = &mut *lock(&self.state);
        let stage = self.stage(state, effort)?.ok_or_else(|| Halt::declined("no engine suits"))?;
        stage.with(|scheduler| scheduler.deal(shard, effort))
    }
}
