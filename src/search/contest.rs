//! What all searches for the best board of one model share.

use std::cell::OnceCell;

use super::score_range::score_range;
use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Geometry, Slot, Tally, symmetries};
use crate::model::Placement;

/// The score of no board, and so also the bound of an infeasible model.
pub const NOTHING: i64 = i64::MIN;
/// The most entries of a table of conflicts, covers or symmetries.
pub const MAX_TABLE: usize = 4_000_000;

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

/// A scoreboard, with what the piece counts and the symmetries of its model add to it.
pub struct Contest<'a> {
    pub geometry: &'a Geometry<'a>,
    pub scoreboard: &'a dyn Scoreboard,
    /// No valid board scores less than the first, or more than the second.
    range: (i64, i64),
    symmetries: OnceCell<Vec<Vec<Slot>>>,
}

impl<'a> Contest<'a> {
    pub fn new(geometry: &'a Geometry, objective: &Tally, scoreboard: &'a dyn Scoreboard) -> Self {
        let range = score_range(geometry, objective);
        Contest { geometry, scoreboard, range, symmetries: OnceCell::new() }
    }

    pub fn control(&self) -> &Control {
        self.scoreboard.control()
    }

    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(&self) -> i64 {
        self.scoreboard.best_score().max(self.range.0 - 1)
    }

    /// Posts a bound. One that is below every valid board says that there is none.
    pub fn tighten(&self, bound: i64, engine: &'static str) -> Result<()> {
        self.scoreboard.tighten(if bound < self.range.0 { NOTHING } else { bound }, engine)
    }

    /// Posts the bound that takes no search.
    pub fn tighten_by_counts(&self) -> Result<()> {
        self.tighten(self.range.1, "piece counts")
    }

    /// Where each symmetry but the identity takes each slot; none if that is too large a table.
    pub fn symmetries(&self) -> Result<&[Vec<Slot>]> {
        let images = cached(&self.symmetries, || {
            let group = symmetries(self.geometry, MAX_TABLE, self.control())?.unwrap_or_default();
            Ok(group.iter().skip(1).map(|symmetry| symmetry.slot_images(self.geometry)).collect())
        })?;
        Ok(images)
    }
}

/// What `cell` holds, which `make` is asked for until it has once succeeded.
pub fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => make().map(|made| cell.get_or_init(|| made)),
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
