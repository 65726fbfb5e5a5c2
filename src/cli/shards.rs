//! `--shard`.

use crate::{Error, Options, Result, Shard, ShardJob, ShardResult};
use clap::Args;

use super::note;
use super::output::{OutputArgs, is_stream};
use super::settings::Settings;
use crate::ask::count::Selection;
use crate::ask::shards::question::DoShard;
use crate::read::Input;
use crate::render::format::Format;

#[derive(Args)]
pub struct ShardArgs {
    /// Do part I of N, from 1, and write it as JSON for `bezzel merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Only read the model and the flags, and say what is wrong with them
    #[arg(long)]
    pub dry_run: bool,
}

impl ShardArgs {
    /// The format, of those that the command `offers`. A shard is always JSON.
    pub fn choose(&self, output: &OutputArgs, offers: &[Format]) -> Result<Format> {
        output.choose(if self.shard.is_some() { &[Format::Json] } else { offers })
    }

    /// The question for the shard of a solve, or with `count` of a count, if a shard is asked for.
    pub fn part(&self, count: Option<Selection>) -> Option<DoShard> {
        self.shard.map(|shard| DoShard { index: shard.index, of: shard.of, count })
    }

    /// The question of the `whole` job, narrowed to the shard.
    pub fn question(&self, whole: &str) -> String {
        let part = self.shard.map(|shard| format!(" --shard {shard}"));
        format!("{whole}{}", part.unwrap_or_default())
    }

    /// Whether the output file already holds all of `job`. If so, the user is told.
    pub fn is_done(
        &self,
        job: &ShardJob,
        options: &Options,
        output: &OutputArgs,
        settings: &Settings,
    ) -> bool {
        let path = output.path().filter(|path| !is_stream(path));
        let Some((path, shard)) = path.zip(self.shard) else { return false };
        let stored = Input::path(&path.to_string_lossy()).read(ShardResult::read);
        let is_done = stored.is_ok_and(|stored| job.is_done_by(&stored, options));
        if is_done && !settings.quiet && !self.dry_run {
            note(format!("{} holds shard {shard} already", path.display()));
        }
        is_done
    }
}

fn shard(text: &str) -> std::result::Result<Shard, String> {
    text.parse().map_err(|error| match error {
        Error::Input(diagnostic) => diagnostic.remedy().unwrap_or_default().into(),
        other => other.to_string(),
    })
}
