//! The solve of one problem as a single engine, so that it can also be a part of a larger one.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Gives, Listing, Task};
use crate::engines::options::Options;
use crate::kernel::error::Error;
use crate::problem::Problem;
use crate::problem::compile::Formulation;
use crate::problem::dominated::reduce;
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::problem::instance::Instance;
use crate::run::grounds::{Ground, Grounds};
use crate::run::ledger::Ledger;
use crate::run::parallel::lock;
use crate::run::schedule::{Engine, Entrant, Refusals, Scheduler};
use crate::run::shard::Shard;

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
        let task = Task { instance, ledger, options, listing };
        Entrant {
            name: listing.name,
            start: Box::new(move |effort| (listing.start)(task, effort)),
            weight: Box::new(move || (listing.weight)(&task)),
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
    /// The problems that stand in for the ledger's in turn; `None` for that one itself.
    stand_ins: Vec<Option<Problem>>,
    state: Mutex<TeamState>,
}

#[derive(Default)]
struct TeamState {
    /// The place in `stand_ins` that has its turn.
    turn: usize,
    stage: Option<Arc<Stage>>,
    saved: Option<Value>,
    /// The engines that have declined every stage, each with its first reason.
    refusals: Option<Refusals>,
    has_done_its_part: bool,
}

struct Setup {
    instance: Instance,
    ledger: Arc<Ledger>,
    options: Options,
}

self_cell::self_cell!(
    struct Stage {
        owner: Setup,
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
    /// Works on the problem without its dominated types, where the options allow that.
    pub fn new(ledger: Arc<Ledger>, team: Vec<&'static Listing>, options: &Options) -> Solving {
        let mut solving = Solving::as_written(ledger, team, options);
        if options.may_use(Ground::DOMINATED_TYPES)
            && options.formulation == Formulation::Strong
            && let Some(reduction) = reduce(&solving.ledger.problem)
        {
            solving.stand_ins =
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
            stand_ins: vec![None],
            state: Mutex::default(),
        }
    }

    /// The stage that has its turn, which is made if need be.
    fn stage(&self, state: &mut TeamState, effort: &mut Effort) -> Attempt<Option<Arc<Stage>>> {
        if state.stage.is_none() && state.turn < self.stand_ins.len() {
            let ledger = match &self.stand_ins[state.turn] {
                Some(problem) => Arc::new(self.ledger.stand_in(problem.clone())?),
                None => self.ledger.clone(),
            };
            effort.charge(WORK_PER_CELL * ledger.problem.board.positions())?;
            let saved =
                state.saved.as_ref().filter(|saved| ledger.restore(&saved["stage"], self.titles()));
            let instance = self.options.instance(ledger.problem.clone(), effort.control)?;
            let setup = Setup { instance, ledger, options: self.options.clone() };
            let stage = Stage::try_new(setup, |Setup { instance, ledger, options }| {
                scheduler(&self.team, instance, ledger, options)
            })?;
            if let Some(saved) = saved {
                stage.with(|scheduler| scheduler.restore(&saved["engines"]));
            }
            state.stage = Some(Arc::new(stage));
            state.saved = None;
        }
        Ok(state.stage.clone())
    }

    fn titles(&self) -> impl Iterator<Item = &'static str> {
        self.team.iter().map(|listing| listing.title)
    }

    fn end_stage(&self, state: &mut TeamState) {
        let Some(stage) = state.stage.take() else { return };
        let entries = self.ledger.entries().clone();
        let prover =
            self.team.iter().find(|one| entries.is_closed && entries.bound_by == Some(one.title));
        stage.with(|scheduler| {
            let lines = scheduler.report(prover.map(|prover| (prover.name, "proved the bound")));
            for line in lines {
                self.ledger.control.remark(|| line);
            }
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

    /// What the engine that has split its work by this `plan` rests on.
    pub fn grounds_of_plan(&self, plan: &str) -> Grounds {
        let name = plan.split(' ').next();
        let listing = self.team.iter().find(|listing| Some(listing.name) == name);
        let (Some(listing), Some(stage)) = (listing, &lock(&self.state).stage) else {
            return Grounds::default();
        };
        let mut grounds = listing.grounds(&stage.borrow_owner().instance, &self.options);
        if self.stand_ins.iter().any(Option::is_some) {
            grounds.add(Ground::DOMINATED_TYPES);
        }
        grounds
    }

    /// Reports on the engines. Gives their refusals, and whether a shard's part is done.
    pub fn end(self) -> (Refusals, bool) {
        let state = &mut *lock(&self.state);
        self.end_stage(state);
        (state.refusals.take().unwrap_or_default(), state.has_done_its_part)
    }

    /// Goes on to the problem that has the ledger's optimum, as only the work on that can be split.
    /// Tells whether that is another one.
    pub fn skip_relaxation(&self) -> bool {
        let state = &mut *lock(&self.state);
        let is_relaxed = state.turn + 1 < self.stand_ins.len();
        if is_relaxed {
            self.end_stage(state);
            state.turn = self.stand_ins.len() - 1;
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
        let has_ended = self.ledger.is_closed() || state.turn == self.stand_ins.len();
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
        let own = stage.borrow_owner().ledger.save();
        let ledger = self.ledger.save();
        Some(json!({"ledger": ledger, "turn": state.turn, "stage": own, "engines": engines}))
    }

    fn restore(&self, saved: &Value) {
        let state = &mut *lock(&self.state);
        let turn = saved["turn"].as_u64().unwrap_or(0) as usize;
        if turn >= self.stand_ins.len() || !self.ledger.restore(&saved["ledger"], self.titles()) {
            return;
        }
        match &state.stage {
            None => {
                state.turn = turn;
                state.saved = Some(saved.clone());
            }
            Some(stage)
                if turn == state.turn
                    && stage.borrow_owner().ledger.restore(&saved["stage"], self.titles()) =>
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
