//! The output of a command that yields a board: text, JSON or a picture.

use std::fmt::Display;

use crate::{Model, Picture, Result, Solution};
use clap::Args;
use serde::Serialize;

use super::format::Format;
use super::job::Job;
use super::look::{LookArgs, require_picture};
use super::output::OutputArgs;
use super::{Ending, batch, note, watchdog};

#[derive(Args)]
pub struct BoardOutput {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Shade the attacked cells of a picture
    #[arg(long, help_heading = "Output")]
    attacks: bool,
    #[command(flatten)]
    look: LookArgs,
}

impl BoardOutput {
    /// Where `job`'s result goes, if the chosen format suits `model`'s board.
    pub fn open(&self, model: &Model, job: Job) -> Result<BoardWriter<'_>> {
        self.open_with(&[], model, job)
    }

    /// The same, for a command that writes some `more` formats itself.
    pub fn open_with(&self, more: &[Format], model: &Model, job: Job) -> Result<BoardWriter<'_>> {
        let offers =
            [&[Format::Text, Format::Json][..], &Format::PICTURES, &[Format::Fen], more].concat();
        let format = self.output.choose(&offers)?;
        let blank = Picture::of(model, [])?;
        self.check_looks(format)?;
        if Format::PICTURES.contains(&format) {
            blank.check_size()?;
        } else if format == Format::Fen {
            blank.fen()?;
        }
        Ok(BoardWriter { args: self, format, job })
    }

    /// Whether the result for these `files` is a table with a line for each.
    pub fn is_table(&self, files: &[String]) -> bool {
        files.len() > 1 || self.output.chosen() == Some(Format::Csv)
    }

    pub fn table_format(&self) -> Result<Format> {
        let format = self.output.choose(&batch::FORMATS)?;
        self.check_looks(format)?;
        Ok(format)
    }

    fn check_looks(&self, format: Format) -> Result<()> {
        if self.attacks {
            require_picture(format, "`--attacks` shades")?;
        }
        self.look.check(format)
    }
}

pub struct BoardWriter<'a> {
    args: &'a BoardOutput,
    pub format: Format,
    pub job: Job,
}

impl BoardWriter<'_> {
    /// Writes a `result` that has come to `ending`, or its `picture`.
    /// Where that has no board to show, the result says why on standard error.
    pub fn write(
        &self,
        ending: Ending,
        result: &(impl Display + Serialize),
        picture: Picture,
    ) -> Result<Ending> {
        watchdog::spare();
        if matches!(self.format, Format::Text | Format::Json) {
            return self.args.output.answer(&self.job, ending, self.format.result(result));
        }
        if picture.is_empty() {
            note(result.to_string().trim_end());
        }
        self.draw(ending, picture)
    }

    /// Like [`BoardWriter::write`], and as a pattern file too. With no board there is no such file.
    pub fn write_solution(&self, ending: Ending, solution: &Solution) -> Result<Ending> {
        match (self.format, &solution.board) {
            (Format::Yaml, Some(_)) => {
                watchdog::spare();
                self.args.output.answer(&self.job, ending, solution.pattern()?.text())
            }
            (Format::Yaml, None) => {
                note(solution.to_string().trim_end());
                Ok(if ending == Ending::Answered { Ending::NoValidBoard } else { ending })
            }
            _ => self.write(ending, solution, solution.picture()),
        }
    }

    pub fn draw(&self, ending: Ending, picture: Picture) -> Result<Ending> {
        watchdog::spare();
        let picture = self.args.look.apply(picture).with_attacks(self.args.attacks);
        self.args.output.answer(&self.job, ending, self.format.picture(&picture)?)
    }
}
