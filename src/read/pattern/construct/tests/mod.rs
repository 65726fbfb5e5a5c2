mod bundled;
mod files;
mod fitting;

use super::*;
use crate::read::{ModelFile, Source};

fn model(text: &str) -> Model {
    ModelFile::parse("model", text).and_then(|file| file.model(&[])).unwrap()
}

fn read(text: &str) -> Result<Pattern> {
    Pattern::read("mine", &Source::new("mine.yaml", text))
}

fn outcome(model: &Model, pattern: &Pattern) -> Built {
    construct(model, Some(pattern), &Control::new()).unwrap()
}
