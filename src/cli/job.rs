//! What a run was asked, by which a finished result is known again.

use crate::Model;
use sha2::{Digest, Sha256};

/// One question about one model, or about one list of them.
pub struct Job {
    pub fingerprint: String,
    /// The command, with the flags that change its answer.
    pub question: String,
}

impl Job {
    pub fn new(model: &Model, question: impl Into<String>) -> Job {
        Job { fingerprint: model.fingerprint(), question: question.into() }
    }

    pub fn digest(&self) -> String {
        format!("{:x}", Sha256::digest(format!("{} {}", self.fingerprint, self.question)))
    }
}
