use std::path::Path;

use clap::Args;

use crate::check::check;
use crate::cli::board_output::BoardOutput;
use crate::cli::format::Format;
use crate::cli::input::{self, ModelArgs};
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::cli::{Ending, note};
use crate::error::{Error, Result};
use crate::render::picture::Picture;
use crate::render::{json, text};
use crate::spec::{Reading, Source, board_file_limit, read_board_with_blockers};

/// Judge a board, and name every violation
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, svg, png, tikz, fen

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
        if self.model.model == "-" && self.board == "-" {
            return Err(Error::input(
                "the model and the board are both `-`",
                "put one of them in a file",
            ));
        }
        let mut model = self.model.model()?;
        let output = self.output.open(&model, Job::new(&model, "check"))?;
        let Reading { placement, notes } = if self.board == "-" || Path::new(&self.board).exists() {
            let source = input::read_within(&self.board, board_file_limit(&model))?;
            read_board_with_blockers(&mut model, &source)?
        } else {
            let source = Source::new("the board argument", &self.board);
            read_board_with_blockers(&mut model, &source).or_else(|error| {
                // What reads as no board and looks like a file's name is a missing file.
                let is_name = Path::new(&self.board).extension().is_some_and(|extension| {
                    !self.board.contains(char::is_whitespace) && extension.len() >= 3
                });
                if is_name { input::read(&self.board).and(Err(error)) } else { Err(error) }
            })?
        };
        notes
            .iter()
            .filter(|_| !self.settings.quiet)
            .for_each(|text| note(format!("note: {text}")));
        let verdict = check(&model, &placement);
        let (as_text, as_json) =
            (|| text::verdict(&model, &verdict), || json::verdict(&model, &verdict));
        let picture = Picture::of_verdict(&model, &placement, &verdict);
        let ending = if verdict.is_ok() { Ending::Answered } else { Ending::NoValidBoard };
        output.write_picture(ending, &model, picture, as_text, as_json)?;
        if output.format == Format::Fen && verdict.is_err() {
            note(as_text().trim_end());
        }
        Ok(ending)
    }
}
