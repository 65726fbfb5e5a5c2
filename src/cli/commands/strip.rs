use clap::Args;

use crate::cli::Ending;
use crate::control::Control;
use crate::error::{Error, Result};

/// Not built yet
#[derive(Args)]
pub struct Strip {}

impl Strip {
    pub fn run(&self, _interrupt: &Control) -> Result<Ending> {
        Err(Error::input("`strip` is not built yet", "see `bezzel --help`"))
    }
}
