//! One shard of a job, and the merge of all, as questions.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Merged, ShardJob, ShardResult, merge};
use crate::ask::count::Selection;
use crate::ask::question::{Answer, Context, NoFacts, Question, amended};
use crate::kernel::error::Result;
use crate::read::Input;
use crate::render::format::Format;
use crate::render::format::json_line;
use crate::run::shard::Shard;

/// Part `index` of `of` of a solve, or with `count` of a count; of one model, or of each size of a sweep.
#[derive(Deserialize)]
pub struct DoShard {
    pub index: usize,
    pub of: usize,
    pub count: Option<Selection>,
}

impl DoShard {
    pub fn job(&self, context: &Context) -> Result<ShardJob> {
        let shard = Shard::new(self.index, self.of)?;
        if let Some(sweep) = context.sweep {
            return match self.count {
                Some(selection) => ShardJob::counts(sweep, selection, shard),
                None => ShardJob::solves(sweep, shard),
            };
        }
        let bound = context.bound()?;
        match self.count {
            Some(selection) => ShardJob::count(&bound.file, &bound.params(), selection, shard),
            None => ShardJob::solve(&bound.file, &bound.params(), shard),
        }
    }
}

impl Question for DoShard {
    type Answer = ShardResult;

    fn ask(&self, context: &Context) -> Result<ShardResult> {
        let job = self.job(context)?;
        #[cfg(feature = "system")]
        if let Some(certifier) = context.certifier {
            return certifier.shard(&job, context.options);
        }
        job.run(context.options)
    }
}

impl Answer for ShardResult {
    type Facts = NoFacts;

    fn facts(&self) -> NoFacts {
        NoFacts {}
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(if format == Format::Json { Some(json_line(self)) } else { None })
    }
}

/// The answer of the whole job, from all its `shards`.
#[derive(Deserialize)]
pub struct Merge {
    pub shards: Vec<Input>,
}

impl Question for Merge {
    type Answer = Merged;

    fn ask(&self, _: &Context) -> Result<Merged> {
        let shards = self.shards.iter().map(|shard| shard.read(ShardResult::read));
        merge(&shards.collect::<Result<Vec<_>>>()?)
    }
}

/// It has the facts and the forms of the answer that it holds, and says which `kind` that is.
impl Answer for Merged {
    type Facts = Value;

    fn facts(&self) -> Value {
        let (kind, facts) = match self {
            Merged::Solve(solution) => ("solution", amended(solution.fields(), solution.facts())),
            Merged::Count(count) => ("count", amended(count.fields(), count.facts())),
            Merged::Solves(entries) => ("table", json!(entries.facts())),
            Merged::Counts(entries) => ("table", json!(entries.facts())),
        };
        amended(facts, json!({"kind": kind}))
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        match self {
            Merged::Solve(solution) => solution.text(format),
            Merged::Count(count) => count.text(format),
            Merged::Solves(entries) => entries.text(format),
            Merged::Counts(entries) => entries.text(format),
        }
    }
}
