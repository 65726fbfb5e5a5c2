use crate::{Batch, Control, Judgement, Model, Result, solve};
use clap::Args;

use crate::cli::board_output::BoardOutput;
use crate::cli::format::Format;
use crate::cli::input::{self, ModelArgs};
use crate::cli::job::Job;
use crate::cli::settings::Settings;
use crate::cli::{Ending, batch, note};

/// Judge boards, and name every violation
#[derive(Args)]
#[command(after_help = "\
Formats: text, json, csv, svg, png, pdf, tikz, fen. Many boards give a table.

Examples:
  bezzel check queens board.txt
  bezzel check queens -D n=4 'Qb1 Qd2 Qa3 Qc4'
  bezzel check queens -D n=4 '[2, 4, 1, 3]'
  bezzel check queens board.txt --attacks -o marked.svg
  bezzel check queens class/*.txt -o marks.csv
  bezzel solve mixed | bezzel check mixed -")]
pub struct Check {
    #[command(flatten)]
    pub model: ModelArgs,
    /// A picture, FEN, list, matrix, vector, solution file or JSON result: as a file, `-` for standard input, or the text itself
    #[arg(value_name = "BOARD", required = true)]
    pub boards: Vec<String>,
    /// Also solve the model, and say how the board stands to the optimum, as a table always does
    #[arg(long)]
    optimum: bool,
    #[command(flatten)]
    pub output: BoardOutput,
    #[command(flatten)]
    pub settings: Settings,
}

impl Check {
    pub fn run(&self, interrupt: &Control) -> Result<Ending> {
        input::require_one_stream(&self.model, &self.boards)?;
        let model = self.model.model()?;
        let optimum = || {
            let (options, _meter) = self.settings.start(interrupt);
            solve(&model, &options)
        };
        if self.output.is_table(&self.boards) {
            let job = Job::new(&model, format!("check {:?}", self.boards));
            let format = self.output.table_format()?;
            let mut all: Batch<Judgement> = self
                .boards
                .iter()
                .map(|board| (board.clone(), self.judge(&model, board)))
                .collect();
            if all
                .results
                .iter()
                .any(|(_, result)| result.as_ref().is_ok_and(|one| one.verdict.is_ok()))
            {
                let solution = optimum()?;
                all = all
                    .results
                    .into_iter()
                    .map(|(name, result)| {
                        (name, result.and_then(|one| one.with_optimum(&solution)))
                    })
                    .collect();
            }
            return batch::write((&self.output.output, format, &job), &all, &all.table(), ending);
        }
        let output = self.output.open_with(&[Format::Csv], &model, Job::new(&model, "check"))?;
        let mut judgement = self.judge(&model, &self.boards[0])?;
        if self.optimum && judgement.verdict.is_ok() {
            judgement = judgement.with_optimum(&optimum()?)?;
        }
        output.write(ending(&judgement), &judgement, judgement.picture())?;
        if output.format == Format::Fen && judgement.verdict.is_err() {
            note(judgement.to_string().trim_end());
        }
        Ok(ending(&judgement))
    }

    fn judge(&self, model: &Model, board: &str) -> Result<Judgement> {
        let judgement = input::read_board(board, |name, file| Judgement::read(model, name, file))?;
        let subject = if self.boards.len() > 1 { format!("{board}: ") } else { String::new() };
        for text in judgement.notes.iter().filter(|_| !self.settings.quiet) {
            note(format!("note: {subject}{text}"));
        }
        Ok(judgement)
    }
}

fn ending(judgement: &Judgement) -> Ending {
    match judgement.verdict {
        Ok(_) => Ending::answered_if(judgement.is_complete()),
        Err(_) => Ending::NoValidBoard,
    }
}
