//! What a search that counts is asked, and where it puts what it finds.

mod case;
mod sink;
mod standings;

pub use case::{Case, Enumerator, Fork};
pub use sink::Sink;
pub use standings::{Post, Standings};

use crate::kernel::error::Result;
use crate::problem::compile::Formulation;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::Slot;
use crate::problem::instance::{Instance, Map};
use crate::run::schedule::Started;
use crate::run::shard::Shard;

/// How an engine counts the boards that have a given score, or all valid ones.
#[derive(Clone, Copy, Debug)]
pub enum Counting {
    /// By a search, which can also list them, and be split into shards.
    ByCases(ByCases),
    /// In a way of its own, with a few boards checked. Unless it `splits`, it is only given whole counts.
    AtOnce { start: for<'a> fn(Request<'a>, &mut Effort) -> Started<'a>, splits: bool },
}

pub type ByCases =
    fn(&Instance, Option<i64>, Formulation, &mut Effort) -> Attempt<Box<dyn Enumerator>>;

/// What is to be counted, and where the result goes.
pub struct Request<'a> {
    pub instance: &'a Instance,
    /// The score of the boards, if not all valid ones are wanted.
    pub target: Option<i64>,
    pub case: &'a Case<'a>,
    /// Symmetries of the case that make a group, or none.
    pub maps: &'a [&'a Map],
    pub shard: Shard,
    pub check: Check<'a>,
    pub post: Post<'a>,
}

/// Judges a board that a count has met.
pub type Check<'a> = &'a (dyn Fn(&[Slot]) -> Result<()> + Sync);

impl Counting {
    pub fn lists(self) -> bool {
        matches!(self, Counting::ByCases(_))
    }
}
