//! The best checked board at each length so far, and the series that carry them on for ever.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::lengths::Lengths;
use super::series::{Repeater, Series};
use crate::check::Verified;
use crate::effort::{Effort, MILLISECOND, if_possible};
use crate::error::{Error, Result};
use crate::geometry::reduce;
use crate::instance::Instance;
use crate::model::Placement;
use crate::options::Options;
use crate::portfolio::verify;
use crate::search::frontier::{self, Periodic};
use crate::study::solve::solve;

/// The work that the search for one board may take.
const MOST_WORK: u64 = 2_000 * MILLISECOND;
/// The longest common period of the series that are used together.
const MAX_PERIOD: usize = 360;

/// What is known of one length.
#[derive(Clone, Default)]
struct Known {
    score: Option<i64>,
    /// One with that score, unless a series has given it.
    board: Option<Placement>,
    is_sought: bool,
    /// The engines that have proved the score optimal, if any have.
    provers: BTreeSet<String>,
}

pub struct Boards<'a> {
    lengths: &'a Lengths<'a>,
    options: &'a Options,
    repeater: Repeater<'a>,
    known: BTreeMap<usize, Known>,
    series: Vec<Series>,
    /// Whether the frontier has proved too large for the quick search.
    is_too_wide: bool,
}

impl<'a> Boards<'a> {
    pub fn new(lengths: &'a Lengths, options: &'a Options) -> Result<Boards<'a>> {
        let (repeater, known) = (Repeater::new(lengths)?, BTreeMap::new());
        Ok(Boards { lengths, options, repeater, known, series: Vec::new(), is_too_wide: false })
    }

    fn score(&self, length: usize) -> Option<i64> {
        self.known.get(&length)?.score
    }

    pub fn provers(&self, length: usize) -> BTreeSet<String> {
        self.known.get(&length).map(|known| known.provers.clone()).unwrap_or_default()
    }

    /// The best board of this length so far.
    pub fn best(&self, length: usize) -> Option<Placement> {
        let longest = self.series.iter().max_by_key(|series| series.score_at(length));
        match longest.filter(|series| series.score_at(length) >= self.score(length)) {
            Some(series) => Some(series.stretched(self.lengths.axis, series.copies_for(length)?)),
            None => self.known.get(&length)?.board.clone(),
        }
    }

    /// Looks for a board that meets `bound`: in the series, and then among the boards with no endless rider.
    pub fn seek(&mut self, length: usize, bound: &Periodic) -> Result<()> {
        self.options.control.proceed()?;
        let stretched = self.series.iter().filter_map(|s| Some((s.score_at(length)?, s)));
        if let Some((score, series)) = stretched.max_by_key(|&(score, _)| score)
            && Some(score) > self.score(length)
        {
            let board = series.stretched(self.lengths.axis, series.copies_for(length).unwrap_or(0));
            let board = verify(self.repeater.model(length)?, &board, "a repeating board")?;
            self.known.entry(length).or_default().score =
                Some(self.repeater.objective.score(board.value()));
        }
        let known = self.known.entry(length).or_default();
        if known.score >= bound.at(length)
            || self.is_too_wide
            || std::mem::replace(&mut known.is_sought, true)
        {
            return Ok(());
        }
        let whole = self.repeater.model(length)?.clone();
        let mut model = whole.clone();
        let relaxed = reduce(&whole).map(|reduction| reduction.relaxed);
        for (piece, kept) in model.pieces.iter_mut().zip(&relaxed.as_ref().unwrap_or(&whole).pieces)
        {
            piece.addable = kept.addable && self.lengths.reach(piece).endless.is_empty();
        }
        let (instance, control) =
            (Instance::new(&model, &self.options.control)?, &self.options.control);
        let Ok(relations) = instance.relations() else { return Ok(()) };
        let found =
            if_possible(frontier::optimum(relations, &mut Effort::new(MOST_WORK, control)))?;
        self.is_too_wide = found.is_none();
        let Some(best) = found.flatten() else { return Ok(()) };
        self.take(
            verify(&whole, &instance.geometry.placement(best), "the frontier")?,
            length,
            bound,
        )
    }

    /// The optimum at `length`, by every engine.
    pub fn solve(&mut self, length: usize, bound: &Periodic) -> Result<Option<i64>> {
        if self.provers(length).is_empty() {
            let solution = solve(
                self.repeater.model(length)?,
                &Options { cross_check: false, ..self.options.silent() },
            )?;
            if !solution.status.is_proven() {
                return Err(Error::Stopped);
            }
            self.known.entry(length).or_default().provers = solution.provers;
            solution.board.map_or(Ok(()), |board| self.take(board, length, bound))?;
        }
        Ok(self.score(length))
    }

    fn take(&mut self, board: Verified, length: usize, bound: &Periodic) -> Result<()> {
        let score = Some(self.repeater.objective.score(board.value()));
        let known = self.known.entry(length).or_default();
        if score > known.score {
            (known.score, known.board) = (score, Some(board.placement().clone()));
        }
        let is_outdone =
            |series: &Series| series.score_at(length) >= score && bound.rate() <= series.rate();
        if !self.series.iter().any(is_outdone) {
            self.series.extend(self.repeater.best_series(
                &board,
                length,
                bound,
                &self.options.control,
            )?);
        }
        Ok(())
    }

    /// The scores that the series reach at long lengths, and the series that it takes.
    /// Up to where they all have begun, it has the scores that are known.
    pub fn scores(&self) -> (Periodic, Vec<&Series>) {
        let steepest = self.series.iter().map(Series::rate).max();
        let mut usable: Vec<&Series> =
            self.series.iter().filter(|series| Some(series.rate()) == steepest).collect();
        usable.sort_by_key(|series| (series.period, series.length));
        let mut period = 1;
        usable.retain(|series| {
            let common = period.lcm(&series.period);
            period = if common <= MAX_PERIOD { common } else { period };
            period == common
        });

        let best_known = |length| {
            self.series.iter().map(|s| s.score_at(length)).fold(self.score(length), Option::max)
        };
        let last = self.known.keys().next_back().copied().unwrap_or(0);
        let mut values: Vec<Option<i64>> = (1..=last).map(best_known).collect();
        let mut is_used = vec![false; usable.len()];
        for length in last + 1..=last + period {
            let best = usable.iter().filter_map(|series| series.score_at(length)).max();
            let first =
                usable.iter().position(|series| best.is_some() && series.score_at(length) == best);
            first.into_iter().for_each(|index| is_used[index] = true);
            values.push(best);
        }
        let gain = usable.first().map_or(0, |series| series.gain * (period / series.period) as i64);
        let used = usable
            .into_iter()
            .zip(is_used)
            .filter_map(|(series, is_used)| is_used.then_some(series));
        (Periodic { values, period, gain }.simplest(), used.collect())
    }
}
