//! The optimum at every length of a board of fixed width: a bound that repeats, met by boards that do.

mod counts;
mod cross_check;
#[cfg(test)]
mod planted_tests;
#[cfg(feature = "system")]
pub mod question;
mod report;
#[cfg(test)]
mod tests;
mod widths;

pub use counts::{StripCounts, strip_counts};
pub use widths::Strips;

use super::growing::EverySize;
use super::solve::{CrossCheck, solve};
use crate::engines::options::Options;
use crate::kernel::error::{Error, Result};
use crate::kernel::growing::{
    Class, Evidence, Grid, GrowingModel, Growth, Periodic, Series, Stride, Table,
};
use crate::kernel::local::{Band, Kept};
use crate::kernel::model::{Model, Number, whole};
use crate::problem::effort::MILLISECOND;
use crate::read::ModelFile;
use crate::run::grounds::Grounds;
use crate::search::growing::Prover;

/// What a reading may cost once another has given a bound.
const LATER_WORK: u64 = 6_000 * MILLISECOND;

/// The answer of [`strip`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone)]
#[non_exhaustive]
pub struct Strip {
    /// The param that is the board's length.
    pub along: String,
    /// Whether the work was cut short.
    pub stopped: bool,
    /// The second opinion on the lengths up to [`Strip::cross_checked_lengths`], if
    /// [`Options::cross_check`] has asked for one.
    pub cross_check: Option<CrossCheck>,
    /// Whether a certificate has been written for it.
    pub is_certified: bool,
    pub(crate) model: GrowingModel,
    pub(crate) evidence: Evidence,
    pub(crate) table: Table,
    /// No board is better.
    pub(crate) bound: Periodic,
    /// Some valid board is as good.
    pub(crate) reached: Periodic,
}

impl Strip {
    /// What the `evidence` shows of the classes of `grid`.
    pub(crate) fn new(sizes: &EverySize, evidence: Evidence, grid: Grid) -> Strip {
        let table = evidence.table(&sizes.model, vec![grid]);
        Strip {
            along: sizes.along[0].clone(),
            stopped: false,
            cross_check: None,
            is_certified: false,
            model: sizes.model.clone(),
            evidence,
            bound: periodic(&table, |class| class.bound, true),
            reached: periodic(&table, Class::score, false),
            table,
        }
    }

    /// Whether the boards meet the bound at every length.
    pub fn is_proven(&self) -> bool {
        self.optimum().is_some()
    }

    /// Whether all that was asked is done, even if that has left a gap.
    pub fn is_complete(&self) -> bool {
        !self.stopped && CrossCheck::is_done(&self.cross_check)
    }

    /// Some valid board of this length has this value; `None` if no board is known.
    pub fn value_at(&self, length: usize) -> Option<Number> {
        self.at(&self.reached, length)
    }

    /// No board of this length has a better value; `None` if no board is valid.
    pub fn bound_at(&self, length: usize) -> Option<Number> {
        self.at(&self.bound, length)
    }

    /// A cross-check solves each length from 1 to this one.
    pub fn cross_checked_lengths(&self) -> usize {
        cross_check::last_length(&self.bound)
    }

    /// The rules that its bound has weakened or left out, if it is not proven.
    pub fn dropped(&self) -> Vec<String> {
        let rules = &self.model.rules;
        let tightest =
            self.evidence.limits().rfind(|limit| limit.period > 0).filter(|_| !self.is_proven());
        let Some(band) = tightest.map(|limit| &limit.band) else { return Vec::new() };
        let mut dropped = Vec::new();
        for (place, total) in rules.totals.iter().enumerate() {
            if !band.kept.totals.contains(&place) && !dropped.contains(&total.text) {
                dropped.push(total.text.clone());
            }
        }
        if band.plan(rules, rules.symbols()).is_cut {
            let steps = band.kept.range.map_or("that go round the board".into(), |range| {
                format!("of more than {range} steps")
            });
            dropped.push(format!("non_attacking, for rides {steps}"));
        }
        dropped
    }

    fn at(&self, scores: &Periodic, length: usize) -> Option<Number> {
        let periods = length.saturating_sub(scores.values.len()).div_ceil(scores.period);
        let listed = scores.values[(length - periods * scores.period).checked_sub(1)?]?;
        let gain = &self.model.scores.unit * whole(scores.gain);
        Some(self.model.scores.value(listed) + gain * whole(periods))
    }

    pub(crate) fn optimum(&self) -> Option<&Periodic> {
        (self.bound == self.reached).then_some(&self.bound)
    }

    /// The boards that reach it at long lengths.
    pub(crate) fn series(&self) -> impl Iterator<Item = &Series> + Clone {
        self.evidence.boards.iter().filter(|series| series.stretches())
    }

    /// The model at length 1, with only those params that are the same at every length.
    pub(crate) fn shortest(&self) -> Model {
        self.model.at(self.model.sides([1]))
    }
}

/// The `score` of each class of a strip's `table`. All lengths get the highest gain. So unless this `is_bound`,
/// a class that gains less is left out.
fn periodic(table: &Table, score: impl Fn(&Class) -> Option<Growth>, is_bound: bool) -> Periodic {
    let regular = table.classes.iter().filter(|class| class.sizes[0].step > 0);
    let gain = regular.filter_map(&score).map(|growth| growth.0[1]).max().unwrap_or(0);
    let first = |class: &Class| {
        score(class)
            .filter(|growth| is_bound || class.sizes[0].step == 0 || growth.0[1] == gain)
            .map(|growth| growth.0[0])
    };
    Periodic {
        values: table.classes.iter().map(first).collect(),
        period: table.grids[0].period as usize,
        gain,
    }
    .simplest()
}

/// Works out the optimum of the model in `file` for every value of the param `along`, which must be
/// one side of the board. `params` sets the others.
pub fn strip(
    file: &ModelFile,
    params: &[(&str, i64)],
    along: &str,
    options: &Options,
) -> Result<Strip> {
    let sizes = EverySize::new(file, params, &[along])?;
    let mut gap = Gap {
        prover: Prover::new(&sizes.model, u64::MAX, &options.control),
        options,
        grounds: Vec::new(),
    };
    let ending = gap.close();
    let stopped = matches!(ending, Err(Error::Stopped));
    if !stopped || gap.prover.evidence.limits().all(|limit| limit.period == 0) {
        ending?;
    }
    let table = gap.prover.table(0);
    if table.is_contradictory() {
        return Err(Error::Fault("a checked board beats the strip's bound".into()));
    }
    let mut evidence = gap.prover.evidence;
    evidence.keep_boards(table.classes.iter().filter_map(|class| Some(class.reached?.0)));
    evidence.boards.sort_by_key(|series| (!series.stretches(), series.sides));
    let strip = Strip::new(&sizes, evidence, table.grids[0].clone());
    let second =
        || cross_check::cross_check(&sizes, &gap.grounds, [&strip.reached, &strip.bound], options);
    Ok(Strip { cross_check: options.cross_check.then(second).transpose()?, stopped, ..strip })
}

struct Gap<'a> {
    prover: Prover<'a>,
    options: &'a Options,
    /// Each length that the engines have solved, with what that rests on.
    grounds: Vec<(i32, Grounds)>,
}

impl Gap<'_> {
    /// Tightens the bound and improves the boards, until they meet.
    fn close(&mut self) -> Result<()> {
        let model = self.prover.model;
        let whole = Band { axis: model.axes[0], cuts: [None; 3], kept: Kept::default() };
        if !self.prover.settle_long(whole.axis, whole.cuts, LATER_WORK)? {
            let cause = "this strip passes a limit: its states are too many, or do not repeat";
            return Err(Error::input(
                cause,
                "try a narrower strip, or use a `sweep` for some lengths",
            ));
        }
        self.prover.work = LATER_WORK.max(self.prover.spent);
        // The engines may find boards that the readings have missed. Their solves grow dear, so they end when enough
        // regular lengths have fallen short.
        let Grid { regular, period, .. } = self.prover.table(0).grids[0];
        let mut misses_left = 2 * period + 6;
        for length in 1..regular + 6 * period + 4 * model.longest_reach() as i32 + 16 {
            if misses_left == 0 || self.prover.is_settled_far(&whole) {
                break;
            }
            let bound = self.prover.evidence.class(model, [length, 1].map(Stride::only)).bound;
            if self.solve(length)? < bound.map(|bound| bound.0[0]) && length >= regular {
                misses_left -= 1;
            }
        }
        let Grid { regular, period, .. } = self.prover.table(0).grids[0];
        let last = if self.prover.is_settled_far(&whole) {
            regular + period
        } else {
            self.grounds.len() as i32
        };
        self.prover.settle_short(whole.axis, whole.cuts, last)?;
        // A solve is harder to check than a reading, so it counts only where it must.
        let solved = std::mem::take(&mut self.prover.evidence.solved);
        for length in 1..=last {
            if !self.prover.is_settled(&whole, length) {
                match solved.iter().find(|(sides, _)| *sides == model.sides([length])) {
                    Some(&known) => self.prover.evidence.solved.push(known),
                    None => drop(self.solve(length)?),
                }
            }
        }
        Ok(())
    }

    /// The optimum at `length`, by every engine.
    fn solve(&mut self, length: i32) -> Result<Option<i64>> {
        let model = self.prover.model;
        let sides = model.sides([length]);
        let solution =
            solve(&model.at(sides), &Options { cross_check: false, ..self.options.silent() })?;
        if !solution.status.is_proven() {
            return Err(Error::Stopped);
        }
        let score = solution.value().map(|value| model.scores.score(value));
        self.prover.evidence.solved.push((sides, score));
        self.grounds.push((length, solution.grounds));
        if let Some(board) = solution.board {
            self.prover.take(board, sides)?;
        }
        Ok(score)
    }
}
