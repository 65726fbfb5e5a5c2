//! The team that solves the smaller models of `parts`, `cases` and `window`.

use super::ENGINES;
use crate::options::{EngineChoice, Options};
use crate::portfolio::{Listing, Task};

/// Every engine that the user has not left out, less those that are `unwanted` here.
pub fn team(task: Task, unwanted: &[&'static str]) -> (Vec<&'static Listing>, Options) {
    let mut options = Options { journal: None, ..task.options.with_every_engine() };
    options.without.extend(unwanted.iter().map(|name| EngineChoice::Named(name)));
    (ENGINES.iter().filter(|listing| options.uses(listing.name)).collect(), options)
}
