use bezzel::{Control, Result, solve};
use clap::Args;

use crate::Ending;
use crate::board_output::BoardOutput;
use crate::input::ModelArgs;
use crate::job::Job;
use crate::settings::{CrossCheckArgs, Settings};

/// Find the best placement, checked, with its proven bound
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, svg, png, tikz, fen

Examples:
  bezzel solve mixed
  bezzel solve queens -D n=12 --format json
  bezzel solve my-model.yaml --time-limit 60 -o best.svg")]
pub struct Solve {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    cross_check: CrossCheckArgs,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl Solve {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        let model = self.model.model()?;
        let output = self.output.open(&model, Job::new(&model, "solve"))?;
        let (options, meter) = self.settings.start(interrupt);
        let solution = solve(&model, &self.cross_check.apply(options))?;
        drop(meter);
        let ending = Ending::answered_if(solution.is_complete());
        output.write(ending, &solution, solution.picture())?.after(&solution.cross_check)
    }
}
