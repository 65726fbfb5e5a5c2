//! Random models and brute force, which every engine is tested against.

pub mod brute_force;
pub mod programs;
pub mod random;

use std::sync::Arc;

use crate::error::Result;
use crate::model::{Model, Placement};
use crate::options::Options;
use crate::portfolio::ledger::Entries;
use crate::portfolio::{Ledger, Listing, Solving};
use crate::schedule::run;
use crate::spec::ModelFile;

/// The model that `yaml` describes. Panics with the error and the text if it is not valid.
pub fn model(yaml: &str) -> Model {
    let model = ModelFile::parse("test.yaml", yaml).and_then(|file| file.model(&[]));
    model.unwrap_or_else(|error| panic!("{error}\nin this model:\n{yaml}"))
}

/// A bundled model, with some params overridden.
pub fn bundled(name: &str, params: &[(&str, i64)]) -> Model {
    let model = ModelFile::bundled(name).and_then(|file| file.model(params));
    model.unwrap_or_else(|error| panic!("{error}"))
}

/// A board in any form that `check` reads, such as `Qa1 Nb3`.
pub fn board(model: &Model, text: &str) -> Placement {
    crate::read_board(model, text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn on_one_thread() -> Options {
    Options::default().for_part()
}

/// What `engines` find for `model` as it is written, in at most so much `work`.
pub fn entries_by(
    engines: impl IntoIterator<Item = &'static Listing>,
    model: &Model,
    options: &Options,
    work: u64,
) -> Result<Entries> {
    let ledger = Arc::new(Ledger::new(model, &options.control)?);
    let solving = Solving::as_written(ledger.clone(), engines.into_iter().collect(), options);
    run(&solving, options.thread_count(), work, &options.control, None)?;
    Ok(ledger.entries().clone())
}

/// The engine of this name.
pub fn engine(name: &str) -> &'static Listing {
    crate::engines::ENGINES.iter().find(|listing| listing.name == name).expect("an engine")
}
