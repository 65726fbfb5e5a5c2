//! A problem as the searches of this module see it, with the tables that they share.

use std::cell::{Cell, OnceCell};

use super::Search;
use super::lines::Partitions;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::geometry::Slot;
use crate::search::contest::{Contest, MAX_TABLE, cached};
use crate::search::effort::Effort;
use crate::search::problem::Problem;

/// The work of making one entry of a table.
const WORK_PER_ENTRY: u64 = 30;

/// A problem, less its placed pieces. Searches choose among *options*: the places in `open`.
/// The scores that they see leave the placed pieces out.
pub struct Task<'a> {
    pub problem: &'a Problem<'a>,
    /// The slots that may be added, in rising order.
    pub open: Vec<Slot>,
    /// The score of each option.
    pub scores: Vec<i64>,
    pub seed: u64,
    contest: &'a Contest<'a>,
    placed_score: i64,
    engine: Cell<&'static str>,
    conflicts: OnceCell<Vec<Vec<u32>>>,
    partitions: OnceCell<Partitions>,
    symmetries: OnceCell<Vec<Vec<u32>>>,
}

impl<'a> Task<'a> {
    /// `None` if two placed pieces conflict.
    pub fn new(
        problem: &'a Problem<'a>,
        contest: &'a Contest<'a>,
        seed: u64,
    ) -> Result<Option<Task<'a>>> {
        let Some(open) = problem.open_slots(contest.control())? else { return Ok(None) };
        let score = |&slot: &Slot| problem.scores[slot as usize];
        Ok(Some(Task {
            problem,
            scores: open.iter().map(score).collect(),
            open,
            seed,
            contest,
            placed_score: problem.placed.iter().map(score).sum(),
            engine: Cell::new(""),
            conflicts: OnceCell::new(),
            partitions: OnceCell::new(),
            symmetries: OnceCell::new(),
        }))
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
        self.contest.control()
    }

    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(&self) -> i64 {
        self.contest.to_beat() - self.placed_score
    }

    /// No board scores more than this.
    pub fn bound(&self) -> i64 {
        self.contest.scoreboard.bound().saturating_sub(self.placed_score)
    }

    /// Posts the board of `options`, which has no conflict and no uncovered cell, if it obeys the constraints.
    pub fn offer(&self, options: impl IntoIterator<Item = usize>) -> Result<()> {
        let added = options.into_iter().map(|option| self.open[option]);
        let slots: Vec<Slot> = added.chain(self.problem.placed.iter().copied()).collect();
        if !self.problem.obeys_constraints(&slots) {
            return Ok(());
        }
        self.contest.scoreboard.offer(&self.problem.geometry.placement(slots), self.engine.get())
    }

    pub fn tighten(&self, bound: i64) -> Result<()> {
        self.contest.tighten(bound.saturating_add(self.placed_score), self.engine.get())
    }

    /// The options' one score, if they all have the same.
    pub fn common_score(&self) -> Option<i64> {
        self.scores.first().copied().filter(|first| self.scores.iter().all(|score| score == first))
    }

    pub fn option(&self, slot: Slot) -> Option<usize> {
        self.open.binary_search(&slot).ok()
    }

    /// The options that each one conflicts with. [`Error::Stopped`] if they are too many for `effort`.
    pub fn conflicts(&self, effort: &Effort) -> Result<&[Vec<u32>]> {
        let table = cached(&self.conflicts, || {
            let geometry = self.problem.geometry;
            let sample = self.open.iter().step_by(self.open.len() / 7 + 1);
            let most = sample.map(|&slot| geometry.conflicts_of(slot, usize::MAX).len()).max();
            self.afford(self.open.len() * most.unwrap_or(0).max(1), effort)?;
            let mut options = vec![None; geometry.slot_count()];
            (0..).zip(&self.open).for_each(|(option, &slot)| options[slot as usize] = Some(option));
            self.tabulate(|slot| {
                let others = geometry.conflicts_of(slot, usize::MAX).into_iter();
                others.filter_map(|other| options[other as usize]).collect()
            })
        })?;
        Ok(table)
    }

    /// [`Error::Stopped`] unless a table of about so many `entries` fits, and `effort` can pay for it.
    pub fn afford(&self, entries: usize, effort: &Effort) -> Result<()> {
        let fits = entries <= MAX_TABLE && WORK_PER_ENTRY * entries as u64 <= effort.left();
        if fits { Ok(()) } else { Err(Error::Stopped) }
    }

    /// A list for each option, from its slot. [`Error::Stopped`] if they grow far beyond what
    /// [`Task::afford`] allows, as they may where that was given a guess.
    pub fn tabulate(&self, list: impl Fn(Slot) -> Vec<u32>) -> Result<Vec<Vec<u32>>> {
        let mut room = 2 * MAX_TABLE;
        let row = |&slot: &Slot| {
            self.control().proceed()?;
            let mut list = list(slot);
            list.shrink_to_fit();
            room = room.checked_sub(list.len()).ok_or(Error::Stopped)?;
            Ok(list)
        };
        self.open.iter().map(row).collect()
    }

    /// The ways to split the options into lines.
    pub fn partitions(&self) -> Result<&Partitions> {
        cached(&self.partitions, || Partitions::new(self))
    }

    /// [`Contest::symmetries`], on the options.
    pub fn symmetries(&self) -> Result<Vec<&[u32]>> {
        let on_options = |images: &Vec<Slot>| {
            let image = |&slot: &Slot| self.option(images[slot as usize]);
            self.open
                .iter()
                .map(|s| image(s).expect("a symmetry keeps slots open") as u32)
                .collect()
        };
        let group = cached(&self.symmetries, || {
            Ok(self.contest.symmetries()?.iter().map(on_options).collect())
        })?;
        Ok(group.iter().map(Vec::as_slice).collect())
    }
}
