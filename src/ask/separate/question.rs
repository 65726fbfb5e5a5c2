//! What blockers can do, as questions.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::{
    BlockerEffect, FewestBlockers, MostBlockers, Separation, fewest_blockers, most_blockers,
    separate,
};
use crate::ask::question::{Answer, Context, NoFacts, Question, exact, only};
use crate::kernel::error::Result;
use crate::kernel::model::Number;
use crate::read::expr::number;
use crate::render::Picture;
use crate::render::format::Format;

/// Every optimum that so many fixed `blockers` can lead to.
#[derive(Deserialize)]
pub struct Separate {
    pub blockers: usize,
}

impl Question for Separate {
    type Answer = Separation;

    fn ask(&self, context: &Context) -> Result<Separation> {
        separate(context.model()?, self.blockers, context.options)
    }
}

#[derive(Serialize)]
pub struct SeparationFacts {
    baseline: Option<String>,
    values: Vec<Option<String>>,
}

impl Answer for Separation {
    type Facts = SeparationFacts;

    fn facts(&self) -> SeparationFacts {
        let value = |effect: &BlockerEffect| exact(effect.value());
        SeparationFacts {
            baseline: self.baseline.as_ref().and_then(value),
            values: self.outcomes.iter().map(value).collect(),
        }
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}

/// The optimum that blockers are to bring about, with at `most` so many of them.
#[derive(Deserialize)]
pub struct Target {
    #[serde(deserialize_with = "exact_number")]
    pub target: Number,
    pub most: Option<usize>,
}

fn exact_number<'a, D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Number, D::Error> {
    let text = String::deserialize(deserializer)?;
    number(&text)
        .ok_or_else(|| serde::de::Error::custom(format!("the target `{text}` is no number")))
}

/// The fewest blockers that reach a target.
#[derive(Deserialize)]
pub struct FindFewest(pub Target);

/// The most blockers that reach it, while no proper subset of them does.
#[derive(Deserialize)]
pub struct FindMost(pub Target);

impl Question for FindFewest {
    type Answer = FewestBlockers;

    fn ask(&self, context: &Context) -> Result<FewestBlockers> {
        fewest_blockers(context.model()?, &self.0.target, self.0.most, context.options)
    }
}

impl Question for FindMost {
    type Answer = MostBlockers;

    fn ask(&self, context: &Context) -> Result<MostBlockers> {
        most_blockers(context.model()?, &self.0.target, self.0.most, context.options)
    }
}

impl Answer for FewestBlockers {
    type Facts = NoFacts;

    fn facts(&self) -> NoFacts {
        NoFacts {}
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}

impl Answer for MostBlockers {
    type Facts = NoFacts;

    fn facts(&self) -> NoFacts {
        NoFacts {}
    }

    fn fields(&self) -> Value {
        json!(self)
    }

    fn text(&self, format: Format) -> Result<Option<String>> {
        Ok(format.printed(self))
    }

    fn figures(&self) -> Result<Vec<(String, Picture<'_>)>> {
        only(self.picture())
    }
}
