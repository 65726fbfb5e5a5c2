use crate::ask::question::{Answer, Context, Question};
use crate::ask::shards::question;
use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::job::Job;
use crate::read::Input;
use crate::render::format::Format;
use crate::{Merged, Options, Result};
use clap::Args;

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
        let shards = self.files.iter().map(|name| Input::path(name)).collect();
        let merged = question::Merge { shards }.ask(&Context::new(&Options::default()))?;
        let output = &self.output.output;
        let format = match &merged {
            Merged::Solve(solution) => {
                let job = Job::new(solution.model(), "solve");
                let writer = self.output.open_with(&[Format::Yaml], solution.model(), job)?;
                return writer.write_solution(Ending::Answered, solution);
            }
            Merged::Count(_) => output.choose(&[Format::Text, Format::Json])?,
            Merged::Counts(_) | Merged::Solves(_) => output.choose(&Format::SWEEPS)?,
        };
        // The file gets no label, since a shard does not say all that the whole was asked.
        output.write(merged.render(&format.into())?)?;
        Ok(Ending::Answered)
    }
}
