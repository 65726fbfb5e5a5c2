use clap::Args;
use serde_json::{Value, json};

use super::count::SelectionArgs;
use crate::cli::Ending;
use crate::cli::entries::{Entries, Entry};
use crate::cli::input::ModelArgs;
use crate::cli::journal::JournalArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::settings::Settings;
use crate::cli::shards::{self, Header, Job, ShardArgs};
use crate::control::Control;
use crate::error::Result;
use crate::model::Model;
use crate::render::count::as_json;
use crate::render::{json, sweep};
use crate::spec::ModelFile;
use crate::study::Options;
use crate::study::count::{Shard, count, share};
use crate::study::solve::solve;

/// Tabulate the optimum, or counts, over ranges of params
#[derive(Args)]
#[command(
    mut_arg("all", |flag| flag.requires("count")),
    mut_arg("classes", |flag| flag.requires("count")),
    after_help = "\
Formats: text, json, csv, markdown, latex. The time limit is for each entry.

Examples:
  bezzel sweep queen-domination -D n=1..9
  bezzel sweep mixed -D m=1..8 -D n=1..8 -o table.csv
  bezzel sweep hex-rooks -D n=3..9 --count --classes"
)]
pub struct Sweep {
    #[command(flatten)]
    model: ModelArgs,
    /// Count the placements of each entry
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Sweep {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let format = self.shard.choose(&self.output, &Format::TABLES)?;
        let entries = Entries {
            source: self.model.source()?,
            params: self.model.entries()?,
            question: if self.count { self.selection.question() } else { "solve".into() },
            settings: &self.settings,
            journal: &self.journal,
            output: &self.output,
        };
        match self.shard.shard {
            Some(shard) => self.run_shard(entries, shard, interrupt),
            None => entries.run(
                interrupt,
                |model, options| self.answer(model, options, format),
                |results| Ok(render(format, &results).into_bytes()),
            ),
        }
    }

    fn answer(&self, model: &Model, options: &Options, format: Format) -> Result<Entry> {
        let (result, finished) = if !self.count {
            let solution = solve(model, options)?;
            let mut result = json::solution(model, &solution);
            // A table has no boards, but a journal may be resumed in another format.
            if format == Format::Json || self.journal.path(&self.output).is_some() {
                result["placement"] = json::placement(model, solution.board.as_ref());
            }
            (result, solution.status.is_proven())
        } else if let Some(shard) = self.shard.shard {
            let share = share(model, self.selection.get(), shard, options)?;
            (shards::share_as_json(model, &share), share.count.complete)
        } else {
            let count = count(model, self.selection.get(), options)?;
            (as_json(&json::params(model), &count), count.complete)
        };
        Ok(Entry { result, finished })
    }

    /// A shard has its part of every count, or else some of the solves.
    fn run_shard(&self, mut entries: Entries, shard: Shard, interrupt: &Control) -> Result<Ending> {
        let file = ModelFile::from_source(entries.source.clone())?;
        let (mut params, mut sizes) = (Vec::new(), Vec::new());
        for entry in &entries.params {
            let model = file.model(entry)?;
            params.push(json::params(&model));
            sizes.push(model.board.positions());
        }
        let mut places: Vec<usize> = (0..params.len()).collect();
        if !self.count {
            places.sort_by_key(|&place| std::cmp::Reverse(sizes[place]));
            places = shard.deal(places);
            places.sort_unstable();
        }
        entries.params = places.iter().map(|&place| entries.params[place].clone()).collect();

        let job = Job::Sweep { counts: self.count, entries: params.len(), places };
        let header = Header::new(shard, job, &entries.source, &entries.question, &params);
        if header.is_finished(&self.output, &self.settings) {
            return Ok(Ending::Answered);
        }
        entries.question += &format!(" --shard {}/{}", shard.index, shard.of);
        let expected = entries.params.len();
        let file = |results: Vec<Value>| {
            let is_settled = |result: &Value| {
                result["complete"] == true
                    || matches!(result["status"].as_str(), Some("optimal" | "infeasible"))
            };
            let complete = results.iter().filter(|result| is_settled(result)).count() == expected;
            Ok(header.file(json!({"complete": complete, "results": results})).into_bytes())
        };
        entries.run(interrupt, |model, options| self.answer(model, options, Format::Json), file)
    }
}

pub fn render(format: Format, results: &[Value]) -> String {
    match format {
        Format::Json => json::line(&json!({"results": results})),
        Format::Csv => sweep::full_table(results).csv(),
        _ => format.table(&sweep::short_table(results)),
    }
}
