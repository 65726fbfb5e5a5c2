//! What an engine is, and how many of them share the threads. Solves and counts both run so.

mod account;
mod forms;
mod race;
mod run;
mod scheduler;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::Value;

pub use forms::{restarting, resuming, staged};
pub use race::{Finish, Runner, Work, once_started, race};
pub use run::run;
pub use scheduler::{Entrant, Refusals, Scheduler};

use crate::problem::effort::{Attempt, Effort, Halt};
use crate::run::shard::Shard;

/// A method at work on one question.
pub trait Engine: Send + Sync {
    /// Works for one slice. `Ok` says that the engine has finished, and has nothing more to give.
    /// After [`Halt::OutOfWork`] it is given another slice.
    fn work(&self, effort: &mut Effort) -> Attempt<()>;

    /// Whether several threads may be in [`Engine::work`] at once.
    fn is_parallel(&self) -> bool {
        false
    }

    /// About what fraction of its work is done; 0 if it cannot tell.
    fn done(&self) -> f64 {
        0.0
    }

    /// Where it stands, for a later run.
    fn save(&self) -> Option<Value> {
        None
    }

    /// Goes on from what the same engine has saved on the same question.
    fn restore(&self, _saved: &Value) {}

    /// Keeps only the work that falls to `shard`, and gives a digest of how it was split.
    fn deal(&self, _shard: Shard, _effort: &mut Effort) -> Attempt<String> {
        Err(Halt::declined("its work does not split"))
    }
}

pub type Started<'a> = Attempt<Arc<dyn Engine + 'a>>;
