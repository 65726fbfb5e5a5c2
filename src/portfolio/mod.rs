//! How the engines of a solve work on one model together.
//!
//! An engine's file has its [`Listing`], which makes an [`Engine`](crate::schedule::Engine) from a
//! [`Task`] or declines. The engines post what they find to a [`Ledger`].

pub(crate) mod ledger;
mod solving;
mod subproblems;
mod task;
mod tree;

pub use ledger::{Ledger, verify};
pub use solving::{Solving, scheduler};
pub use subproblems::{Division, subproblems};
pub use task::Task;
pub use tree::tree;

use crate::effort::{Effort, Halt};
use crate::instance::Instance;
use crate::schedule::Started;
use crate::search::count::Counting;

/// Makes an engine, as [`Entrant::start`](crate::schedule::Entrant::start) says.
pub type Start = for<'a> fn(Task<'a>, &mut Effort) -> Started<'a>;

/// What an engine adds to a solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Nothing,
    Boards,
    Bounds,
    BoardsAndBounds,
}

/// An engine's line in the list.
#[derive(Debug)]
pub struct Listing {
    pub name: &'static str,
    /// What a result's `proved_by` calls it.
    pub title: &'static str,
    pub suits: &'static str,
    pub gives: Gives,
    pub start: Start,
    /// How much time it gets beside an engine whose share is 1.
    pub share: fn(&Task) -> f64,
    pub counting: Option<Counting>,
    /// The same as `share`, for a count.
    pub count_share: fn(&Instance) -> f64,
    /// Whether it works on the ILP, so that a cross-check had better take another formulation.
    pub reads_ilp: bool,
    /// The search that it shares with other engines, if any. One is no second opinion on another.
    pub shared_search: Option<SharedSearch>,
}

/// An algorithm on which the bounds of several engines rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedSearch {
    Backtracking,
    BranchAndBound,
    Frontier,
}

impl Listing {
    /// The fields that an engine's own listing leaves out.
    pub const PLAIN: Listing = Listing {
        name: "",
        title: "",
        suits: "",
        gives: Gives::Nothing,
        start: |_, _| Err(Halt::declined("it only counts and lists")),
        share: |_| 1.0,
        counting: None,
        count_share: |_| 1.0,
        reads_ilp: false,
        shared_search: None,
    };

    /// Whether a fault of this engine's search would be one of the other's too.
    pub fn is_akin_to(&self, other: &Listing) -> bool {
        self.name == other.name
            || self.shared_search.is_some() && self.shared_search == other.shared_search
    }
}
