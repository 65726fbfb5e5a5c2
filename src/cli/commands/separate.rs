use crate::ask::question::{Context, Question};
use crate::ask::separate::question::{self, FindFewest, FindMost, Target};
use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::{Control, Number, Result, parse_number};
use clap::{ArgGroup, Args};

/// Find how fixed blockers move the optimum
#[derive(Args)]
#[command(group = ArgGroup::new("question").required(true), after_help = "\
Formats: text, json, svg, png, pdf, tikz, fen

Examples:
  bezzel separate queen-domination -D n=5 --blockers 2
  bezzel separate queens --target 9
  bezzel separate queens -D n=4 --target 5 --upper")]
pub struct Separate {
    #[command(flatten)]
    pub model: ModelArgs,
    /// List each optimum that occurs over all ways to fix K blockers
    #[arg(long, value_name = "K", group = "question")]
    blockers: Option<usize>,
    /// Find the fewest blockers that make the optimum exactly V
    #[arg(long, value_name = "V", group = "question", value_parser = target, allow_negative_numbers = true)]
    target: Option<Number>,
    /// Find instead the most that do so while no proper subset of them does
    #[arg(long, requires = "target", conflicts_with = "blockers")]
    upper: bool,
    /// The most blockers that --target tries [default: while they have at most 100,000 ways]
    #[arg(long, value_name = "K", conflicts_with = "blockers")]
    max_blockers: Option<usize>,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

fn target(text: &str) -> std::result::Result<Number, &'static str> {
    parse_number(text).ok_or("write a number, such as 9, 2.5 or 7/3")
}

impl Separate {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let upper = if self.upper { " --upper" } else { "" };
        let words =
            format!("separate {:?}{upper}", (self.blockers, &self.target, self.max_blockers));
        let output = self.output.open(model, Job::new(model, words))?;
        let (options, meter) = self.settings.start(interrupt);
        let context = Context::of(&bound, &options);

        let Some(target) = self.target.clone() else {
            let question = question::Separate { blockers: self.blockers.unwrap_or_default() };
            let separation = question.ask(&context)?;
            drop(meter);
            return output.write(Ending::answered_if(separation.complete), &separation);
        };
        let target = Target { target, most: self.max_blockers };
        if self.upper {
            let most = FindMost(target).ask(&context)?;
            drop(meter);
            output.write(Ending::answered_if(!most.stopped), &most)
        } else {
            let fewest = FindFewest(target).ask(&context)?;
            drop(meter);
            output.write(Ending::answered_if(!fewest.stopped), &fewest)
        }
    }
}
