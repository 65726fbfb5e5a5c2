use clap::{ArgGroup, Args};
use serde_json::json;

use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::Result;
use crate::expr::decimal;
use crate::model::Number;
use crate::render::{json, text};
use crate::spec::words::counted;
use crate::study::separate::Separation;

/// Find how fixed blockers move the optimum
#[derive(Args)]
#[command(group = ArgGroup::new("question").required(true), after_help = "\
Formats: text, json, svg, png, tikz, fen

Examples:
  bezzel separate queen-domination -D n=5 --blockers 2
  bezzel separate queens --target 9")]
pub struct Separate {
    #[command(flatten)]
    pub model: ModelArgs,
    /// List each optimum that occurs over all ways to fix K blockers
    #[arg(long, value_name = "K", group = "question")]
    blockers: Option<usize>,
    /// Find the fewest blockers that make the optimum exactly V
    #[arg(long, value_name = "V", group = "question", value_parser = target, allow_negative_numbers = true)]
    target: Option<Number>,
    /// The most blockers that --target tries [default: while they have at most 100,000 ways]
    #[arg(long, value_name = "K", conflicts_with = "blockers")]
    max_blockers: Option<usize>,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

fn target(text: &str) -> std::result::Result<Number, &'static str> {
    crate::expr::number(text).ok_or("write a number, such as 9, 2.5 or 7/3")
}

impl Separate {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let model = self.model.model()?;
        let question = json!([
            "separate",
            self.blockers,
            self.target.as_ref().map(decimal),
            self.max_blockers
        ]);
        let output = self.output.open(&model, Job::new(&model, question.to_string()))?;
        let (options, meter) = self.settings.start(interrupt);
        let separation = Separation::new(&model, &options.control)?;
        let model = &separation.model;

        if let Some(target) = &self.target {
            let fewest = separation.fewest(target, self.max_blockers, &options)?;
            drop(meter);
            let board = fewest.found.as_ref().and_then(|found| found.board.as_ref());
            let boards = Vec::from_iter(board.map(|board| (String::new(), board)));
            let (as_text, as_json) =
                (|| text::fewest(model, target, &fewest), || json::fewest(model, &fewest));
            return output.write(
                Ending::answered_if(!fewest.stopped),
                model,
                &boards,
                as_text,
                as_json,
            );
        }

        let count = self.blockers.unwrap_or_default();
        separation.check_fit(count)?;
        let baseline = separation.survey(0, &options)?;
        let survey = separation.survey(count, &options)?;
        drop(meter);
        let captioned = survey.outcomes.values().filter_map(|outcome| {
            let board = outcome.board.as_ref()?;
            Some((format!("{} in {}", decimal(board.value()), counted(outcome.ways, "way")), board))
        });
        let as_text = || text::survey(model, &baseline, &survey);
        let as_json = || json::survey(model, &baseline, &survey);
        let ending = Ending::answered_if(baseline.complete && survey.complete);
        output.write(ending, model, &captioned.collect::<Vec<_>>(), as_text, as_json)
    }
}
