//! What the searches of one solve share.

use std::cell::{Cell, OnceCell};

use super::lines::Partitions;
use super::{Effort, Search};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::{Slot, symmetries};
use crate::model::Placement;
use crate::search::problem::Problem;

/// The score of no board, and so also the bound of an infeasible model.
pub const NOTHING: i64 = i64::MIN;
/// The most entries of a table of conflicts, covers or symmetries.
const MAX_TABLE: usize = 4_000_000;

/// Where the searches of one solve post their boards and bounds. More score is better.
pub trait Scoreboard {
    fn control(&self) -> &Control;

    fn best_score(&self) -> i64;

    fn bound(&self) -> i64;

    /// Takes a board that `engine` holds to be valid. If it is not, that is a fault.
    fn offer(&self, placement: &Placement, engine: &str) -> Result<()>;

    /// Takes `engine`'s proof that no board scores more than `bound`.
    fn tighten(&self, bound: i64, engine: &'static str) -> Result<()>;
}

/// A problem, less its placed pieces. Searches choose among *options*: the places in `open`.
/// The scores that they see leave the placed pieces out.
pub struct Task<'a> {
    pub problem: &'a Problem<'a>,
    /// The slots that may be added, in rising order.
    pub open: Vec<Slot>,
    /// The score of each option.
    pub scores: Vec<i64>,
    pub seed: u64,
    scoreboard: &'a dyn Scoreboard,
    placed_score: i64,
    /// No valid board scores less.
    least: i64,
    engine: Cell<&'static str>,
    conflicts: OnceCell<Vec<Vec<u32>>>,
    partitions: OnceCell<Partitions>,
    symmetries: OnceCell<Vec<Vec<u32>>>,
}

impl<'a> Task<'a> {
    /// `None` if two placed pieces conflict.
    pub fn new(
        problem: &'a Problem<'a>,
        scoreboard: &'a dyn Scoreboard,
        least: i64,
        seed: u64,
    ) -> Option<Task<'a>> {
        let open = problem.open_slots()?;
        let score = |&slot: &Slot| problem.scores[slot as usize];
        Some(Task {
            problem,
            scores: open.iter().map(score).collect(),
            open,
            seed,
            scoreboard,
            placed_score: problem.placed.iter().map(score).sum(),
            least,
            engine: Cell::new(""),
            conflicts: OnceCell::new(),
            partitions: OnceCell::new(),
            symmetries: OnceCell::new(),
        })
    }

    /// Runs each of `searches` with `budget` units of work. [`Error::Stopped`] if the solve is over.
    pub fn attempt(&self, searches: &[Search], budget: u64) -> Result<()> {
        let control = self.control();
        for search in searches {
            control.proceed()?;
            self.engine.set(search.name);
            match (search.run)(self, &mut Effort::new(budget, control)) {
                Ok(()) | Err(Error::Stopped) => {}
                Err(error) => return Err(error),
            }
        }
        control.proceed()
    }

    pub fn control(&self) -> &Control {
        self.scoreboard.control()
    }

    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(&self) -> i64 {
        self.scoreboard.best_score().max(self.least - 1) - self.placed_score
    }

    /// No board scores more than this.
    pub fn bound(&self) -> i64 {
        self.scoreboard.bound().saturating_sub(self.placed_score)
    }

    /// Posts the board of `options`, which has no conflict and no uncovered cell, if it obeys the constraints.
    pub fn offer(&self, options: impl IntoIterator<Item = usize>) -> Result<()> {
        let added = options.into_iter().map(|option| self.open[option]);
        let slots: Vec<Slot> = added.chain(self.problem.placed.iter().copied()).collect();
        if !self.problem.obeys_constraints(&slots) {
            return Ok(());
        }
        self.scoreboard.offer(&self.problem.geometry.placement(slots), self.engine.get())
    }

    pub fn tighten(&self, bound: i64) -> Result<()> {
        let bound = bound.saturating_add(self.placed_score);
        self.scoreboard.tighten(if bound < self.least { NOTHING } else { bound }, self.engine.get())
    }

    /// The options' one score, if they all have the same.
    pub fn common_score(&self) -> Option<i64> {
        self.scores.first().copied().filter(|first| self.scores.iter().all(|score| score == first))
    }

    pub fn option(&self, slot: Slot) -> Option<usize> {
        self.open.binary_search(&slot).ok()
    }

    /// The options that each one conflicts with. [`Error::Stopped`] if they are too many for `effort`.
    pub fn conflicts(&self, effort: &mut Effort) -> Result<&[Vec<u32>]> {
        if self.conflicts.get().is_none() {
            let geometry = self.problem.geometry;
            let sample = self.open.iter().step_by(self.open.len() / 7 + 1);
            let most = sample.map(|&slot| geometry.conflicts_of(slot, usize::MAX).len()).max();
            self.afford(self.open.len() * most.unwrap_or(0), effort)?;
            let mut options = vec![None; geometry.slot_count()];
            (0..).zip(&self.open).for_each(|(option, &slot)| options[slot as usize] = Some(option));
            let of = |&slot: &Slot| {
                self.control().proceed()?;
                let others = geometry.conflicts_of(slot, usize::MAX).into_iter();
                Ok(others.filter_map(|other| options[other as usize]).collect())
            };
            let table = self.open.iter().map(of).collect::<Result<_>>()?;
            return Ok(self.conflicts.get_or_init(|| table));
        }
        Ok(self.conflicts.get_or_init(Vec::new))
    }

    /// [`Error::Stopped`] unless a table of so many `entries` fits, and `effort` can pay for it.
    pub fn afford(&self, entries: usize, effort: &Effort) -> Result<()> {
        let fits = entries <= MAX_TABLE && 30 * entries as u64 <= effort.left();
        if fits { Ok(()) } else { Err(Error::Stopped) }
    }

    /// The ways to split the options into lines.
    pub fn partitions(&self) -> Result<&Partitions> {
        match self.partitions.get() {
            Some(partitions) => Ok(partitions),
            None => Partitions::new(self, self.control())
                .map(|found| self.partitions.get_or_init(|| found)),
        }
    }

    /// Where each symmetry but the identity takes each option; none if that is too large a table.
    pub fn symmetries(&self) -> Result<Vec<&[u32]>> {
        if self.symmetries.get().is_none() {
            let geometry = self.problem.geometry;
            let mut group = symmetries(geometry.model, self.control())?;
            group.truncate(if group.len() * self.open.len() > MAX_TABLE { 1 } else { group.len() });
            let on_options = |images: Vec<Slot>| {
                let image = |&slot: &Slot| {
                    self.option(images[slot as usize]).expect("a symmetry keeps slots open")
                };
                self.open.iter().map(|slot| image(slot) as u32).collect()
            };
            self.symmetries.get_or_init(|| {
                group[1..].iter().map(|s| on_options(s.slot_images(geometry))).collect()
            });
        }
        Ok(self.symmetries.get().into_iter().flatten().map(Vec::as_slice).collect())
    }
}

/// The symmetries of `group` that leave `option` where it is.
///
/// Once every board with `option` has been searched, no board with one of its images is needed.
/// That holds as long as `group` keeps the options chosen so far, and so a search narrows it.
#[inline(always)]
pub fn stabiliser<'g>(group: &[&'g [u32]], option: usize) -> Vec<&'g [u32]> {
    group.iter().copied().filter(|images| images[option] as usize == option).collect()
}
