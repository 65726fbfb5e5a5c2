//! `--proof`.

use std::path::PathBuf;

use crate::{Certifier, Error, Result};
use clap::Args;

use super::output::OutputArgs;
use super::{signals, watchdog};

#[derive(Args)]
pub struct ProofArgs {
    /// Write a certificate to this folder, for `bezzel verify` and VeriPB to check
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
}

impl ProofArgs {
    pub fn open(&self, output: &OutputArgs) -> Result<Option<Certifier>> {
        let Some(folder) = &self.proof else { return Ok(None) };
        let certifier = Certifier::new(folder)?;
        watchdog::guard(certifier.scratch());
        signals::survive_size_limit();
        if output.path().is_some_and(|path| certifier.replaces(path)) {
            return Err(Error::input(
                "`-o` would overwrite a file of the certificate",
                "give it another name",
            ));
        }
        Ok(Some(certifier))
    }
}
