//! The output of a command that yields a board: text, JSON or a picture.

use std::fmt::Display;

use bezzel::{Error, Model, Picture, Result};
use clap::Args;
use serde::Serialize;

use super::format::Format;
use super::job::Job;
use super::output::OutputArgs;
use super::{Ending, note, watchdog};

#[derive(Args)]
pub struct BoardOutput {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Shade the attacked cells of a picture
    #[arg(long, help_heading = "Output")]
    attacks: bool,
    /// Leave the title and the params out of a picture
    #[arg(long, help_heading = "Output")]
    no_title: bool,
}

impl BoardOutput {
    /// Where `job`'s result goes, if the chosen format suits `model`'s board.
    pub fn open(&self, model: &Model, job: Job) -> Result<BoardWriter<'_>> {
        let offers =
            [&[Format::Text, Format::Json][..], &Format::PICTURES, &[Format::Fen]].concat();
        let (format, blank) = (self.output.choose(&offers)?, Picture::of(model, [])?);
        if Format::PICTURES.contains(&format) {
            blank.check_size()?;
        } else if self.attacks {
            let remedy = "pass `--format` with one of: svg, png, tikz";
            return Err(Error::input(
                "`--attacks` shades a picture, and this format is none",
                remedy,
            ));
        } else if format == Format::Fen {
            blank.fen()?;
        }
        Ok(BoardWriter { args: self, format, job })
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

    pub fn draw(&self, ending: Ending, picture: Picture) -> Result<Ending> {
        watchdog::spare();
        let picture = picture.with_title(!self.args.no_title).with_attacks(self.args.attacks);
        self.args.output.answer(&self.job, ending, self.format.picture(&picture)?)
    }
}
