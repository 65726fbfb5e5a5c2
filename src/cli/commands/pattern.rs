use std::path::Path;

use clap::Args;
use serde_json::json;

use crate::cli::board_output::BoardOutput;
use crate::cli::entries::fingerprints;
use crate::cli::format::Format;
use crate::cli::input::{self, ModelArgs};
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::cli::{Ending, note};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::render::{json, pattern as render};
use crate::spec::{Source, bundled_pattern};
use crate::study::pattern::{self, construct};

/// Build the best known construction that passes the checker, with no solver
#[derive(Args)]
#[command(override_usage = "bezzel pattern [OPTIONS] <MODEL>
       bezzel pattern --list
       bezzel pattern --show <NAME>")]
#[command(after_help = "\
Formats: text, json, svg, png, tikz, fen; with ranges: text, json, csv, markdown, latex

Examples:
  bezzel pattern queens -D n=100
  bezzel pattern --show pawn-rows > my-pattern.yaml
  bezzel pattern mixed --pattern my-pattern.yaml -D m=1..30 -D n=1..30")]
pub struct Pattern {
    #[command(flatten)]
    pub model: Option<ModelArgs>,
    #[command(flatten)]
    pub choice: PatternChoice,
    /// List the bundled patterns
    #[arg(long, conflicts_with_all = ["model", "defines", "pattern", "show"])]
    list: bool,
    /// Print the file of a bundled pattern
    #[arg(long, value_name = "NAME", conflicts_with_all = ["model", "defines", "pattern"])]
    show: Option<String>,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct PatternChoice {
    /// Use only this pattern: a file, `-` for standard input, or the name of a bundled one
    #[arg(long, value_name = "NAME_OR_FILE")]
    pub pattern: Option<String>,
}

impl PatternChoice {
    /// The chosen pattern, and its text.
    pub fn read(&self, model: &ModelArgs) -> Result<Option<(pattern::Pattern, Source)>> {
        let Some(name) = self.pattern.as_deref() else { return Ok(None) };
        if name == "-" && model.model == "-" {
            let cause = "the model and the pattern cannot both come from standard input";
            return Err(Error::input(cause, "put one of them in a file"));
        }
        let source = match input::is_file(name) {
            true => input::read(name)?,
            false => bundled_pattern(name)?,
        };
        let stem = Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy();
        Ok(Some((pattern::Pattern::read(&stem, &source)?, source.clone())))
    }
}

impl Pattern {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let Some(arguments) = &self.model else {
            return self.describe_bundled().map(|()| Ending::Answered);
        };
        let (chosen, text) = self.choice.read(arguments)?.unzip();
        if arguments.defines.iter().any(|define| define.values.len() > 1) {
            self.many_sizes(arguments, chosen.as_ref().zip(text.as_ref()), interrupt)
        } else {
            self.one_size(arguments, chosen.as_ref(), interrupt)
        }
    }

    fn describe_bundled(&self) -> Result<()> {
        let output = &self.output.output;
        if let Some(name) = &self.show {
            return output.write(&*bundled_pattern(name)?.text);
        }
        output.write(match output.choose(&Format::TABLES)? {
            Format::Json => json::line(&render::catalogue_json(pattern::bundled()?)),
            format => format.table(&render::catalogue(pattern::bundled()?)),
        })
    }

    fn one_size(
        &self,
        arguments: &ModelArgs,
        chosen: Option<&pattern::Pattern>,
        interrupt: &Control,
    ) -> Result<Ending> {
        let model = arguments.model()?;
        let output = self.output.open(&model, Job::new(&model, "pattern"))?;
        let (options, meter) = self.settings.start(interrupt);
        let outcome = construct(&model, chosen, &options.control)?;
        drop(meter);

        let as_text = || render::text(&model, &outcome);
        let picture = render::picture(&model, &outcome);
        let as_json =
            || json::with_board(render::summary(&model, &outcome), &model, outcome.board());
        let ending = if outcome.holds() { Ending::Answered } else { Ending::NoValidBoard };
        output.write_picture(ending, &model, picture, as_text, as_json)
    }

    /// Sizes that no pattern claims are no failures, unless they are all that there is.
    fn many_sizes(
        &self,
        arguments: &ModelArgs,
        chosen: Option<(&pattern::Pattern, &Source)>,
        interrupt: &Control,
    ) -> Result<Ending> {
        let (output, (chosen, text)) = (&self.output.output, chosen.unzip());
        let format = output.choose(&Format::TABLES)?;
        let (file, entries) = (arguments.file()?, arguments.entries()?);
        let question = format!("pattern {}", text.map_or("", |source| &source.text));
        let job = Job::of_many(&fingerprints(&file, &entries)?, question);
        let (options, meter) = self.settings.start(interrupt);
        let mut results = Vec::new();
        for params in &entries {
            meter.begin(format!("{} of {}", results.len() + 1, entries.len()));
            let model = file.model(params)?;
            let outcome = options
                .control
                .proceed()
                .and_then(|()| construct(&model, chosen, &options.control));
            match outcome {
                Err(Error::Stopped) => break,
                outcome => {
                    results.push(Job::new(&model, "").stamp(render::summary(&model, &outcome?)))
                }
            }
        }
        drop(meter);

        let is_complete = results.len() == entries.len();
        let failed = render::params_with(&results, "fails");
        let text =
            match format {
                Format::Json => json::line(&job.stamped(
                    json!({"results": results, "failed": failed, "complete": is_complete}),
                )),
                Format::Text => render::table(&results).text() + "\n" + &render::totals(&results),
                _ => format.table(&render::table(&results)),
            };
        let holds = failed.is_empty() && !render::params_with(&results, "holds").is_empty();
        let ending = match is_complete {
            true if holds => Ending::Answered,
            true => Ending::NoValidBoard,
            false => {
                note(format!("stopped after {} of {} sizes", results.len(), entries.len()));
                Ending::Stopped
            }
        };
        output.answer(&job, ending, text)
    }
}
