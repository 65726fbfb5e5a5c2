//! A depth-first search as an engine: on many threads, with checkpoints, and in shards.
//!
//! All that is left to search is a pool of cubes. Each thread takes one for a walker of its own. A
//! thread that finds none asks for more, and the others then shed the top of their stacks.

use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Task;
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::problem::instance::NOTHING;
use crate::run::parallel::lock;
use crate::run::pool::{Pool, Ticket};
use crate::run::schedule::{Engine, Started};
use crate::run::shard::Shard;
use crate::search::cube::{Cube, Walker};

/// A walker tells the pool how it stands after so much work.
const BETWEEN_REPORTS: u64 = 5 * MILLISECOND;
/// Cubes differ in size, and so many of them even that out.
const CUBES_PER_SHARD: usize = 128;
const MAX_CUBES: usize = 1 << 15;

/// The search of `root` by walkers that `make` gives. When it ends, the gap is closed.
pub fn tree<'a, W: Walker + 'a>(
    task: Task<'a>,
    root: Cube,
    make: impl Fn(&mut Effort) -> Attempt<W> + Send + Sync + 'a,
    effort: &mut Effort,
) -> Started<'a> {
    let idle = vec![Worker { walker: make(effort)?, ticket: None }];
    let state = TreeState { pool: Pool::new(vec![root]), idle, is_wanting: false, is_part: false };
    Ok(Arc::new(Tree { task, make: Box::new(make), state: Mutex::new(state) }))
}

type Maker<'a, W> = Box<dyn Fn(&mut Effort) -> Attempt<W> + Send + Sync + 'a>;

struct Tree<'a, W> {
    task: Task<'a>,
    make: Maker<'a, W>,
    state: Mutex<TreeState<W>>,
}

struct TreeState<W> {
    pool: Pool<Cube>,
    /// The workers that no thread has.
    idle: Vec<Worker<W>>,
    /// Whether a thread has found no cube to take.
    is_wanting: bool,
    /// Whether these are only a shard's cubes, which prove nothing by themselves.
    is_part: bool,
}

struct Worker<W> {
    walker: W,
    /// It has one while it is in the middle of a cube.
    ticket: Option<Ticket>,
}

impl<W> TreeState<W> {
    /// Goes on with just these `cubes`. No thread may be at work.
    fn restart(&mut self, cubes: Vec<Cube>) {
        self.pool = Pool::new(cubes);
        for worker in &mut self.idle {
            worker.ticket = None;
        }
    }
}

impl<W: Walker> Tree<'_, W> {
    /// A worker, and if possible one that is in the middle of a cube.
    fn worker(&self, effort: &mut Effort) -> Attempt<Worker<W>> {
        let mut state = lock(&self.state);
        let cubes_held = |&place: &usize| {
            state.idle[place].ticket.map_or(0, |ticket| state.pool.held_by(ticket).len())
        };
        if let Some(busiest) = (0..state.idle.len()).max_by_key(cubes_held) {
            return Ok(state.idle.swap_remove(busiest));
        }
        if state.pool.open_count() == 0 {
            state.is_wanting = true;
            return Err(Halt::Busy);
        }
        drop(state);
        // Its tables are paid for whatever the slice is, since the first walker has shown them to fit.
        let limit = std::mem::replace(&mut effort.limit, u64::MAX);
        let walker = (self.make)(effort);
        effort.limit = limit;
        Ok(Worker { walker: walker?, ticket: None })
    }

    /// Works until the slice is spent, or no cube is left.
    fn walk(&self, worker: &mut Worker<W>, effort: &mut Effort) -> Attempt<()> {
        while let Some(ticket) = self.occupy(worker, effort)? {
            // After any other ending the walker may have lost a node, so its older cubes stay in the pool.
            let has_more =
                match effort.within(BETWEEN_REPORTS, |effort| worker.walker.explore(effort)) {
                    Ok(()) => false,
                    Err(Halt::OutOfWork { .. }) => true,
                    Err(halt) => return Err(halt),
                };
            let state = &mut *lock(&self.state);
            if has_more {
                if state.is_wanting
                    && state.pool.open_count() == 0
                    && let Some(cube) = worker.walker.shed()
                {
                    state.pool.add(cube);
                    state.is_wanting = false;
                }
                state.pool.update(ticket, worker.walker.rest());
            } else {
                state.pool.finish(ticket, []);
                worker.ticket = None;
            }
            if !state.is_part {
                let bound = state.pool.jobs().map(|cube| cube.bound).fold(NOTHING, i64::max);
                self.task.tighten(bound.max(self.task.to_beat()))?;
            }
            if state.pool.jobs().next().is_none() {
                break;
            }
            effort.spend(0)?;
        }
        Ok(())
    }

    /// Gives `worker` a cube, unless it has one. `None` if no cube is left.
    fn occupy(&self, worker: &mut Worker<W>, effort: &mut Effort) -> Attempt<Option<Ticket>> {
        if worker.ticket.is_none() {
            let mut state = lock(&self.state);
            state.is_wanting |= state.pool.open_count() == 0;
            let Some((ticket, cube)) = state.pool.take()? else { return Ok(None) };
            drop(state);
            worker.ticket = Some(ticket);
            worker.walker.enter(&cube, effort)?;
        }
        Ok(worker.ticket)
    }
}

impl<W: Walker> Engine for Tree<'_, W> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        let mut worker = self.worker(effort)?;
        let ending = self.walk(&mut worker, effort);
        let state = &mut *lock(&self.state);
        if ending.is_ok() && !state.is_part {
            self.task.close()?;
        }
        if let Err(Halt::Failed(_) | Halt::Declined(_)) = ending
            && let Some(ticket) = worker.ticket.take()
        {
            state.pool.give_back(ticket);
        }
        state.idle.push(worker);
        ending
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let pool = &lock(&self.state).pool;
        let is_split = pool.jobs().nth(1).is_some();
        // A search whose progress is too small to show is still known to be slow.
        let least = if is_split { f64::EPSILON } else { 0.0 };
        (1.0 - pool.jobs().map(|cube| cube.share).sum::<f64>()).max(least)
    }

    fn save(&self) -> Option<Value> {
        Some(json!(Vec::from_iter(lock(&self.state).pool.jobs())))
    }

    fn restore(&self, saved: &Value) {
        if let Ok(cubes) = Vec::deserialize(saved) {
            lock(&self.state).restart(cubes);
        }
    }

    fn deal(&self, shard: Shard, effort: &mut Effort) -> Attempt<String> {
        let state = &mut *lock(&self.state);
        let mut cubes = Vec::from_iter(state.pool.jobs().cloned());
        // The walker is about to forget its cube, so that must be open again even if this is stopped.
        state.restart(cubes.clone());
        let wanted = MAX_CUBES.min(CUBES_PER_SHARD * shard.of);
        split_largest(&mut cubes, wanted, &mut state.idle[0].walker, effort)?;
        cubes.sort_by(|one, other| other.share.total_cmp(&one.share));
        let plan = Shard::plan(&cubes);

        let mut own = shard.deal(cubes);
        let total: f64 = own.iter().map(|cube| cube.share).sum();
        for cube in &mut own {
            cube.share /= total.max(f64::MIN_POSITIVE);
        }
        state.restart(own);
        state.is_part = true;
        Ok(plan)
    }
}

/// Splits the largest of `cubes` again and again, until there are as many as `wanted`.
fn split_largest(
    cubes: &mut Vec<Cube>,
    wanted: usize,
    walker: &mut impl Walker,
    effort: &mut Effort,
) -> Attempt<()> {
    // Where most cubes turn out empty, the number wanted may never be reached.
    for _ in 0..4 * wanted {
        let largest = (0..cubes.len()).max_by(|&a, &b| cubes[a].share.total_cmp(&cubes[b].share));
        let Some(largest) = largest.filter(|_| cubes.len() < wanted) else { break };
        walker.enter(&cubes.swap_remove(largest), effort)?;
        match effort.within(1, |effort| walker.explore(effort)) {
            Ok(()) => {}
            Err(Halt::OutOfWork { .. }) => {
                cubes.extend(walker.shed());
                cubes.extend(walker.rest());
            }
            Err(halt) => return Err(halt),
        }
    }
    Ok(())
}
