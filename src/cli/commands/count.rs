use std::num::NonZeroU64;

use crate::{Control, Result, Selection, ShardJob, count};
use clap::Args;

use crate::cli::Ending;
use crate::cli::format::{Format, json_line};
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::JournalArgs;
use crate::cli::output::OutputArgs;
use crate::cli::settings::{CrossCheckArgs, Settings};
use crate::cli::shards::ShardArgs;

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
        let mut selection = Selection::default();
        selection.all = self.all;
        selection.classes = self.classes;
        selection.limit = self.limit;
        selection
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
        let file = self.model.file()?;
        let params = self.model.params()?;
        let selection = self.selection.get();
        let model = file.model(&params)?;
        let job = Job::new(&model, self.shard.question(&self.selection.question()));
        let part = self
            .shard
            .shard
            .map(|shard| ShardJob::count(&file, &params, selection, shard))
            .transpose()?;
        let (options, meter) = self.settings.start(interrupt);
        let options = self.cross_check.apply(options);
        if part
            .as_ref()
            .is_some_and(|part| self.shard.is_done(part, &options, &self.output, &self.settings))
        {
            return Ok(Ending::Answered);
        }
        let format = self.shard.choose(&self.output, &[Format::Text, Format::Json])?;
        if self.shard.dry_run {
            return Ok(Ending::Answered);
        }

        self.journal.keeping(&self.output, part.is_some(), options, |options| {
            let (text, is_complete, cross_check) = match part {
                Some(part) => {
                    let result = part.run(options)?;
                    (json_line(&result), result.standing().is_complete(), None)
                }
                None => {
                    let count = count(&model, selection, options)?;
                    (format.result(&count), count.is_complete(), count.cross_check)
                }
            };
            drop(meter);
            self.output.answer(&job, Ending::answered_if(is_complete), text)?.after(&cross_check)
        })
    }
}
