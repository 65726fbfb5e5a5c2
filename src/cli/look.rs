//! How a picture looks.

use crate::{Error, Result};
use clap::{Args, ValueEnum};

use crate::render::format::{Format, Look};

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
        if self.style.is_some() {
            require_picture(format, "`--style` colours")?;
        }
        Ok(())
    }

    pub fn get(&self) -> Look {
        Look {
            has_title: !self.no_title,
            shades_attacks: false,
            is_grey: self.style == Some(Style::Grey),
        }
    }
}

/// `need` says which flag does what to a picture.
pub fn require_picture(format: Format, need: &str) -> Result<()> {
    if Format::PICTURES.contains(&format) {
        return Ok(());
    }
    let cause = format!("{need} a picture, and this format is none");
    Err(Error::input(cause, "pass `--format` with one of: svg, png, pdf, tikz"))
}
