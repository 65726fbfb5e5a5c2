use clap::Args;

use super::sweep::render;
use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::output::OutputArgs;
use crate::cli::shards::{Merged, merge};
use crate::error::Result;
use crate::render::count::{as_json, as_text};
use crate::render::json;

/// Join the results of `count` or `sweep` run with --shard
#[derive(Args)]
#[command(after_help = "\
Formats: those of the command that was split

Examples:
  bezzel merge part-*.json
  bezzel merge shards/*.json -o table.csv")]
pub struct Merge {
    /// The file of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<String>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl Merge {
    pub fn run(&self) -> Result<Ending> {
        let (job, merged) = merge(&self.files)?;
        let text = match merged {
            Merged::Sweep(results) => {
                render(self.output.choose(&Format::TABLES)?, &job, &results, true)
            }
            Merged::Count { subject, params, count } => {
                match self.output.choose(&[Format::Text, Format::Json])? {
                    Format::Json => json::line(&job.stamped(as_json(&params, &count))),
                    _ => as_text(&subject, &params, &count),
                }
            }
        };
        // The file gets no label, since a shard does not say all that the whole was asked.
        self.output.write(text).map(|()| Ending::Answered)
    }
}
