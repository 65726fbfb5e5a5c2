//! An engine that divides a model into smaller ones, and has a whole team solve each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ledger::{Numbered, numbered};
use super::{Ledger, Listing, Solving};
use crate::effort::{Attempt, Effort, Halt, require};
use crate::error::Result;
use crate::options::Options;
use crate::parallel::lock;
use crate::schedule::{Engine, Started};
use crate::shard::Shard;

/// One way to divide a model.
pub trait Division: Send + Sync {
    /// Whether each subproblem has whole boards of the model, so that shards can share them out.
    const IS_BY_CASES: bool;

    fn count(&self) -> usize;

    fn ledger(&self, index: usize) -> Result<Ledger>;

    /// Posts what follows from the best board of each subproblem, which those `provers` have settled.
    fn conclude(&self, boards: Vec<Option<Numbered>>, provers: &BTreeSet<String>) -> Result<()>;
}

pub fn subproblems<'a>(
    division: impl Division + 'a,
    team: Vec<&'static Listing>,
    options: Options,
) -> Started<'a> {
    let progress = Progress { open: (0..division.count()).rev().collect(), ..Progress::default() };
    let state = Mutex::new(State { progress, live: Vec::new(), is_part: false });
    Ok(Arc::new(Subproblems { division, team, options, state }))
}

struct Subproblems<D> {
    division: D,
    team: Vec<&'static Listing>,
    options: Options,
    state: Mutex<State>,
}

struct State {
    progress: Progress,
    live: Vec<(usize, Arc<Solving>)>,
    is_part: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    /// The last is taken first.
    open: Vec<usize>,
    /// How far an earlier run has got with some of those.
    begun: BTreeMap<usize, Value>,
    solved: BTreeMap<usize, Option<Numbered>>,
    /// The titles of the engines that have proved those.
    provers: BTreeSet<String>,
}

impl<D: Division> Subproblems<D> {
    /// A subproblem that no thread has, or else one to help with; `None` if all are solved.
    fn take(&self) -> Result<Option<(usize, Arc<Solving>)>> {
        let State { progress, live, .. } = &mut *lock(&self.state);
        if live.iter().all(|(_, solving)| Arc::strong_count(solving) > 1)
            && let Some(&index) = progress.open.last()
        {
            let ledger = Arc::new(self.division.ledger(index)?);
            let solving = Solving::new(ledger, self.team.clone(), &self.options);
            progress.begun.remove(&index).iter().for_each(|saved| solving.restore(saved));
            progress.open.pop();
            live.push((index, Arc::new(solving)));
        }
        Ok(live.iter().min_by_key(|(_, solving)| Arc::strong_count(solving)).cloned())
    }
}

impl<D: Division> Engine for Subproblems<D> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        while let Some((index, solving)) = self.take()? {
            match solving.work(effort) {
                Err(Halt::OutOfWork { needs: 0 }) => {}
                Err(halt) => return Err(halt),
                Ok(()) => {
                    let ledger = &solving.ledger;
                    require(ledger.is_closed(), "no engine settles one of the smaller models")?;
                    let best = ledger.entries().best.clone().filter(|_| !D::IS_BY_CASES);
                    let state = &mut *lock(&self.state);
                    state.live.retain(|(other, _)| *other != index);
                    let board = best.map(|best| numbered(&ledger.model, best.placement()));
                    state.progress.solved.insert(index, board);
                    state.progress.provers.extend(ledger.entries().provers());
                }
            }
            effort.spend(0)?;
        }
        let state = lock(&self.state);
        if !state.is_part {
            let Progress { solved, provers, .. } = &state.progress;
            self.division.conclude(solved.values().cloned().collect(), provers)?;
        }
        Ok(())
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let State { progress: Progress { open, solved, .. }, live, .. } = &*lock(&self.state);
        solved.len() as f64 / (solved.len() + open.len() + live.len()).max(1) as f64
    }

    fn save(&self) -> Option<Value> {
        let state = lock(&self.state);
        let mut progress = state.progress.clone();
        for (index, solving) in &state.live {
            progress.open.push(*index);
            progress.begun.extend(solving.save().map(|saved| (*index, saved)));
        }
        Some(json!(progress))
    }

    fn restore(&self, saved: &Value) {
        if let Ok(progress) = Progress::deserialize(saved) {
            let state = &mut *lock(&self.state);
            (state.progress, state.live) = (progress, Vec::new());
        }
    }

    fn deal(&self, shard: Shard, _: &mut Effort) -> Attempt<String> {
        let State { progress, live, is_part } = &mut *lock(&self.state);
        let left = progress.open.len() + live.len();
        require(D::IS_BY_CASES && left >= shard.of, "it has too few cases")?;
        progress.open.extend(live.drain(..).map(|(index, _)| index));
        let plan = Shard::plan(&progress.open);
        *progress = Progress { open: shard.deal(progress.open.clone()), ..Progress::default() };
        *is_part = true;
        Ok(plan)
    }
}
