use crate::{Control, Result, ShardJob, solve};
use clap::Args;

use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::format::{Format, json_line};
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::proof::ProofArgs;
use crate::cli::settings::{CrossCheckArgs, Settings};
use crate::cli::shards::ShardArgs;

/// Find the best placement, checked, with its proven bound
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, svg, png, pdf, tikz, fen; yaml for a pattern file

Examples:
  bezzel solve mixed
  bezzel solve queens -D n=12 --format json
  bezzel solve my-model.yaml --time-limit 60 -o best.svg
  bezzel solve mixed -D n=12 --proof mixed-12
  bezzel solve my-shifted-model.yaml -o my-pattern.yaml
  bezzel solve peaceable-queens -D n=14 --shard 3/16 -o part-3.json")]
pub struct Solve {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    cross_check: CrossCheckArgs,
    #[command(flatten)]
    proof: ProofArgs,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl Solve {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let file = self.model.file()?;
        let params = self.model.params()?;
        let output = &self.output.output;
        let model = file.model(&params)?;
        let job = Job::new(&model, self.shard.question("solve"));
        let writer = self.output.open_with(&[Format::Yaml], &model, job)?;
        let part =
            self.shard.shard.map(|shard| ShardJob::solve(&file, &params, shard)).transpose()?;
        for _ in part.iter() {
            self.shard.choose(output, &[]).map(drop)?;
        }
        let (options, meter) = self.settings.start(interrupt);
        let options = self.cross_check.apply(options);
        let certifier = self.proof.open(output)?;
        let is_done = |part| {
            certifier.is_none() && self.shard.is_done(part, &options, output, &self.settings)
        };
        if self.shard.dry_run || part.as_ref().is_some_and(is_done) {
            return Ok(Ending::Answered);
        }

        self.journal.keeping(output, part.is_some(), options, |options| {
            if let Some(part) = part {
                let result = match &certifier {
                    Some(certifier) => certifier.shard(&part, options)?,
                    None => part.run(options)?,
                };
                drop(meter);
                let ending = Ending::answered_if(result.standing().is_complete());
                return output.answer(&writer.job, ending, json_line(&result));
            }
            let solution = match &certifier {
                Some(certifier) => certifier.solve(&file, &params, options)?,
                None => solve(&model, options)?,
            };
            drop(meter);
            let ending = Ending::answered_if(solution.is_complete());
            writer.write_solution(ending, &solution)?.after(&solution.cross_check)
        })
    }
}
