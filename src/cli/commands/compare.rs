use clap::Args;

use crate::cli::Ending;
use crate::control::Control;
use crate::error::{Error, Result};

/// Not built yet
#[derive(Args)]
pub struct Compare {}

impl Compare {
    pub fn run(&self, _interrupt: &Control) -> Result<Ending> {
        Err(Error::input("`compare` is not built yet", "see `bezzel --help`"))
    }
}
