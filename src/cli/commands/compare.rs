use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::pattern::PatternChoice;
use crate::cli::Ending;
use crate::cli::entries::{Entries, Entry, Table};
use crate::cli::format::Format;
use crate::cli::input::{Define, ModelArgs};
use crate::cli::journal::{JournalArgs, known, solution_as_json};
use crate::cli::output::OutputArgs;
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::render::compare::{self as render, MAX_PANELS, Plot};
use crate::render::picture::{png, svg, tikz};
use crate::render::{json, text};
use crate::study::Options;
use crate::study::compare::compare;

const PLOTS: [Format; 3] = [Format::Svg, Format::Png, Format::Tikz];

/// Set the best construction beside the LP bound, the best board and the proven bound
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, markdown, latex; as a plot: svg, png, tikz
The time limit is for each entry.

Examples:
  bezzel compare mixed -D n=2..8
  bezzel compare knight-domination -D n=4..12 --time-limit 10 -o bounds.svg
  bezzel compare my-model.yaml --pattern my-pattern.yaml -D n=1..20 -o table.tex")]
pub struct Compare {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub choice: PatternChoice,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Compare {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let format = self.output.choose(&[&Format::TABLES[..], &PLOTS].concat())?;
        let (pattern, pattern_text) = self.choice.read(&self.model)?.unzip();
        let pattern = pattern.map(Arc::new);
        let chosen = pattern.as_ref().map(|p| &p.name).zip(pattern_text.as_ref().map(|s| &*s.text));
        let question = json!(["compare", format!("{:?}", self.settings.formulation), chosen]);
        let entries = Entries::new(&self.model, question.to_string())?;
        let first = entries.file.model(&entries.params[0])?;

        // The longest range runs along the axis, and the others make panels.
        let mut ranges: Vec<&Define> = self.model.defines.iter().collect();
        ranges.sort_by_key(|define| define.values.len());
        let across = ranges.pop().map(|define| define.name.as_str());
        ranges.retain(|define| define.values.len() > 1);
        let panels: usize = ranges.iter().map(|define| define.values.len()).product();
        if PLOTS.contains(&format) && panels > MAX_PANELS {
            let cause = format!("a plot of {panels} panels passes the limit of {MAX_PANELS}");
            return Err(Error::input(cause, "shorten all ranges but one, or write a table"));
        }
        let plot = Plot {
            title: first.title().unwrap_or("Constructions against bounds"),
            objective: &text::goal(&first),
            across: across.or(first.params().next().map(|(name, _)| name)),
            apart: &ranges.iter().map(|define| define.name.as_str()).collect::<Vec<_>>(),
        };

        let answer = |model: &Model, earlier: Option<&Entry>, options: &Options| {
            let comparison = compare(model, pattern.clone(), known(model, earlier), options)?;
            let (mut result, finished) =
                (render::entry(model, &comparison), comparison.is_finished);
            if let Some(earlier) = earlier.filter(|_| !finished) {
                render::keep_what_is_lacking(&mut result, &earlier.result);
            }
            let solution = (!finished).then(|| solution_as_json(model, &comparison.solution));
            Ok(Entry { result, finished, solution: solution.into() })
        };
        let journal = self.journal.open(&self.output, false)?;
        let write = |table: Table| write(format, &plot, table);
        entries.run(interrupt, &self.settings, journal, &self.output, answer, write)
    }
}

fn write(
    format: Format,
    plot: &Plot,
    Table { job, results, is_complete }: Table,
) -> Result<Vec<u8>> {
    let results = &results[..];
    let text = match format {
        Format::Json => {
            json::line(&job.stamped(json!({"results": results, "complete": is_complete})))
        }
        Format::Csv => render::full_table(results).csv(),
        Format::Svg => svg::element(&plot.scene(results), "", ""),
        Format::Tikz => tikz::file(&plot.scene(results))?,
        Format::Png => return png::file(&plot.scene(results)),
        _ => format.table(&render::short_table(results)),
    };
    Ok(text.into_bytes())
}
