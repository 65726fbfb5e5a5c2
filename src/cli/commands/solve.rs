use crate::ask::question::{Answer, Context, Question};
use crate::ask::solve::question;
use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::proof::ProofArgs;
use crate::cli::settings::{CrossCheckArgs, Settings};
use crate::cli::shards::ShardArgs;
use crate::render::format::Format;
use crate::{Control, Result};
use clap::Args;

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
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let output = &self.output.output;
        let job = Job::new(model, self.shard.question("solve"));
        let writer = self.output.open_with(&[Format::Yaml], model, job)?;
        let (options, meter) = self.settings.start(interrupt);
        let options = self.cross_check.apply(options);
        let part = self.shard.part(None);
        let shard_job =
            part.as_ref().map(|part| part.job(&Context::of(&bound, &options))).transpose()?;
        if part.is_some() {
            self.shard.choose(output, &[])?;
        }
        let certifier = self.proof.open(output)?;
        let is_done =
            |job| certifier.is_none() && self.shard.is_done(job, &options, output, &self.settings);
        if self.shard.dry_run || shard_job.as_ref().is_some_and(is_done) {
            return Ok(Ending::Answered);
        }

        self.journal.keeping(output, part.is_some(), options, |options| {
            let context = Context::of(&bound, options).certified_by(certifier.as_ref());
            if let Some(part) = part {
                let result = part.ask(&context)?;
                drop(meter);
                let ending = Ending::answered_if(result.standing().is_complete());
                return output.answer(&writer.job, ending, result.render(&Format::Json.into())?);
            }
            let solution = question::Solve {}.ask(&context)?;
            drop(meter);
            let ending = Ending::answered_if(solution.is_complete());
            writer.write_solution(ending, &solution)?.after(&solution.cross_check)
        })
    }
}
