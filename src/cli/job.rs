//! What a run was asked, and the marks by which its result shows that.

use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::model::Model;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A digest of `parts`, the same on every machine.
pub fn digest(parts: &[&str]) -> String {
    format!("{:x}", Sha256::digest(json!(parts).to_string()))
}

/// One question about one model, or about one list of them.
#[derive(Clone)]
pub struct Job {
    /// `None` for the merge of shards that name no model.
    pub fingerprint: Option<String>,
    /// The command, with the flags that change its answer.
    pub question: String,
}

/// A result in JSON, with what made it.
#[derive(Serialize)]
pub struct Stamped<'a, T> {
    #[serde(flatten)]
    result: T,
    version: &'static str,
    fingerprint: Option<&'a str>,
}

impl Job {
    pub fn new(model: &Model, question: impl Into<String>) -> Job {
        Job { fingerprint: Some(model.fingerprint()), question: question.into() }
    }

    /// For the models with these fingerprints, in this order.
    pub fn of_many(fingerprints: &[String], question: impl Into<String>) -> Job {
        let parts: Vec<&str> = fingerprints.iter().map(String::as_str).collect();
        Job { fingerprint: Some(digest(&parts)), question: question.into() }
    }

    pub fn digest(&self) -> String {
        digest(&[self.fingerprint.as_deref().unwrap_or_default(), &self.question])
    }

    pub fn stamped<T>(&self, result: T) -> Stamped<'_, T> {
        Stamped { result, version: VERSION, fingerprint: self.fingerprint.as_deref() }
    }

    /// Like [`Job::stamped`], for a result that is still to be worked on.
    pub fn stamp(&self, result: Value) -> Value {
        json!(self.stamped(result))
    }
}
