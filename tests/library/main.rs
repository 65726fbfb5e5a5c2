//! Tests of the public API. They also run with no default features, on the portable core.

mod builder;
#[cfg(feature = "highs")]
mod good_lp;
mod questions;
mod wrong_model;

use bezzel::{Model, ModelFile, Number};

fn bundled(name: &str, side: i64) -> Model {
    ModelFile::bundled(name).unwrap().model(&[("n", side)]).unwrap()
}

fn model(yaml: &str) -> Model {
    ModelFile::parse("test.yaml", yaml).unwrap().model(&[]).unwrap()
}

fn number(whole: i64) -> Number {
    Number::from_integer(whole.into())
}
