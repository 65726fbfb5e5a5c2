use crate::{Control, Number, Result, fewest_blockers, most_blockers, parse_number, separate};
use clap::{ArgGroup, Args};

use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::settings::Settings;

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
        let model = self.model.model()?;
        let upper = if self.upper { " --upper" } else { "" };
        let question =
            format!("separate {:?}{upper}", (self.blockers, &self.target, self.max_blockers));
        let output = self.output.open(&model, Job::new(&model, question))?;
        let (options, meter) = self.settings.start(interrupt);
        if let Some(target) = self.target.as_ref().filter(|_| self.upper) {
            let most = most_blockers(&model, target, self.max_blockers, &options)?;
            drop(meter);
            return output.write(Ending::answered_if(!most.stopped), &most, most.picture());
        } else if let Some(target) = &self.target {
            let fewest = fewest_blockers(&model, target, self.max_blockers, &options)?;
            drop(meter);
            return output.write(Ending::answered_if(!fewest.stopped), &fewest, fewest.picture());
        }
        let separation = separate(&model, self.blockers.unwrap_or_default(), &options)?;
        drop(meter);
        output.write(Ending::answered_if(separation.complete), &separation, separation.picture())
    }
}
