//! The parts into which a job is split.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::kernel::error::{Error, Result};

const MAX_SHARDS: usize = 10_000;

/// One of the parts into which a job is split. It displays and parses as `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: usize,
    pub(crate) of: usize,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// Part `index` of `of`, counted from 1.
    pub fn new(index: usize, of: usize) -> Result<Shard> {
        if (1..=of).contains(&index) && of <= MAX_SHARDS {
            Ok(Shard { index, of })
        } else {
            Err(no_shard())
        }
    }

    /// A digest of how some work was split. Shards that have the same one fit together.
    pub(crate) fn plan(parts: &impl serde::Serialize) -> String {
        format!("{:x}", Sha256::digest(serde_json::json!(parts).to_string()))
    }

    /// This shard's hand of `items`, which are in order of size and are dealt out back and forth.
    pub(crate) fn deal<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let is_mine = |turn: usize| turn.min(2 * self.of - 1 - turn) == self.index - 1;
        let dealt = items.into_iter().zip((0..2 * self.of).cycle());
        dealt.filter(|&(_, turn)| is_mine(turn)).map(|(item, _)| item).collect()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        match text.split_once('/').map(|(index, of)| (index.trim().parse(), of.trim().parse())) {
            Some((Ok(index), Ok(of))) => Shard::new(index, of),
            _ => Err(no_shard()),
        }
    }
}

fn no_shard() -> Error {
    let remedy = format!("write I/N, such as 3/16, with I from 1 to N and N at most {MAX_SHARDS}");
    Error::input("there is no such shard", remedy)
}
