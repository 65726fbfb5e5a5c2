//! How the engines of a solve work on one problem together.
//!
//! An engine's file has its [`Listing`], which makes an [`Engine`](crate::run::schedule::Engine) from a
//! [`Task`] or declines. The engines post what they find to a [`Ledger`](crate::run::ledger::Ledger).

pub mod choice;
mod listing;
mod solving;
mod subproblems;
mod task;
mod tree;

pub use listing::{Family, Gives, Listing, Scale};
pub use solving::{Solving, scheduler};
pub use subproblems::{Division, subproblems};
pub use task::Task;
pub use tree::tree;
