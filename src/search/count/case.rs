//! What every counting search is asked: a case, which is the boards that agree on some slots.

use super::sink::Sink;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::Slot;
use crate::problem::instance::{Orbits, Relations};

/// The valid boards that hold `filled`, hold none of `banned`, and are made of whole `orbits`.
#[derive(Clone)]
pub struct Case<'a> {
    pub filled: Vec<Slot>,
    pub banned: Vec<Slot>,
    pub orbits: Option<&'a Orbits>,
    /// How many boards each of these stands for.
    pub weight: u64,
}

impl<'a> Case<'a> {
    pub fn whole(orbits: Option<&'a Orbits>) -> Case<'a> {
        Case { filled: Vec::new(), banned: Vec::new(), orbits, weight: 1 }
    }

    /// All the boards of `relations`.
    pub fn of(relations: &'a Relations) -> Case<'a> {
        Case::whole(relations.orbits.as_ref())
    }

    /// The part of this case that also holds `filled` and lacks `banned`.
    pub fn narrowed(&self, filled: &[Slot], banned: &[Slot]) -> Case<'a> {
        let filled = [&self.filled, filled].concat();
        let banned = [&self.banned, banned].concat();
        Case { filled, banned, ..*self }
    }

    /// The next slot round the orbit of `slot`.
    #[inline(always)]
    pub fn mate(&self, slot: Slot) -> Slot {
        self.orbits.map_or(slot, |orbits| orbits.next(slot))
    }

    /// The slots that are filled along with `slot`, itself first.
    #[inline(always)]
    pub fn orbit(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), move |&at| Some(self.mate(at)).filter(|&to| to != slot))
    }
}

/// Where a search would branch next.
pub struct Fork {
    /// Undecided slots; none if the case is a single board.
    pub slots: Vec<Slot>,
    /// How many slots are undecided in all, as a measure of the work left.
    pub undecided: usize,
}

/// A search through the valid boards of one model and score.
pub trait Enumerator: Send + Sync {
    /// `None` if `case` plainly has no board. The answer depends on nothing but the case.
    fn probe(&self, case: &Case) -> Option<Fork>;

    /// Gives `sink` each board of `case` once, or their number where it wants no more boards.
    fn search(&self, case: &Case, sink: &mut Sink) -> Attempt<()>;

    fn work_per_probe(&self) -> usize;

    /// Whether a search that is cut short goes on from there when it is given the same case again.
    /// Such a one learns as it goes, and does best on the whole model.
    fn learns(&self) -> bool {
        false
    }
}

impl dyn Enumerator + '_ {
    /// [`Enumerator::probe`], with its work counted.
    pub fn fork(&self, case: &Case, effort: &mut Effort) -> Result<Option<Fork>> {
        let work = self.work_per_probe() + 20 * (case.filled.len() + case.banned.len());
        effort.charge(work)?;
        Ok(self.probe(case))
    }
}
