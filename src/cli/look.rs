//! How a picture looks.

use crate::{Error, Picture, Result};
use clap::{Args, ValueEnum};

use super::format::Format;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct LookArgs {
    /// Leave the title, the params and every caption out of a picture
    #[arg(long)]
    no_title: bool,
    /// The colours of a picture
    #[arg(long, value_enum, ignore_case = true)]
    style: Option<Style>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Style {
    #[value(alias = "color")]
    Colour,
    #[value(alias = "gray")]
    Grey,
}

impl LookArgs {
    /// Refuses a style where there is no picture.
    pub fn check(&self, format: Format) -> Result<()> {
        self.style.map_or(Ok(()), |_| require_picture(format, "`--style` colours"))
    }

    pub fn apply<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        picture.with_title(!self.no_title).with_grey(self.style == Some(Style::Grey))
    }
}

/// `need` says which flag does what to a picture.
pub fn require_picture(format: Format, need: &str) -> Result<()> {
    let cause = format!("{need} a picture, and this format is none");
    let refusal = || Error::input(cause, "pass `--format` with one of: svg, png, pdf, tikz");
    Format::PICTURES.contains(&format).then_some(()).ok_or_else(refusal)
}
