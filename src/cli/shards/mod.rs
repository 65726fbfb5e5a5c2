//! `--shard`, and the files that it writes.
//!
//! A shard's file is the command's JSON result with a [`Header`] under `shard`. Every later release
//! must read it, so a change to a field's meaning needs a new [`VERSION`], and the old reader stays.

mod checksum;
mod merge;
mod stored;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use merge::{Merged, merge};
pub use stored::share_as_json;

use super::format::Format;
use super::job::digest;
use super::note;
use super::output::{OutputArgs, is_stream};
use super::settings::Settings;
use crate::error::Result;
use crate::render::count::Subject;
use crate::render::json::line;
use crate::spec::Source;
use crate::study::count::Shard;

/// Version 2 added the checksum.
const VERSION: u64 = 2;
const MAX_SHARDS: usize = 10_000;

#[derive(Args)]
pub struct ShardArgs {
    /// Do part I of N, from 1, and write it as JSON for `bezzel merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Only read the model and the flags, and say what is wrong with them
    #[arg(long)]
    pub dry_run: bool,
}

impl ShardArgs {
    /// The format, of those that the command `offers`. A shard is always JSON.
    pub fn choose(&self, output: &OutputArgs, offers: &[Format]) -> Result<Format> {
        output.choose(if self.shard.is_some() { &[Format::Json] } else { offers })
    }

    /// The question of the `whole` job, narrowed to the shard.
    pub fn question(&self, whole: &str) -> String {
        let part = self.shard.map(|Shard { index, of }| format!(" --shard {index}/{of}"));
        format!("{whole}{}", part.unwrap_or_default())
    }

    /// Whether the output file already holds all of the shard with this `header`. If so, the user is told.
    pub fn is_done(&self, header: &Header, output: &OutputArgs, settings: &Settings) -> bool {
        let Some(path) = output.path().filter(|path| !is_stream(path)) else { return false };
        let Header { index, of, fingerprint, .. } = header;
        let is_done = merge::File::read(&path.to_string_lossy()).is_ok_and(|file| {
            let found = &file.header;
            (&found.index, &found.of, &found.fingerprint) == (index, of, fingerprint)
                && file.is_complete()
        });
        if is_done && !settings.quiet && !self.dry_run {
            note(format!("{} holds shard {index}/{of} already", path.display()));
        }
        is_done
    }
}

fn shard(text: &str) -> std::result::Result<Shard, String> {
    let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
    match numbers {
        Some((Ok(index), Ok(of))) if is_valid(index, of) => Ok(Shard { index, of }),
        _ => Err(format!("write I/N, such as 3/16, with I from 1 to N and N at most {MAX_SHARDS}")),
    }
}

fn is_valid(index: usize, of: usize) -> bool {
    (1..=of).contains(&index) && of <= MAX_SHARDS
}

/// Which part of what a file holds.
#[derive(Serialize, Deserialize)]
pub struct Header {
    version: u64,
    index: usize,
    of: usize,
    /// A digest of the model's text, its params and the question.
    fingerprint: String,
    job: Work,
    /// Of all the rest of the file.
    checksum: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Count(Subject),
    Sweep {
        counts: bool,
        /// How many entries the whole sweep has.
        entries: usize,
        /// The place among them of each of this shard's results, from 0.
        places: Vec<usize>,
    },
}

impl Header {
    /// `params` has those of each entry of the whole job, defaults too.
    pub fn new(
        shard: Shard,
        job: Work,
        model: &Source,
        question: &str,
        params: &[Value],
    ) -> Header {
        let command = if matches!(job, Work::Count(_)) { "count" } else { "sweep" };
        let parts = [model.text.trim_end(), command, question, &json!(params).to_string()];
        let Shard { index, of } = shard;
        Header { version: VERSION, index, of, fingerprint: digest(&parts), checksum: None, job }
    }

    /// The text of the shard's file. `result` has a field `complete`.
    pub fn file(&self, mut result: Value) -> String {
        result["shard"] = json!(self);
        result["shard"]["checksum"] = checksum::of(&result).into();
        line(&result)
    }
}
