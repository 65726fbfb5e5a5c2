//! `--proof`.

use std::path::PathBuf;

use bezzel::{Certifier, Result};
use clap::Args;

use super::watchdog;

#[derive(Args)]
pub struct ProofArgs {
    /// Write a certificate to this folder, for `bezzel verify` and VeriPB to check
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
}

impl ProofArgs {
    pub fn open(&self) -> Result<Option<Certifier>> {
        let certifier = self.proof.as_ref().map(Certifier::new).transpose()?;
        Ok(certifier.inspect(|certifier| watchdog::guard(certifier.scratch())))
    }
}
