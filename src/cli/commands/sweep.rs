use clap::Args;
use serde_json::{Value, json};

use crate::cli::Ending;
use crate::cli::entries::{Entries, Entry, JournalArgs};
use crate::cli::input::ModelArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::Result;
use crate::model::Model;
use crate::render::{json, sweep};
use crate::study::Options;
use crate::study::solve::solve;

/// Tabulate the optimum over ranges of params
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, markdown, latex. The time limit is for each entry.

Examples:
  bezzel sweep queen-domination -D n=1..9
  bezzel sweep mixed -D m=1..8 -D n=1..8 -o table.csv")]
pub struct Sweep {
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Sweep {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let format = self.output.choose(&Format::TABLES)?;
        let entries = Entries {
            source: self.model.source()?,
            params: self.model.entries()?,
            question: "solve".into(),
            settings: &self.settings,
            journal: &self.journal,
            output: &self.output,
        };
        entries.run(interrupt, solve_entry, |results| Ok(render(format, &results).into_bytes()))
    }
}

fn solve_entry(model: &Model, options: &Options) -> Result<Entry> {
    let solution = solve(model, options)?;
    Ok(Entry { result: json::solution(model, &solution), finished: solution.status.is_proven() })
}

fn render(format: Format, results: &[Value]) -> String {
    match format {
        Format::Json => json::line(&json!({"results": results})),
        Format::Csv => sweep::full_table(results).csv(),
        _ => format.table(&sweep::short_table(results)),
    }
}
