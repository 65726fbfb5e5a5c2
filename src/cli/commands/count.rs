use crate::ask::count::question::CountBoards;
use crate::ask::question::{Answer, Context, Question};
use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::{CrossCheckArgs, Settings};
use crate::cli::shards::ShardArgs;
use crate::render::format::Format;
use crate::{Control, Result, Selection};
use clap::Args;
use std::num::NonZeroU64;

/// Count the optimal placements, or all valid ones
#[derive(Args)]
#[command(after_help = "\
Formats: text, json

Examples:
  bezzel count queens --classes
  bezzel count kings -D n=6 --all
  bezzel count puzzle.yaml --limit 2
  bezzel count queens -D n=18 --shard 3/16 -o part-3.json")]
pub struct Count {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    cross_check: CrossCheckArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct SelectionArgs {
    /// Take all valid placements, whatever the objective; a puzzle has no need of this
    #[arg(long)]
    all: bool,
    /// Up to the model's symmetries
    #[arg(long)]
    classes: bool,
    /// Stop at this many placements, or classes
    #[arg(long, value_name = "N", value_parser = limit)]
    limit: Option<NonZeroU64>,
}

impl SelectionArgs {
    pub fn get(&self) -> Selection {
        Selection { all: self.all, classes: self.classes, limit: self.limit }
    }

    pub fn question(&self) -> String {
        let limit = self.limit.map(|limit| format!(" {limit}")).unwrap_or_default();
        format!("count {} {}{limit}", self.all, self.classes)
    }
}

fn limit(text: &str) -> std::result::Result<NonZeroU64, String> {
    text.parse().map_err(|_| "write a whole number from 1, such as 10".into())
}

impl Count {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let bound = self.model.bound()?;
        let selection = self.selection.get();
        let job = Job::new(bound.model()?, self.shard.question(&self.selection.question()));
        let (options, meter) = self.settings.start(interrupt);
        let options = self.cross_check.apply(options);
        let part = self.shard.part(Some(selection));
        if let Some(part) = &part {
            let shard_job = part.job(&Context::of(&bound, &options))?;
            if self.shard.is_done(&shard_job, &options, &self.output, &self.settings) {
                return Ok(Ending::Answered);
            }
        }
        let view = self.shard.choose(&self.output, &[Format::Text, Format::Json])?.into();
        if self.shard.dry_run {
            return Ok(Ending::Answered);
        }

        self.journal.keeping(&self.output, part.is_some(), options, |options| {
            let context = Context::of(&bound, options);
            if let Some(part) = part {
                let result = part.ask(&context)?;
                drop(meter);
                let ending = Ending::answered_if(result.standing().is_complete());
                return self.output.answer(&job, ending, result.render(&view)?);
            }
            let count = CountBoards { selection }.ask(&context)?;
            drop(meter);
            let ending = Ending::answered_if(count.is_complete());
            self.output.answer(&job, ending, count.render(&view)?)?.after(&count.cross_check)
        })
    }
}
