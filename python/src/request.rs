//! What Python asks: one of the library's questions, with what it is asked of.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use bezzel::frontend::{AnyQuestion, BoundModel, Context, Ranges};
use bezzel::{Certifier, Error, Options, Result, Sweep};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::matrix::matrix;

#[derive(Deserialize)]
pub struct Request {
    /// With none, it asks for the model's [`matrix`].
    question: Option<AnyQuestion>,
    /// For a question about many sizes, the values of each param that varies.
    ranges: Option<Ranges>,
    /// The time limit for each of those sizes.
    seconds: Option<f64>,
    /// The folder for a certificate.
    proof: Option<PathBuf>,
}

pub fn duration(seconds: f64) -> Result<Duration> {
    let refusal = |_| {
        Error::input(
            format!("the time limit is {seconds}"),
            "give a number of seconds, such as 60 or 0.5",
        )
    };
    Duration::try_from_secs_f64(seconds).map_err(refusal)
}

impl Request {
    pub fn is_for_shard(&self) -> bool {
        matches!(self.question, Some(AnyQuestion::Shard(_)))
    }

    /// A list gives each of its boards to `send`, which says whether it was heard, and ends with null.
    pub fn ask(
        &self,
        bound: Option<&BoundModel>,
        options: &Options,
        mut send: impl FnMut(Answer) -> bool,
    ) -> Result<Answer> {
        let sweep = self.sweep(bound)?;
        let certifier = self.proof.as_ref().map(Certifier::new).transpose()?;
        let context =
            Context { options, bound, sweep: sweep.as_ref(), certifier: certifier.as_ref() };
        match &self.question {
            None => matrix(context.model()?, options),
            Some(AnyQuestion::List(list)) => {
                let mut is_heard = true;
                list.each(&context, |board| {
                    is_heard = send(Answer::made(json!(board), Vec::new()));
                    if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
                if is_heard {
                    Ok(Answer::made(Value::Null, Vec::new()))
                } else {
                    Err(Error::Stopped)
                }
            }
            Some(question) => Ok(Answer::of(question.ask(&context)?)),
        }
    }

    fn sweep(&self, bound: Option<&BoundModel>) -> Result<Option<Sweep>> {
        let (Some(bound), Some(ranges)) = (bound, &self.ranges) else { return Ok(None) };
        let mut sweep = bound.sweep(ranges)?;
        if let Some(seconds) = self.seconds {
            sweep = sweep.with_time_limit(duration(seconds)?);
        }
        Ok(Some(sweep))
    }
}
