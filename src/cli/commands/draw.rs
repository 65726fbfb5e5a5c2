use crate::ask::draw::question;
use crate::ask::question::{Context, Question};
use crate::cli::board_output::BoardOutput;
use crate::cli::input::{self, ModelArgs};
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::cli::{Ending, note};
use crate::{Options, Result};
use clap::Args;

/// Draw an unsolved puzzle, or any board, with no verdict
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, svg, png, pdf, tikz, fen

Examples:
  bezzel draw light-up -o puzzle.pdf --style grey
  bezzel draw queens -D n=4 'Qa1 Qb2' --attacks --no-title -o attacks.svg")]
pub struct Draw {
    #[command(flatten)]
    pub model: ModelArgs,
    /// A board in any form that `check` takes [default: the pieces that the model places]
    #[arg(value_name = "BOARD")]
    pub board: Option<String>,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl Draw {
    pub fn run(&self) -> Result<Ending> {
        input::require_one_stream(&self.model, self.board.as_slice())?;
        let bound = self.model.bound()?;
        let model = bound.model()?;
        let output = self.output.open(model, Job::new(model, "draw"))?;
        let options = Options::default();
        let draw = |board| question::Draw { board }.ask(&Context::of(&bound, &options));
        let drawing = match &self.board {
            Some(board) => input::with_board(board, |board| draw(Some(board)))?,
            None => draw(None)?,
        };
        if !self.settings.quiet {
            for text in &drawing.notes {
                note(format!("note: {text}"));
            }
        }
        output.write(Ending::Answered, &drawing)
    }
}
