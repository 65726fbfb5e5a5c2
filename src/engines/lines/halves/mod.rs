//! Counts by meeting in the middle, where a board has one piece on each row and one on each column.
//! Rows and columns are any two partitions of the slots into equally many cliques.
//!
//! The first half of the rows takes some set of columns, and the second takes the others. The sets are
//! counted one by one, and of those that are images of each other only the first.

mod grid;
mod half;
mod join;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::engines::team::Listing;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::run::parallel::lock;
use crate::run::pool::{Pool, Ticket};
use crate::run::schedule::{Engine, Started};
use crate::search::count::{Counting, Request};
use grid::Grid;
use join::Join;

pub const LISTING: Listing = Listing {
    name: "halves",
    title: "halves",
    suits: "one piece on each of 12 to 22 rows and as many columns, with any fixed conflicts",
    counting: Some(Counting::AtOnce { start, splits: true }),
    count_weight: |_| 16.0,
    ..Listing::PLAIN
};

/// The sets are taken in steps of this odd number, so that those done are a fair sample of all.
const STRIDE: u32 = 0x9e37_79b1;
/// The checker gets a board of each of the first so many sets, and then of one in so many.
const SAMPLE_INTERVAL: usize = 16;

fn start<'a>(request: Request<'a>, effort: &mut Effort) -> Started<'a> {
    let grid = Grid::new(&request, effort)?;
    let all = 1_u32 << grid.columns;
    effort.afford(u64::from(all) * (2 + grid.maps.len() as u64))?;
    let sets = (0..all).map(|step| step.wrapping_mul(STRIDE) % all);
    let sets = request.shard.deal(sets.filter_map(|set| Some((set, grid.weight(set)?))));
    let progress = Progress {
        pool: Pool::new(Vec::from_iter(std::iter::once(0..sets.len()))),
        boards: BigUint::ZERO,
    };
    Ok(Arc::new(Halves { request, grid, sets, progress: Mutex::new(progress) }))
}

struct Halves<'a> {
    request: Request<'a>,
    grid: Grid,
    /// Sets of columns, each with how many it stands for.
    sets: Vec<(u32, usize)>,
    progress: Mutex<Progress>,
}

struct Progress {
    /// The places of the sets that are still to be counted.
    pool: Pool<Range<usize>>,
    boards: BigUint,
}

impl Halves<'_> {
    /// The place of one set to count; `None` if all are counted.
    fn take(&self) -> Attempt<Option<(Ticket, usize)>> {
        let pool = &mut lock(&self.progress).pool;
        while let Some((ticket, mut places)) = pool.take()? {
            let Some(first) = places.next() else {
                pool.finish(ticket, []);
                continue;
            };
            pool.update(ticket, Vec::from_iter(std::iter::once(first..first + 1)));
            pool.add(places);
            return Ok(Some((ticket, first)));
        }
        Ok(None)
    }

    /// The boards that the set at `place` stands for.
    fn count(&self, place: usize, join: &mut Join, effort: &mut Effort) -> Result<BigUint> {
        let (set, weight) = self.sets[place];
        let (boards, sample) = join.count(&self.grid, set, effort)?;
        let is_sampled = place < SAMPLE_INTERVAL || place.is_multiple_of(SAMPLE_INTERVAL);
        if let Some(board) = sample
            && is_sampled
        {
            (self.request.check)(&board)?;
        }
        Ok(BigUint::from(boards) * weight)
    }
}

impl Engine for Halves<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        let mut join = Join::default();
        while let Some((ticket, place)) = self.take()? {
            let counted = self.count(place, &mut join, effort);
            let mut progress = lock(&self.progress);
            match counted {
                Ok(boards) => progress.boards += boards,
                Err(error) => {
                    progress.pool.give_back(ticket);
                    return Err(error.into());
                }
            }
            progress.pool.finish(ticket, []);
            self.request.post.at_least(progress.boards.clone());
            effort.spend(0)?;
        }
        self.request.post.finish(lock(&self.progress).boards.clone());
        Ok(())
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let left: usize = lock(&self.progress).pool.jobs().map(Range::len).sum();
        (self.sets.len() - left) as f64 / self.sets.len().max(1) as f64
    }

    fn save(&self) -> Option<Value> {
        let progress = lock(&self.progress);
        Some(json!((Vec::from_iter(progress.pool.jobs()), progress.boards.to_string())))
    }

    fn restore(&self, saved: &Value) {
        if let Ok((left, boards)) = <(Vec<Range<usize>>, String)>::deserialize(saved)
            && let Ok(boards) = boards.parse::<BigUint>()
        {
            self.request.post.at_least(boards.clone());
            *lock(&self.progress) = Progress { pool: Pool::new(left), boards };
        }
    }
}
