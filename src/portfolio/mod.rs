//! What an engine is, and how many of them work on one model together.
//!
//! An engine's file has its [`Listing`], which makes an [`Engine`] from a [`Task`] or declines.
//! The [scheduler] gives the engines slices of work, and they post what they find to a [`Ledger`].

pub(crate) mod ledger;
mod scheduler;
mod task;
#[cfg(test)]
mod tests;

pub use ledger::{Ledger, verify};
pub use scheduler::{Refusals, schedule};
pub use task::Task;

use crate::effort::{Attempt, Effort, Halt};
use crate::search::count::Counting;

/// A method that finds boards, proves bounds, or both.
pub trait Engine: Send {
    /// Works for one slice. `Ok` says that the engine has finished, and has nothing more to give.
    /// After [`Halt::OutOfWork`] it is given another slice.
    fn work(&mut self, effort: &mut Effort) -> Attempt<()>;
}

impl<F: FnMut(&mut Effort) -> Attempt<()> + Send> Engine for F {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        self(effort)
    }
}

pub type Started<'a> = Attempt<Box<dyn Engine + 'a>>;

/// Makes an engine. The first call has no work to spend, so that an engine that does not suit
/// declines at once, and any other says what its tables will cost.
pub type Start = for<'a> fn(Task<'a>, &mut Effort) -> Started<'a>;

/// An engine that starts from nothing in each slice. Its slices double, so at most half is lost.
pub fn restarting<'a>(mut run: impl FnMut(&mut Effort) -> Attempt<()> + Send + 'a) -> Started<'a> {
    Ok(Box::new(move |effort: &mut Effort| match run(effort) {
        Err(Halt::OutOfWork { needs }) => {
            Err(Halt::OutOfWork { needs: needs.max(effort.limit.saturating_mul(2)) })
        }
        ending => ending,
    }))
}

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
    /// Whether it works on the ILP, so that a cross-check had better take another formulation.
    pub reads_ilp: bool,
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
        reads_ilp: false,
    };
}
