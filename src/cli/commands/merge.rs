use bezzel::{Error, Merged, Result, ShardResult, merge};
use clap::Args;

use crate::format::Format;
use crate::output::OutputArgs;
use crate::{Ending, input};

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
        let shards = self.files.iter().map(|name| input::read(name, ShardResult::read));
        let text = match merge(&shards.collect::<Result<Vec<_>>>()?)? {
            Merged::Count(count) => {
                self.output.choose(&[Format::Text, Format::Json])?.result(&*count)
            }
            Merged::Counts(entries) => self.output.choose(&Format::TABLES)?.entries(&entries),
            Merged::Solves(entries) => self.output.choose(&Format::TABLES)?.entries(&entries),
            _ => return Err(Error::Fault("the merge is of an unknown kind".into())),
        };
        // The file gets no label, since a shard does not say all that the whole was asked.
        self.output.write(text).map(|()| Ending::Answered)
    }
}
