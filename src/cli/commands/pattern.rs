use clap::Args;

use crate::cli::Ending;
use crate::control::Control;
use crate::error::{Error, Result};

/// Not built yet
#[derive(Args)]
pub struct Pattern {}

impl Pattern {
    pub fn run(&self, _interrupt: &Control) -> Result<Ending> {
        Err(Error::input("`pattern` is not built yet", "see `bezzel --help`"))
    }
}
