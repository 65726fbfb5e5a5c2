mod documents;
mod grids;
mod meanings;
mod ordinary_files;
mod refusals;

use super::*;
use crate::kernel::error::Error;
use crate::read::bundled_models;

fn try_read(text: &str) -> Result<Model> {
    ModelFile::parse("test.yaml", text)?.model(&[])
}

#[track_caller]
fn read(text: &str) -> Model {
    try_read(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}
