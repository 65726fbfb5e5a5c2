use clap::Args;

use crate::cli::Ending;
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::cli::shards::{self, Header, ShardArgs, Work};
use crate::control::Control;
use crate::error::Result;
use crate::render::count::{Subject, as_json, as_text};
use crate::render::json;
use crate::spec::ModelFile;
use crate::study::count::{Selection, count, share};

/// Count the optimal placements, or all valid ones
#[derive(Args)]
#[command(after_help = "\
Formats: text, json

Examples:
  bezzel count queens --classes
  bezzel count kings -D n=6 --all
  bezzel count queens -D n=18 --shard 3/16 -o part-3.json")]
pub struct Count {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct SelectionArgs {
    /// Take all valid placements, whatever the objective
    #[arg(long)]
    all: bool,
    /// Up to the model's symmetries
    #[arg(long)]
    classes: bool,
}

impl SelectionArgs {
    pub fn get(&self) -> Selection {
        Selection { all: self.all, classes: self.classes }
    }

    /// The count that these flags ask for, as a command.
    pub fn question(&self) -> String {
        let flag = |is_set: bool, flag| if is_set { flag } else { "" };
        format!("count{}{}", flag(self.all, " --all"), flag(self.classes, " --classes"))
    }
}

impl Count {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let (source, selection) = (self.model.source()?, self.selection.get());
        let model = ModelFile::from_source(source.clone())?.model(&self.model.params()?)?;
        let (subject, params) = (Subject::new(&model, selection), json::params(&model));
        let job = Job::new(&model, self.shard.question(&self.selection.question()));
        let header = self.shard.shard.map(|shard| {
            let (work, params) = (Work::Count(subject.clone()), std::slice::from_ref(&params));
            Header::new(shard, work, &source, &self.selection.question(), params)
        });
        if header
            .as_ref()
            .is_some_and(|header| self.shard.is_done(header, &self.output, &self.settings))
        {
            return Ok(Ending::Answered);
        }
        let format = self.shard.choose(&self.output, &[Format::Text, Format::Json])?;
        if self.shard.dry_run {
            return Ok(Ending::Answered);
        }

        let (options, meter) = self.settings.start(interrupt);
        let (text, is_complete) = match self.shard.shard.zip(header) {
            Some((shard, header)) => {
                let share = share(&model, selection, shard, &options)?;
                (
                    header.file(job.stamp(shards::share_as_json(&model, &share))),
                    share.count.complete,
                )
            }
            None => {
                let count = count(&model, selection, &options)?;
                let text = match format {
                    Format::Json => json::line(&job.stamped(as_json(&params, &count))),
                    _ => as_text(&subject, &params, &count),
                };
                (text, count.complete)
            }
        };
        drop(meter);
        self.output.answer(&job, Ending::answered_if(is_complete), text)
    }
}
