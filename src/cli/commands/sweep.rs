use clap::Args;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::count::SelectionArgs;
use crate::cli::entries::{Entries, Entry, Table};
use crate::cli::format::Format;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::journal::{JournalArgs, known, solution_as_json};
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::cli::shards::{self, Header, ShardArgs, Work};
use crate::cli::{Ending, note};
use crate::control::Control;
use crate::error::Result;
use crate::model::Model;
use crate::render::count::{as_json, others_note};
use crate::render::{json, sweep};
use crate::study::Options;
use crate::study::count::{Others, Shard, count, share};
use crate::study::solve::solve_from;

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
    pub model: ModelArgs,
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
    pub output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Sweep {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let question = if self.count { self.selection.question() } else { "solve".into() };
        let mut entries = Entries::new(&self.model, self.shard.question(&question))?;
        let header = self.shard.shard.map(|shard| self.split(&mut entries, shard, &question));
        let header = header.transpose()?;
        if header
            .as_ref()
            .is_some_and(|header| self.shard.is_done(header, &self.output, &self.settings))
        {
            return Ok(Ending::Answered);
        }
        let format = self.shard.choose(&self.output, &Format::TABLES)?;
        if self.shard.dry_run {
            return Ok(Ending::Answered);
        }
        let journal = self.journal.open(&self.output, header.is_some())?;
        // A table has no boards, but a journal may be resumed in another format.
        let wants_boards = format == Format::Json || journal.is_some();
        let answer = |model: &Model, earlier: Option<&Entry>, options: &Options| match self.count {
            true => self.count(model, earlier, options),
            false => solve(model, earlier, wants_boards, options),
        };
        let write = |Table { job, results, is_complete }: Table| {
            let has_others = results.iter().any(|result| result["other_valid_boards"] == true);
            if has_others && self.settings.is_watched() {
                others_note(Others::Exist)
                    .into_iter()
                    .for_each(|remark| note(format!("note: {remark}")));
            }
            let text = match &header {
                Some(header) => {
                    header.file(job.stamp(json!({"complete": is_complete, "results": results})))
                }
                None => render(format, job, &results, is_complete),
            };
            Ok(text.into_bytes())
        };
        entries.run(interrupt, &self.settings, journal, &self.output, answer, write)
    }

    fn count(&self, model: &Model, earlier: Option<&Entry>, options: &Options) -> Result<Entry> {
        let mut result = match self.shard.shard {
            Some(shard) => {
                shards::share_as_json(model, &share(model, self.selection.get(), shard, options)?)
            }
            None => as_json(&json::params(model), &count(model, self.selection.get(), options)?),
        };
        let finished = result["complete"] == true;
        let reach = |result: &Value| {
            (
                result["count"].as_str().and_then(|count| count.parse::<BigUint>().ok()),
                !result["value"].is_null(),
            )
        };
        if let Some(earlier) =
            earlier.filter(|earlier| !finished && reach(&earlier.result) > reach(&result))
        {
            result = earlier.result.clone();
        }
        Ok(Entry { result, finished, solution: Value::Null })
    }

    /// Leaves `entries` with those of `shard`: its part of every count, or else some of the solves.
    fn split(&self, entries: &mut Entries, shard: Shard, question: &str) -> Result<Header> {
        let (mut params, mut sizes) = (Vec::new(), Vec::new());
        for entry in &entries.params {
            let model = entries.file.model(entry)?;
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
        let work = Work::Sweep { counts: self.count, entries: params.len(), places };
        Ok(Header::new(shard, work, &entries.source, question, &params))
    }
}

fn solve(
    model: &Model,
    earlier: Option<&Entry>,
    wants_board: bool,
    options: &Options,
) -> Result<Entry> {
    let found = solve_from(model, known(model, earlier), options)?;
    let result =
        if wants_board { solution_as_json(model, &found) } else { json::solution(model, &found) };
    let finished = found.status.is_proven();
    Ok(Entry { solution: if finished { Value::Null } else { result.clone() }, result, finished })
}

pub fn render(format: Format, job: &Job, results: &[Value], is_complete: bool) -> String {
    match format {
        Format::Json => {
            json::line(&job.stamped(json!({"results": results, "complete": is_complete})))
        }
        Format::Csv => sweep::full_table(results).csv(),
        _ => format.table(&sweep::short_table(results)),
    }
}
