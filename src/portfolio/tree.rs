//! A depth-first search as an engine: on many threads, with checkpoints, and in shards.
//!
//! All that is left to search is a pool of cubes. Each thread takes one for a walker of its own. A
//! thread that finds none asks for more, and the others then shed the top of their stacks.

use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Task;
use crate::effort::{Attempt, Effort, Halt, MILLISECOND};
use crate::instance::NOTHING;
use crate::parallel::lock;
use crate::schedule::{Engine, Started};
use crate::search::cube::{Cube, Walker};
use crate::shard::Shard;

/// A walker tells the pool how it stands after so much work.
const STRETCH: u64 = 5 * MILLISECOND;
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
    let (idle, held) = (vec![(0, make(effort)?)], vec![Vec::new()]);
    let pool = Pool { open: vec![root], idle, held, is_wanting: false, is_part: false };
    Ok(Arc::new(Tree { task, make: Box::new(make), pool: Mutex::new(pool) }))
}

type Maker<'a, W> = Box<dyn Fn(&mut Effort) -> Attempt<W> + Send + Sync + 'a>;

struct Tree<'a, W> {
    task: Task<'a>,
    make: Maker<'a, W>,
    pool: Mutex<Pool<W>>,
}

struct Pool<W> {
    /// The last is taken first.
    open: Vec<Cube>,
    /// The walkers that no thread has, each with its place in `held`.
    idle: Vec<(usize, W)>,
    /// What was left to each walker when it last told.
    held: Vec<Vec<Cube>>,
    is_wanting: bool,
    /// Whether these are only a shard's cubes, which prove nothing by themselves.
    is_part: bool,
}

impl<W> Pool<W> {
    fn cubes(&self) -> impl Iterator<Item = &Cube> {
        self.open.iter().chain(self.held.iter().flatten())
    }

    /// Makes every cube open again. No thread may be at work.
    fn gather(&mut self) {
        self.open.extend(self.held.iter_mut().flat_map(std::mem::take));
    }
}

impl<W: Walker> Tree<'_, W> {
    /// A walker, and if possible one that is in the middle of a cube.
    fn walker(&self, effort: &mut Effort) -> Attempt<(usize, W)> {
        let mut pool = lock(&self.pool);
        let busiest = (0..pool.idle.len()).max_by_key(|&at| pool.held[pool.idle[at].0].len());
        if let Some(at) = busiest {
            return Ok(pool.idle.swap_remove(at));
        } else if pool.open.is_empty() {
            pool.is_wanting = true;
            return Err(Halt::Busy);
        }
        drop(pool);
        // Its tables are paid for whatever the slice is, since the first walker has shown them to fit.
        let whole = std::mem::replace(&mut effort.limit, u64::MAX);
        let walker = (self.make)(effort);
        effort.limit = whole;
        let (walker, mut pool) = (walker?, lock(&self.pool));
        pool.held.push(Vec::new());
        Ok((pool.held.len() - 1, walker))
    }

    /// Works for one stretch, and tells whether any cube is left.
    fn walk(&self, (id, walker): &mut (usize, W), effort: &mut Effort) -> Attempt<bool> {
        let mut pool = lock(&self.pool);
        let fresh = if pool.held[*id].is_empty() { Some(pool.open.pop()) } else { None };
        if let Some(None) = fresh {
            pool.is_wanting = true;
            return if pool.cubes().next().is_some() { Err(Halt::Busy) } else { Ok(false) };
        }
        let fresh = fresh.flatten();
        pool.held[*id].extend(fresh.clone());
        drop(pool);

        // After any other ending the walker may have lost a node, so its older cubes stay.
        fresh.iter().try_for_each(|cube| walker.enter(cube, effort))?;
        let has_more = match effort.within(STRETCH, |effort| walker.explore(effort)) {
            Err(Halt::OutOfWork { .. }) => true,
            ending => ending.map(|()| false)?,
        };
        let pool = &mut *lock(&self.pool);
        if has_more && pool.is_wanting && pool.open.is_empty() {
            pool.open.extend(walker.shed());
            pool.is_wanting = pool.open.is_empty();
        }
        pool.held[*id] = if has_more { walker.rest() } else { Vec::new() };
        if !pool.is_part {
            let bound = pool.cubes().map(|cube| cube.bound).fold(NOTHING, i64::max);
            self.task.tighten(bound.max(self.task.to_beat()))?;
        }
        Ok(pool.cubes().next().is_some())
    }
}

impl<W: Walker> Engine for Tree<'_, W> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        let mut walker = self.walker(effort)?;
        let mut walk_on = || {
            while self.walk(&mut walker, effort)? {
                effort.spend(0)?;
            }
            Ok(())
        };
        let ending = walk_on();
        let pool = &mut *lock(&self.pool);
        match ending {
            Ok(()) if !pool.is_part => self.task.close()?,
            Err(Halt::Failed(_) | Halt::Declined(_)) => pool.open.append(&mut pool.held[walker.0]),
            _ => {}
        }
        pool.idle.push(walker);
        ending
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let pool = lock(&self.pool);
        let is_whole = pool.cubes().nth(1).is_none();
        // A search whose progress is too small to show is still known to be slow.
        let least = if is_whole { 0.0 } else { f64::EPSILON };
        (1.0 - pool.cubes().map(|cube| cube.share).sum::<f64>()).max(least)
    }

    fn save(&self) -> Option<Value> {
        Some(json!(lock(&self.pool).cubes().collect::<Vec<_>>()))
    }

    fn restore(&self, saved: &Value) {
        if let Ok(cubes) = Vec::deserialize(saved) {
            let mut pool = lock(&self.pool);
            pool.gather();
            pool.open = cubes;
        }
    }

    fn deal(&self, shard: Shard, effort: &mut Effort) -> Attempt<String> {
        let pool = &mut *lock(&self.pool);
        pool.gather();
        let (cubes, (_, walker)) = (&mut pool.open, &mut pool.idle[0]);
        let wanted = MAX_CUBES.min(CUBES_PER_SHARD * shard.of);
        // Where most cubes turn out empty, the number wanted may never be reached.
        for _ in 0..4 * wanted {
            let largest =
                (0..cubes.len()).max_by(|&a, &b| cubes[a].share.total_cmp(&cubes[b].share));
            let Some(largest) = largest.filter(|_| cubes.len() < wanted) else { break };
            walker.enter(&cubes.swap_remove(largest), effort)?;
            match effort.within(1, |effort| walker.explore(effort)) {
                Err(Halt::OutOfWork { .. }) => {
                    cubes.extend(walker.shed().into_iter().chain(walker.rest()))
                }
                ending => ending?,
            }
        }
        cubes.sort_by(|one, other| other.share.total_cmp(&one.share));
        let plan = Shard::plan(cubes);
        *cubes = shard.deal(std::mem::take(cubes));
        let total: f64 = cubes.iter().map(|cube| cube.share).sum();
        cubes.iter_mut().for_each(|cube| cube.share /= total.max(f64::MIN_POSITIVE));
        pool.is_part = true;
        Ok(plan)
    }
}
