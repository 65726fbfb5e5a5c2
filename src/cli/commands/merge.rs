use crate::{Merged, Result, ShardResult, merge};
use clap::Args;

use crate::cli::board_output::BoardOutput;
use crate::cli::format::Format;
use crate::cli::job::Job;
use crate::cli::{Ending, input};

/// Join the results of `solve`, `count` or `sweep` run with --shard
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
    pub output: BoardOutput,
}

impl Merge {
    pub fn run(&self) -> Result<Ending> {
        let shards = self.files.iter().map(|name| input::read(name, ShardResult::read));
        let output = &self.output.output;
        let text = match merge(&shards.collect::<Result<Vec<_>>>()?)? {
            Merged::Solve(solution) => {
                let job = Job::new(solution.model(), "solve");
                let writer = self.output.open_with(&[Format::Yaml], solution.model(), job)?;
                return writer.write_solution(Ending::Answered, &solution);
            }
            Merged::Count(count) => output.choose(&[Format::Text, Format::Json])?.result(&*count),
            Merged::Counts(entries) => output.choose(&Format::SWEEPS)?.entries(&entries)?,
            Merged::Solves(entries) => output.choose(&Format::SWEEPS)?.entries(&entries)?,
        };
        // The file gets no label, since a shard does not say all that the whole was asked.
        output.write(text)?;
        Ok(Ending::Answered)
    }
}
