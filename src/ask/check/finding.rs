//! A violation as results store it.

use serde::{Deserialize, Serialize};

use crate::kernel::check::Rejected;
use crate::kernel::model::Model;

/// A violation as JSON has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// A [`Violation::kind`](crate::Violation::kind), or `claim` for a value that is not as stated.
    pub kind: String,
    /// In words.
    pub message: String,
}

impl Finding {
    pub(crate) fn all(model: &Model, rejected: &Rejected) -> impl Iterator<Item = Finding> {
        rejected
            .violations
            .iter()
            .map(|one| Finding { kind: one.kind().into(), message: one.message(model) })
    }
}
