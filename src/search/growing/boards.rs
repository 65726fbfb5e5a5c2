//! Makes series of the boards that a reading finds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Prover, Reading};
use crate::kernel::check::{Verified, check};
use crate::kernel::error::Result;
use crate::kernel::growing::{Periodic, Rate, Run, Series, Sides};
use crate::kernel::local::symbols::{occupant_of, symbol_of};
use crate::kernel::local::{Band, LocalRules, Offset, Section, offsets};
use crate::kernel::model::{Cell, Placed, Placement};

/// The longest run that is tried, unless the bound has a longer period.
const MAX_RUN: i32 = 24;
/// A series is kept if it is the best so far with some such numbers of copies.
const PROBES: [i32; 6] = [0, 1, 2, 3, 60, 61];

/// Where the variables of a plan lie.
pub struct Shape {
    axis: usize,
    /// Those of the first line, by lane.
    cells: Vec<Offset>,
    /// An axis across, the run that is repeated along it, and how many more copies the least board has.
    fold: Option<(usize, Run, i32)>,
}

impl Shape {
    pub fn of(band: &Band, rules: &LocalRules, fold: Option<(usize, Run, i32)>) -> Shape {
        Shape { axis: band.axis, cells: Section::new(band, rules).cells, fold }
    }

    fn runs(&self) -> [Option<Run>; 3] {
        [0, 1, 2].map(|axis| self.fold.filter(|fold| fold.0 == axis).map(|fold| fold.1))
    }

    /// The sides and the pieces of the board whose variables have these `symbols`.
    fn board(&self, symbols: &[usize]) -> (Sides, Placement) {
        let mut on_cell = BTreeMap::new();
        for (line, symbols) in (0..).zip(symbols.chunks(self.cells.len())) {
            for (&(mut at), &symbol) in self.cells.iter().zip(symbols) {
                at[self.axis] += line;
                on_cell.insert(at, symbol);
            }
        }
        let mut sides = on_cell.last_key_value().map_or([0; 3], |(last, _)| last.map(|at| at + 1));
        if let Some((across, run, copies)) = self.fold {
            sides[across] += copies * run.period;
        }
        let piece_on = |at: Offset| {
            let mut original = at;
            if let Some((across, run, copies)) = self.fold {
                original[across] = run.original(at[across], copies);
            }
            Some(Placed::new(Cell::from_axes(at), occupant_of(on_cell[&original])?))
        };
        (sides, offsets(sides.map(|side| 0..side)).into_iter().filter_map(piece_on).collect())
    }
}

impl Prover<'_> {
    /// Takes the boards of `reading`. If it `may_go_on`, more lines are read until the series that come of them
    /// are as good as its boards for ever.
    pub(super) fn harvest(
        &mut self,
        reading: &mut Reading,
        shape: &Shape,
        may_go_on: bool,
    ) -> Result<()> {
        let may_go_on = may_go_on && reading.until_it_repeats()?;
        let periodic = reading.periodic.as_ref().map(Periodic::simplest);
        let weights = reading.transfer.plan.weights.clone();
        let horizon = periodic.as_ref().map_or(0, |one| one.values.len() + 6 * one.period + 16);
        // The lengths since the last that a board has added something at.
        let mut idle = 0;
        for lines in 1.. {
            let is_enough =
                lines > horizon || periodic.as_ref().is_some_and(|one| idle > 2 * one.period);
            if lines > reading.boards.len() && (!may_go_on || is_enough || !reading.next_line()?) {
                break;
            }
            idle += 1;
            let Some(symbols) = &reading.boards[lines - 1] else { continue };
            let (sides, board) = shape.board(symbols);
            let Ok(board) = check(self.repeater.model(sides), &board) else { continue };
            let scores = &self.model.scores.of_symbol;
            let by_line = symbols.chunks(weights.len()).map(|line| {
                line.iter().zip(&weights).map(|(&symbol, weight)| weight * scores[symbol]).sum()
            });
            let single = Series::new(self.model, board, sides, shape.runs());
            if let Some(periodic) =
                periodic.as_ref().filter(|_| sides[shape.axis] as usize == lines)
            {
                self.stretch(&single, shape.axis, &Vec::from_iter(by_line), Some(periodic))?;
            }
            if self.offer(single)? {
                idle = 0;
            }
        }
        Ok(())
    }

    /// Takes a `board` of a strip from elsewhere, with the run of it that gains most.
    pub fn take(&mut self, board: Verified, sides: Sides) -> Result<()> {
        let axis = self.model.axes[0];
        let mut by_line = vec![0; sides[axis] as usize];
        for at in offsets(sides.map(|side| 0..side)) {
            by_line[at[axis] as usize] +=
                self.model.scores.of_symbol[symbol_of(board.placement().at(Cell::from_axes(at)))];
        }
        let single = Series::new(self.model, board, sides, [None; 3]);
        self.stretch(&single, axis, &by_line, None)?;
        self.offer(single).map(drop)
    }

    /// Adds the best series that repeats some lines of `board` along `axis`. Those score so much `by_line`. If there
    /// is a `target`, they must gain as it does.
    fn stretch(
        &mut self,
        board: &Series,
        axis: usize,
        by_line: &[i64],
        target: Option<&Periodic>,
    ) -> Result<()> {
        let length = by_line.len() as i32;
        let longest = target.map_or(MAX_RUN, |target| MAX_RUN.max(4 * target.period as i32));
        let stride = self.model.rules.stride();
        let mut runs = BTreeMap::<_, Vec<Run>>::new();
        for period in (stride as i32..=length.min(longest)).step_by(stride) {
            for start in 0..=length - period {
                let rate = Rate::new(
                    by_line[start as usize..][..period as usize].iter().sum(),
                    period.into(),
                );
                if target.is_none_or(|target| rate == target.rate()) {
                    runs.entry((Reverse(rate), period)).or_default().push(Run { start, period });
                }
            }
        }
        for mut alike in runs.into_values() {
            alike.sort_by_key(|run| (2 * run.start + run.period - length).abs());
            for run in alike {
                let mut runs = board.runs;
                runs[axis] = Some(run);
                let series = Series::new(self.model, board.board.clone(), board.sides, runs);
                if !self.improves(&series) {
                    break;
                } else if self.offer(series)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn improves(&self, series: &Series) -> bool {
        let probes =
            offsets(series.runs.map(|run| 0..if run.is_some() { PROBES.len() as i32 } else { 1 }));
        probes.into_iter().any(|probe| {
            let sides = series.sides_with(probe.map(|place| PROBES[place as usize]));
            let score = series.score_at(sides);
            self.evidence.boards.iter().all(|known| known.score_at(sides) < score)
        })
    }

    /// Keeps `series` if it holds and is of use, and says whether it has.
    fn offer(&mut self, series: Series) -> Result<bool> {
        let is_kept = self.improves(&series) && self.repeater.holds(&series, self.control)?;
        if is_kept {
            self.evidence.boards.push(series);
        }
        Ok(is_kept)
    }
}
