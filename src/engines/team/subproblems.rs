//! An engine that divides a problem into smaller ones, and has a whole team solve each.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::choice::inner_team;
use super::{Listing, Scale, Solving};
use crate::engines::options::Options;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::run::grounds::Grounds;
use crate::run::ledger::{Ledger, Numbered, numbered};
use crate::run::parallel::lock;
use crate::run::pool::{Pool, Ticket};
use crate::run::schedule::{Engine, Started};
use crate::run::shard::Shard;

/// One way to divide a problem.
pub trait Division: Send + Sync {
    /// Cases have whole boards of the problem, so that shards can share them out.
    const SCALE: Scale;

    fn count(&self) -> usize;

    fn ledger(&self, index: usize) -> Ledger;

    /// Posts what follows from the best board of each subproblem, which is proved on those `grounds`.
    fn conclude(&self, boards: Vec<Option<Numbered>>, grounds: &Grounds) -> Result<()>;
}

pub fn subproblems<'a, D: Division + 'a>(division: D, options: &Options) -> Started<'a> {
    let (team, options) = inner_team(options, D::SCALE);
    let state = SubproblemState::new((0..division.count()).rev().collect(), Findings::default());
    Ok(Arc::new(Subproblems { division, team, options, state: Mutex::new(state) }))
}

struct Subproblems<D> {
    division: D,
    team: Vec<&'static Listing>,
    options: Options,
    state: Mutex<SubproblemState>,
}

struct SubproblemState {
    /// The numbers of those that are not solved.
    pool: Pool<usize>,
    /// Those of them that have been taken out.
    live: Vec<Live>,
    findings: Findings,
    /// Whether these are only a shard's, which prove nothing by themselves.
    is_part: bool,
}

#[derive(Clone)]
struct Live {
    index: usize,
    ticket: Ticket,
    solving: Arc<Solving>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Findings {
    /// How far an earlier run has got with some that are not solved.
    begun: BTreeMap<usize, Value>,
    solved: BTreeMap<usize, Option<Numbered>>,
    /// What the proofs of those rest on.
    grounds: Grounds,
}

impl SubproblemState {
    fn new(left: Vec<usize>, findings: Findings) -> SubproblemState {
        SubproblemState { pool: Pool::new(left), live: Vec::new(), findings, is_part: false }
    }
}

impl Live {
    /// Each thread that works on it has a copy.
    fn threads(&self) -> usize {
        Arc::strong_count(&self.solving) - 1
    }
}

impl<D: Division> Subproblems<D> {
    /// A subproblem that no thread has, or else one to help with; `None` if all are solved.
    fn take(&self) -> Option<Live> {
        let SubproblemState { pool, live, findings, .. } = &mut *lock(&self.state);
        if live.iter().all(|one| one.threads() > 0)
            && let Ok(Some((ticket, index))) = pool.take()
        {
            let ledger = Arc::new(self.division.ledger(index));
            let solving = Solving::new(ledger, self.team.clone(), &self.options);
            if let Some(saved) = findings.begun.remove(&index) {
                solving.restore(&saved);
            }
            live.push(Live { index, ticket, solving: Arc::new(solving) });
        }
        live.iter().min_by_key(|one| one.threads()).cloned()
    }

    fn finish(&self, Live { index, ticket, solving }: Live) -> Attempt<()> {
        let ledger = &solving.ledger;
        require(ledger.is_closed(), "no engine settles one of the smaller models")?;
        let entries = ledger.entries().clone();
        // A case has passed its boards on already.
        let best = if D::SCALE != Scale::Case { entries.best } else { None };
        let board = best.map(|best| numbered(&ledger.problem.board, best.placement()));

        let state = &mut *lock(&self.state);
        state.pool.finish(ticket, []);
        state.live.retain(|other| other.index != index);
        state.findings.solved.insert(index, board);
        state.findings.grounds.add_all(&entries.grounds);
        Ok(())
    }
}

impl<D: Division> Engine for Subproblems<D> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        while let Some(live) = self.take() {
            match live.solving.work(effort) {
                Ok(()) => self.finish(live)?,
                Err(Halt::OutOfWork { needs: 0 }) => {}
                Err(halt) => return Err(halt),
            }
            effort.spend(0)?;
        }
        let state = lock(&self.state);
        if !state.is_part {
            let Findings { solved, grounds, .. } = &state.findings;
            self.division.conclude(solved.values().cloned().collect(), grounds)?;
        }
        Ok(())
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let state = lock(&self.state);
        let solved = state.findings.solved.len();
        solved as f64 / (solved + state.pool.jobs().count()).max(1) as f64
    }

    fn save(&self) -> Option<Value> {
        let state = lock(&self.state);
        let mut findings = state.findings.clone();
        for Live { index, solving, .. } in &state.live {
            findings.begun.extend(solving.save().map(|saved| (*index, saved)));
        }
        Some(json!((Vec::from_iter(state.pool.jobs()), findings)))
    }

    fn restore(&self, saved: &Value) {
        if let Ok((left, findings)) = Deserialize::deserialize(saved) {
            let state = &mut *lock(&self.state);
            *state =
                SubproblemState { is_part: state.is_part, ..SubproblemState::new(left, findings) };
        }
    }

    fn deal(&self, shard: Shard, _: &mut Effort) -> Attempt<String> {
        let state = &mut *lock(&self.state);
        let left = Vec::from_iter(state.pool.jobs().copied());
        require(D::SCALE == Scale::Case && left.len() >= shard.of, "it has too few cases")?;
        let plan = Shard::plan(&left);
        *state = SubproblemState {
            is_part: true,
            ..SubproblemState::new(shard.deal(left), Findings::default())
        };
        Ok(plan)
    }
}
