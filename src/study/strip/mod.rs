//! The optimum at every length of a board of fixed width: a bound that repeats, met by boards that do.

mod boards;
mod bound;
mod lengths;
mod pump;
#[cfg(test)]
mod tests;
mod text;

use super::Options;
use crate::error::{Error, Result};
use crate::geometry::Tally;
use crate::model::Model;
use crate::search::frontier::{Allowance, Failure, Periodic};
use crate::spec::Source;
use boards::Boards;
use bound::Relaxation;
use lengths::{LONG, Lengths};
pub use pump::Series;

/// What a relaxation may cost once a looser one has given a bound.
const SECOND_ALLOWANCE: Allowance = Allowance { states: 1 << 19, visits: 60_000_000 };

/// What is known of a strip. Scores go by `objective`.
pub struct Strip {
    pub along: String,
    /// 0 for rows, 1 for columns and 2 for layers.
    pub axis: usize,
    /// The model at length 1, with only those params that are the same at every length.
    pub model: Model,
    pub objective: Tally,
    /// No board is better.
    pub bound: Periodic,
    /// Some valid board is as good.
    pub reached: Periodic,
    /// The boards that reach it at long lengths, each with its model.
    pub series: Vec<(Model, Series)>,
    /// Whether the work was cut short.
    pub stopped: bool,
}

impl Strip {
    /// The optimum at every length, if that is proven.
    pub fn optimum(&self) -> Option<&Periodic> {
        (self.bound == self.reached).then_some(&self.bound)
    }
}

/// Works out the optimum of the model in `source` for every value of the param `along`.
pub fn strip(
    source: &Source,
    params: &[(&str, i64)],
    along: &str,
    options: &Options,
) -> Result<Strip> {
    let lengths = Lengths::new(source, params, along)?;
    let mut squeeze = Squeeze {
        lengths: &lengths,
        options,
        boards: Boards::new(&lengths, options)?,
        bound: None,
    };
    let ending = squeeze.run();
    let stopped = matches!(ending, Err(Error::Stopped));
    let bound = match (ending, squeeze.bound) {
        (Ok(()) | Err(Error::Stopped), Some(bound)) => bound,
        (ending, _) => return Err(ending.err().unwrap_or(Error::Stopped)),
    };
    let (reached, series) = squeeze.boards.scores();
    let listed = reached.values.len().max(bound.values.len());
    if !reached.ends_within(&bound)
        || (1..=listed).any(|length| reached.at(length) > bound.at(length))
    {
        return Err(Error::Fault("a checked board beats the strip's bound".into()));
    }
    let mut model = lengths.at(1)?;
    model.params.retain(|param| lengths.long.params.contains(param));
    let with_model = |series: &Series| Ok((lengths.at(series.length)?, series.clone()));
    Ok(Strip {
        along: along.to_owned(),
        axis: lengths.axis,
        model,
        objective: Tally::objective(&lengths.long)?,
        bound,
        reached,
        series: series.into_iter().map(with_model).collect::<Result<_>>()?,
        stopped,
    })
}

/// Tightens the bound and improves the boards, until they meet.
struct Squeeze<'a> {
    lengths: &'a Lengths<'a>,
    options: &'a Options,
    boards: Boards<'a>,
    bound: Option<Periodic>,
}

impl Squeeze<'_> {
    fn run(&mut self) -> Result<()> {
        let mut tried: Option<Model> = None;
        for relaxation in Relaxation::ladder(self.lengths) {
            let (relaxed, runway) = relaxation.apply(self.lengths)?;
            if tried.as_ref() == Some(&relaxed) {
                continue;
            }
            let allowance = if self.bound.is_some() {
                SECOND_ALLOWANCE
            } else {
                Allowance::of_states(usize::MAX)
            };
            match (bound::optima(&relaxed, runway, allowance, &self.options.control)?, &self.bound)
            {
                (Ok(bound), known)
                    if known.as_ref().is_none_or(|known| bound.ends_within(known)) =>
                {
                    let first = self.boards.solve(1, &bound)?;
                    self.bound = Some(bound.amended(1, |_| Some(first)));
                    if self.meet(false)? {
                        return Ok(());
                    }
                }
                (Err(failure), None) => return Err(beyond_limit(failure)),
                _ => {}
            }
            tried = Some(relaxed);
        }
        self.meet(true).map(drop)
    }

    /// Seeks boards for ever longer strips, until their series meet the bound at all long lengths.
    /// The short lengths where they do not are then solved.
    fn meet(&mut self, with_every_engine: bool) -> Result<bool> {
        let Some(bound) = self.bound.clone() else { return Ok(false) };
        let regular = bound.values.len();
        let reach = self.lengths.longest_reach(&self.lengths.long);
        let horizon = (regular + 6 * bound.period + 4 * reach + 16).min(LONG);
        // Exact solves grow dear, so they end when enough regular lengths have fallen short.
        let mut misses_left = if with_every_engine { 2 * bound.period + 6 } else { 0 };
        for length in 1..=horizon {
            self.boards.seek(length, &bound)?;
            if misses_left > 0 && self.boards.scores().0.at(length) < bound.at(length) {
                let falls_short = self.boards.solve(length, &bound)? < bound.at(length);
                misses_left -= usize::from(falls_short && length >= regular);
            }
            let reached = self.boards.scores().0;
            if length >= regular && bound.ends_within(&reached) {
                let listed = reached.values.len().max(regular) + reached.period * bound.period;
                let mut optima = Vec::new();
                for length in 1..=listed {
                    let is_open = reached.at(length) < bound.at(length);
                    optima.push(if is_open {
                        self.boards.solve(length, &bound)?
                    } else {
                        bound.at(length)
                    });
                }
                self.bound = Some(bound.amended(listed, |length| Some(optima[length - 1])));
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn beyond_limit(failure: Failure) -> Error {
    let cause = match failure {
        Failure::TooManyStates => "the strip's frontier passes the limit on memory",
        Failure::NoRepetition => "the strip's frontier does not repeat within the limit on lines",
    };
    Error::input(cause, "try a narrower strip, or use `bezzel sweep` for some lengths")
}
