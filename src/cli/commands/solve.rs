use clap::Args;

use crate::cli::Ending;
use crate::cli::board_output::BoardOutput;
use crate::cli::input::ModelArgs;
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::render::{json, text};
use crate::study::solve::{cross_check, solve};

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
    /// Prove the bound again by another route, with no reductions
    #[arg(long)]
    cross_check: bool,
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
        let solution = solve(&model, &options)?;
        let is_proven = solution.status.is_proven();
        let second_proof = match self.cross_check && is_proven {
            true => cross_check(&model, &solution, &options),
            false => Ok(false),
        };
        // A model that is too much for the second proof still has its first.
        let (is_confirmed, refusal) = match second_proof {
            Err(refusal @ Error::Input(_)) => (false, Some(refusal)),
            verdict => (verdict?, None),
        };
        let confirmed = self.cross_check.then_some(is_confirmed);
        drop(meter);

        let as_text = || {
            let verdict = |confirmed| if confirmed { "agrees" } else { "did not finish" };
            let extra = Vec::from_iter(
                confirmed.map(|confirmed| ("cross-check", verdict(confirmed).into())),
            );
            text::solution(&model, &solution, &extra)
        };
        let as_json = || {
            let mut result = json::solution(&model, &solution);
            confirmed.into_iter().for_each(|confirmed| result["cross_checked"] = confirmed.into());
            json::with_board(result, &model, solution.board.as_ref())
        };
        let boards = Vec::from_iter(solution.board.iter().map(|board| (String::new(), board)));
        let ending = Ending::answered_if(confirmed.unwrap_or(is_proven));
        output.write(ending, &model, &boards, as_text, as_json)?;
        refusal.map_or(Ok(ending), Err)
    }
}
