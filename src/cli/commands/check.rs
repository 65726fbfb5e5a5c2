use bezzel::{Judgement, Result};
use clap::Args;

use crate::board_output::BoardOutput;
use crate::format::Format;
use crate::input::{self, ModelArgs};
use crate::job::Job;
use crate::settings::Settings;
use crate::{Ending, note};

/// Judge a board, and name every violation
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, svg, png, pdf, tikz, fen

Examples:
  bezzel check queens board.txt
  bezzel check queens -D n=4 'Qb1 Qd2 Qa3 Qc4'
  bezzel check queens -D n=4 '[2, 4, 1, 3]'
  bezzel check queens board.txt --attacks -o marked.svg
  bezzel solve mixed | bezzel check mixed -")]
pub struct Check {
    #[command(flatten)]
    pub model: ModelArgs,
    /// A picture, FEN, list, matrix, vector, solution file or JSON result: as a file, `-` for standard input, or the text itself
    #[arg(value_name = "BOARD")]
    pub board: String,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl Check {
    pub fn run(&self) -> Result<Ending> {
        input::require_one_stream(&self.model, &self.board)?;
        let model = self.model.model()?;
        let output = self.output.open(&model, Job::new(&model, "check"))?;
        let judgement =
            input::read_board(&self.board, |name, file| Judgement::read(&model, name, file))?;
        for text in judgement.notes.iter().filter(|_| !self.settings.quiet) {
            note(format!("note: {text}"));
        }
        let ending =
            if judgement.verdict.is_ok() { Ending::Answered } else { Ending::NoValidBoard };
        output.write(ending, &judgement, judgement.picture())?;
        if output.format == Format::Fen && judgement.verdict.is_err() {
            note(judgement.to_string().trim_end());
        }
        Ok(ending)
    }
}
