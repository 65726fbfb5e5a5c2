use clap::Args;

use crate::cli::Ending;
use crate::cli::input::ModelArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::settings::Settings;
use crate::cli::shards::{self, Header, Job, ShardArgs};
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
    model: ModelArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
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
        let format = self.shard.choose(&self.output, &[Format::Text, Format::Json])?;

        let Some(shard) = self.shard.shard else {
            let (options, meter) = self.settings.start(interrupt);
            let count = count(&model, selection, &options)?;
            drop(meter);
            self.output.write(match format {
                Format::Json => json::line(&as_json(&params, &count)),
                _ => as_text(&subject, &params, &count),
            })?;
            return Ok(Ending::answered_if(count.complete));
        };

        let question = self.selection.question();
        let header = Header::new(shard, Job::Count(subject), &source, &question, &[params]);
        if header.is_finished(&self.output, &self.settings) {
            return Ok(Ending::Answered);
        }
        let (options, meter) = self.settings.start(interrupt);
        let share = share(&model, selection, shard, &options)?;
        drop(meter);
        self.output.write(header.file(shards::share_as_json(&model, &share)))?;
        Ok(Ending::answered_if(share.count.complete))
    }
}
