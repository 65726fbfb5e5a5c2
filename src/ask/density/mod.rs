//! The best value for each cell of the endless board: a periodic board, and a bound that meets it.
//!
//! The search goes in rounds. Each tries larger cells for the board, and larger windows and bands for the bound.

mod charges;
mod exact;
mod lattices;
pub mod question;
mod report;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

use num_traits::ToPrimitive;

use super::growing::endless;
use crate::engines::options::Options;
use crate::kernel::Status;
use crate::kernel::control::{Control, Progress};
use crate::kernel::error::{Error, Result};
use crate::kernel::growing::{GrowingModel, Sides};
use crate::kernel::local::{
    Band, Ceiling, Cut, Kept, LocalRules, PeriodicBoard, Test, Transfer, Window, offsets,
};
use crate::kernel::model::{Number, whole};
use crate::problem::effort::MILLISECOND;
use crate::read::ModelFile;
use crate::search::growing::Reading;

/// What one round tries.
struct Round {
    /// The most cells of a periodic board's cell, on a flat board and on cubes.
    area: (i32, i32),
    /// The most fillings of a window.
    fillings: usize,
    /// The work of reading one band, or one cell.
    work: u64,
}

const ROUNDS: [Round; 5] = [
    Round { area: (8, 4), fillings: 2_000, work: 30 * MILLISECOND },
    Round { area: (16, 8), fillings: 40_000, work: 300 * MILLISECOND },
    Round { area: (25, 12), fillings: 150_000, work: 3_000 * MILLISECOND },
    Round { area: (36, 16), fillings: 700_000, work: 10_000 * MILLISECOND },
    Round { area: (50, 20), fillings: 2_000_000, work: 20_000 * MILLISECOND },
];

/// The longest side of a window, and the most cells across a band.
const MAX_SIDE: i32 = 9;
const MAX_ACROSS: i32 = 12;

/// The answer of [`density`]. It displays as the program's text, and serialises to its JSON.
#[derive(Clone)]
#[non_exhaustive]
pub struct Density {
    /// Whether the work was cut short.
    pub stopped: bool,
    /// Whether the model has `mixed`, which plays no part on an endless board.
    pub ignores_mixed: bool,
    /// Whether a certificate has been written for it.
    pub is_certified: bool,
    /// The wall time taken.
    pub elapsed: Duration,
    pub(crate) model: GrowingModel,
    pub(crate) board: Option<PeriodicBoard>,
    /// No board scores more for each cell. `None` if none is valid.
    pub(crate) most: Option<Number>,
    /// Why that is so, unless it is the score of the best symbol.
    pub(crate) ceiling: Option<Ceiling>,
}

impl Density {
    /// With no board, and the bound that needs no rule.
    pub(crate) fn unknown(file: &ModelFile, params: &[(&str, i64)]) -> Result<Density> {
        let (model, ignores_mixed) = endless(file, params)?;
        let most = Some(whole(model.scores.best()));
        Ok(Density {
            stopped: false,
            ignores_mixed,
            is_certified: false,
            elapsed: Duration::ZERO,
            model,
            board: None,
            most,
            ceiling: None,
        })
    }

    /// How far it is settled.
    pub fn status(&self) -> Status {
        match (&self.board, &self.most) {
            (_, None) => Status::Infeasible,
            (None, _) => Status::Unknown,
            (Some(board), Some(most)) if board.density == *most => Status::Optimal,
            _ => Status::Feasible,
        }
    }

    /// What the best periodic board has for each cell, if one is known.
    pub fn value(&self) -> Option<Number> {
        Some(&self.board.as_ref()?.density * &self.model.scores.unit)
    }

    /// No endless board has a better value for each cell; `None` if none is valid.
    pub fn bound(&self) -> Option<Number> {
        Some(self.most.as_ref()? * &self.model.scores.unit)
    }

    /// The shifts under which that board stays the same, as rows, columns and perhaps layers.
    pub fn periods(&self) -> Vec<Vec<i32>> {
        let dimensions = self.model.axes.len();
        let periods = self.board.iter().flat_map(|board| board.periods.0);
        periods.take(dimensions).map(|period| period[..dimensions].to_vec()).collect()
    }
}

/// Works out the best value for each cell of the endless board, for the model in `file` with these `params`.
/// Its size and any joined edges play no part.
pub fn density(file: &ModelFile, params: &[(&str, i64)], options: &Options) -> Result<Density> {
    in_rounds(file, params, &ROUNDS, &options.control)
}

fn in_rounds(
    file: &ModelFile,
    params: &[(&str, i64)],
    rounds: &[Round],
    control: &Control,
) -> Result<Density> {
    let start = control.now();
    let found = Density::unknown(file, params)?;
    let rules = found.model.rules.endless();
    let mut search =
        Search { found, rules, control, windows: BTreeSet::new(), bands: BTreeSet::new(), area: 0 };
    let stopped = match search.run(rounds) {
        Err(Error::Stopped) => true,
        ending => ending.map(|()| false)?,
    };
    if search.found.board.as_ref().map(|board| &board.density) > search.found.most.as_ref() {
        return Err(Error::Fault("a checked board beats the bound on the density".into()));
    }
    Ok(Density { stopped, elapsed: control.since(start), ..search.found })
}

struct Search<'a> {
    found: Density,
    /// Those of the endless board.
    rules: LocalRules,
    control: &'a Control,
    /// The windows that have been tried, each with the board's density then, and the bands that have been read.
    windows: BTreeSet<(Sides, Option<Number>)>,
    bands: BTreeSet<(usize, Sides)>,
    /// The largest cell that has been tried.
    area: i32,
}

impl Search<'_> {
    fn run(&mut self, rounds: &[Round]) -> Result<()> {
        self.lower_to(self.rules.bound_on_average(), Ceiling::Average);
        for round in rounds {
            let largest =
                if self.found.model.axes.len() == 2 { round.area.0 } else { round.area.1 };
            while self.area < largest && !self.is_done() {
                self.area += 1;
                self.try_area(self.area, round.work / 10)?;
            }
            self.try_bands(round.work)?;
            self.try_windows(round.fillings)?;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.found.status().is_proven()
    }

    fn tell(&self) {
        let shown = |number: Option<Number>| number.and_then(|number| number.to_f64());
        self.control.report(Progress::Bounds {
            value: shown(self.found.value()),
            bound: shown(self.found.bound()),
        });
    }

    fn lower_to(&mut self, bound: Option<Number>, ceiling: Ceiling) {
        let bound = self.rules.attainable(bound);
        if bound < self.found.most {
            self.found.most = bound;
            self.found.ceiling = Some(ceiling);
            self.tell();
        }
    }

    /// The boxes with sides up to the `longest`, the smallest first. Of two that the rules treat alike, it has one.
    fn boxes(&self, longest: i32) -> Vec<Sides> {
        let mut boxes = offsets(self.rules.sides.map(|side| 1..side.unwrap_or(longest) + 1));
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            if self.treats_alike(one, other) {
                boxes.retain(|sides| sides[one] <= sides[other]);
            }
        }
        boxes.sort_by_key(|sides| (sides.iter().product::<i32>(), sides.iter().copied().max()));
        boxes
    }

    /// Whether the tests stay the same if two axes are swapped.
    fn treats_alike(&self, one: usize, other: usize) -> bool {
        let swapped = |test: &Test<Sides>| {
            test.replaced(&|mut at: Sides, yes, no| {
                at.swap(one, other);
                Test::cell(at, yes, no)
            })
        };
        self.rules.sides[other].is_none()
            && self
                .rules
                .tests
                .iter()
                .all(|(test, _)| self.rules.tests.contains(&(swapped(test), None)))
    }

    /// Reads ever wider bands, until some are too much `work`.
    fn try_bands(&mut self, work: u64) -> Result<()> {
        let axes = self.found.model.axes.clone();
        let mut bands = Vec::new();
        for sides in self
            .boxes(MAX_ACROSS)
            .into_iter()
            .filter(|sides| sides.iter().product::<i32>() <= MAX_ACROSS)
        {
            bands.extend(axes.iter().find(|&&axis| sides[axis] == 1).map(|&axis| (axis, sides)));
        }
        let mut too_wide = Vec::<Sides>::new();
        for (axis, sides) in bands {
            let is_hopeless =
                too_wide.iter().any(|other| (0..3).all(|axis| other[axis] <= sides[axis]))
                    || too_wide.len() > 3;
            if self.is_done() || is_hopeless || self.bands.contains(&(axis, sides)) {
                continue;
            }
            let cut = |own: usize| {
                Some(Cut { width: sides[own], edges: [false; 2] })
                    .filter(|_| own != axis && axes.contains(&own))
            };
            let band = Band {
                axis,
                cuts: [0, 1, 2].map(cut),
                kept: Kept { range: Some(3), ..Kept::default() },
            };
            let plan = band.plan(&self.rules, self.rules.symbols());
            let mut reading = Reading::new(Transfer::new(&plan, work, self.control), &self.rules);
            if !reading.until_it_repeats()? {
                too_wide.push(sides);
            } else if let Some(limit) = reading.limit(&band, &self.rules) {
                self.bands.insert((axis, sides));
                self.lower_to(limit.density(&self.rules), Ceiling::Band(limit));
            }
        }
        Ok(())
    }

    /// Seeks tables for each window that is about as long as it is wide, and has at most so many `fillings`.
    fn try_windows(&mut self, most: usize) -> Result<()> {
        let mut too_large = Vec::<Sides>::new();
        for sides in self.boxes(MAX_SIDE) {
            let lengths = Vec::from_iter(self.found.model.axes.iter().map(|&axis| sides[axis]));
            let is_squat = lengths.iter().all(|one| lengths.iter().all(|other| one - other <= 2));
            let is_hopeless =
                too_large.iter().any(|other| (0..3).all(|axis| other[axis] <= sides[axis]));
            let target = self.found.board.as_ref().map(|board| board.density.clone());
            if self.is_done()
                || !is_squat
                || is_hopeless
                || self.windows.contains(&(sides, target.clone()))
            {
                continue;
            }
            let window = Window::new(&self.rules, sides);
            let fillings = window
                .as_ref()
                .map(|window| window.fillings(2 * most, self.control))
                .transpose()?
                .flatten();
            let Some((window, fillings)) =
                window.zip(fillings.filter(|fillings| fillings.len() <= most))
            else {
                too_large.push(sides);
                continue;
            };
            self.control.remark(|| {
                format!(
                    "the window {} has {} fillings",
                    report::size(&self.found.model, sides),
                    fillings.len()
                )
            });
            self.windows.insert((sides, target.clone()));
            // With no board, the aim is a bound that none can reach.
            let target = target.unwrap_or_else(|| {
                whole(self.rules.scores[1..].iter().copied().min().unwrap_or(0) - 1)
            });
            let tables = charges::tables(&window, &fillings, &target, self.control)?;
            self.lower_to(window.bound(&fillings, &tables), Ceiling::Window(tables));
        }
        Ok(())
    }
}
