//! The loss at the border of a large board whose rules ask for pieces.
//!
//! Each demand gets one price, so low that no piece earns more than it costs. The prices add up to a bound, which the
//! inside of the board may meet, but its border cannot. So the demands in a frame round the board are kept in place of
//! their prices, and a sweep goes round that frame.

// Only a certificate looks into a ring.
#![cfg_attr(not(feature = "system"), allow(dead_code, unused_imports))]

mod demands;
mod frame;
mod ring;

use crate::engines::team::{Gives, Listing, Scale, Task};
use crate::kernel::model::{Board, Topology};
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::instance::NOTHING;
use crate::run::schedule::{Started, resuming};
pub use demands::{Demand, Demands, Slots};
use frame::Frame;
pub use ring::{Life, Ring, Stage, State};

pub const LISTING: Listing = Listing {
    name: "border",
    title: "border loss",
    suits: "short moves that must cover a large rectangle",
    gives: Gives::Bounds,
    start,
    weight: |task| if is_gap_narrow(task) { 4.0 } else { 0.1 },
    smallest: Scale::Part,
    ..Listing::PLAIN
};

/// On a smaller board, the frontier program is quick.
const LEAST_SIDE: i32 = if cfg!(test) { 3 } else { 14 };
const MAX_STATES: usize = 1 << 20;
/// The first lap gives no bound. Later ones may give a better one, which is worth a try if that would close the gap.
pub const LAPS: std::ops::RangeInclusive<usize> = 2..=8;

/// A wide gap is not due to the border alone.
fn is_gap_narrow(task: &Task) -> bool {
    task.ledger.bound().saturating_sub(task.to_beat()) <= task.to_beat().saturating_abs() / 12
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let board = &task.instance.problem().board;
    let is_large = board.rows.min(board.columns) >= LEAST_SIDE;
    require(is_large && Rounds::suits(board), "the board is no large rectangle")?;
    let demands = Demands::of(task.instance.relations_with_logic()?, effort)?;
    let mut rounds = Rounds::new(demands, board, MAX_STATES);
    resuming(move |effort| {
        while let Some(bound) = rounds.next_bound(task.to_beat(), effort)? {
            task.tighten(bound)?;
        }
        Ok(())
    })
}

/// Some laps round each frame, from the thinnest on.
pub struct Rounds<'a> {
    pub demands: Demands,
    frame: Frame<'a>,
    /// The most states that one stage may have.
    room: usize,
    /// That of the frame, and the bound from its last lap.
    ring: Option<Ring>,
    last_bound: i64,
}

impl<'a> Rounds<'a> {
    pub fn suits(board: &Board) -> bool {
        board.layers == 1 && board.topology == Topology::Plane
    }

    pub fn new(demands: Demands, board: &'a Board, room: usize) -> Rounds<'a> {
        Rounds { demands, frame: Frame { board, depth: 0 }, room, ring: None, last_bound: NOTHING }
    }

    /// The bound from one more lap, or `None` after the widest frame. The bound `wanted` would end the search.
    pub fn next_bound(&mut self, wanted: i64, effort: &mut Effort) -> Attempt<Option<i64>> {
        let is_near = self.last_bound <= wanted + 1;
        let laps = if is_near { *LAPS.end() } else { *LAPS.start() };
        if self.ring.as_ref().is_some_and(|ring| ring.laps() >= laps) {
            self.ring = None;
            self.last_bound = NOTHING;
            self.frame.depth += 1;
        }
        let Frame { board, depth } = self.frame;
        if depth >= board.rows.min(board.columns) / 2 {
            return Ok(None);
        }
        let ring = match &mut self.ring {
            Some(ring) => ring,
            none => none.insert(Ring::new(&self.demands, &self.frame, effort)?),
        };
        loop {
            if let Some(bound) = ring.finish_lap(self.room, effort)? {
                self.last_bound = bound;
                return Ok(Some(bound));
            }
        }
    }

    /// The one that has given the last bound.
    pub fn ring(&self) -> &Ring {
        self.ring.as_ref().expect("there has been a bound")
    }
}
