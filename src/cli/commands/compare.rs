use std::sync::Arc;

use clap::Args;
use serde_json::{Value, json};

use super::pattern::PatternChoice;
use crate::cli::Ending;
use crate::cli::entries::{Entries, Entry};
use crate::cli::input::{Define, ModelArgs};
use crate::cli::journal::JournalArgs;
use crate::cli::output::{Format, OutputArgs};
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::render::compare::{self as render, MAX_PANELS, Plot};
use crate::render::picture::{png, svg, tikz};
use crate::render::{json, text};
use crate::spec::ModelFile;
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
    model: ModelArgs,
    #[command(flatten)]
    choice: PatternChoice,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    settings: Settings,
}

impl Compare {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let format = self.output.choose(&[&Format::TABLES[..], &PLOTS].concat())?;
        let (pattern, pattern_text) = self.choice.read(&self.model)?.unzip();
        let pattern = pattern.map(Arc::new);
        let (source, params) = (self.model.source()?, self.model.entries()?);
        let first = ModelFile::from_source(source.clone())?.model(&params[0])?;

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

        let chosen = pattern.as_ref().map(|p| &p.name).zip(pattern_text.as_ref().map(|s| &*s.text));
        let entries = Entries {
            source,
            params,
            question: json!(["compare", format!("{:?}", self.settings.formulation), chosen])
                .to_string(),
            settings: &self.settings,
            journal: &self.journal,
            output: &self.output,
        };
        let answer = |model: &Model, options: &Options| {
            let comparison = compare(model, pattern.clone(), options)?;
            Ok(Entry {
                result: render::entry(model, &comparison),
                finished: comparison.is_finished,
            })
        };
        entries.run(interrupt, answer, |results| write(format, &plot, &results))
    }
}

fn write(format: Format, plot: &Plot, results: &[Value]) -> Result<Vec<u8>> {
    let text = match format {
        Format::Json => json::line(&json!({"results": results})),
        Format::Csv => render::full_table(results).csv(),
        Format::Svg => svg::element(&plot.scene(results), "", ""),
        Format::Tikz => tikz::file(&plot.scene(results))?,
        Format::Png => return png::file(&plot.scene(results)),
        _ => format.table(&render::short_table(results)),
    };
    Ok(text.into_bytes())
}
