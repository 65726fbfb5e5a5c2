//! Counts by meeting in the middle, where a board has one piece on each row and one on each column.
//! Rows and columns are any two partitions of the slots into equally many cliques.
//!
//! The first half of the rows takes some set of columns, and the second takes the others. The sets are
//! counted one by one, and of those that are images of each other only the first.

mod grid;
mod half;
mod join;

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::effort::{Attempt, Effort, Halt};
use crate::parallel::lock;
use crate::portfolio::Listing;
use crate::schedule::{Engine, Started};
use crate::search::count::{Counting, Request};
use grid::Grid;

pub const LISTING: Listing = Listing {
    name: "halves",
    title: "halves",
    suits: "one piece on each of 12 to 22 rows and as many columns, with any fixed conflicts",
    counting: Some(Counting::AtOnce { start, splits: true }),
    count_share: |_| 16.0,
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
    Ok(Arc::new(Halves { request, grid, sets, progress: Mutex::default() }))
}

struct Halves<'a> {
    request: Request<'a>,
    grid: Grid,
    /// Sets of columns, each with how many it stands for.
    sets: Vec<(u32, usize)>,
    progress: Mutex<Progress>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    /// The sets before this are counted, but for those that are `held` by a thread, or `left` by one.
    next: usize,
    held: Vec<usize>,
    left: Vec<usize>,
    boards: String,
}

impl Progress {
    fn boards(&self) -> BigUint {
        self.boards.parse().unwrap_or_default()
    }
}

impl Engine for Halves<'_> {
    fn work(&self, effort: &mut Effort) -> Attempt<()> {
        let (Request { check, tally, .. }, mut join) = (&self.request, join::Join::default());
        loop {
            let mut progress = lock(&self.progress);
            let place = match progress.left.pop() {
                Some(place) => place,
                None if progress.next < self.sets.len() => {
                    progress.next += 1;
                    progress.next - 1
                }
                None => {
                    return progress
                        .held
                        .is_empty()
                        .then(|| tally.finish(progress.boards()))
                        .ok_or(Halt::Busy);
                }
            };
            progress.held.push(place);
            drop(progress);

            let (set, weight) = self.sets[place];
            let is_sampled = place < SAMPLE_INTERVAL || place.is_multiple_of(SAMPLE_INTERVAL);
            let counted = join.count(&self.grid, set, effort).and_then(|(boards, sample)| {
                sample
                    .filter(|_| is_sampled)
                    .iter()
                    .try_for_each(|board| check(board))
                    .map(|()| boards)
            });
            let mut progress = lock(&self.progress);
            progress.held.retain(|&other| other != place);
            progress.left.extend(counted.is_err().then_some(place));
            let boards = progress.boards() + BigUint::from(counted?) * weight;
            progress.boards = boards.to_string();
            tally.at_least(boards);
            effort.spend(0)?;
        }
    }

    fn is_parallel(&self) -> bool {
        true
    }

    fn done(&self) -> f64 {
        let progress = lock(&self.progress);
        (progress.next - progress.held.len() - progress.left.len()) as f64
            / self.sets.len().max(1) as f64
    }

    fn save(&self) -> Option<Value> {
        Some(json!(*lock(&self.progress)))
    }

    fn restore(&self, saved: &Value) {
        if let Ok(mut progress) = Progress::deserialize(saved) {
            progress.left.append(&mut progress.held);
            self.request.tally.at_least(progress.boards());
            *lock(&self.progress) = progress;
        }
    }
}
