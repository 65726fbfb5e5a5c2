//! What one engine is given: the instance, and the ledger to which it posts under its own name.

use std::sync::Arc;

use super::Listing;
use crate::engines::options::Options;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::{Slot, Symmetry, symmetries};
use crate::problem::instance::{Instance, Map, NOTHING, Relations};
use crate::run::grounds::{Ground, Grounds};
use crate::run::ledger::Ledger;

/// The most added pieces that are few, in a cover and in a packing.
const FEW_COVERING: usize = 10;
const FEW_PACKED: usize = 24;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub instance: &'a Instance,
    pub ledger: &'a Arc<Ledger>,
    pub options: &'a Options,
    pub(super) listing: &'static Listing,
}

impl<'a> Task<'a> {
    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(self) -> i64 {
        self.ledger.to_beat().max(self.instance.range.0 - 1)
    }

    /// Whether the engine may make this `reduction`. Its bounds then name that among their grounds.
    pub fn may_use(self, reduction: Ground) -> bool {
        self.listing.reductions.contains(&reduction) && self.options.may_use(reduction)
    }

    /// The symmetries that it may use, the identity first; or none.
    pub fn group(self, effort: &mut Effort) -> Attempt<&'a [Map]> {
        if self.may_use(Ground::SYMMETRY) { self.instance.group(effort) } else { Ok(&[]) }
    }

    /// The group less the identity, for a search to narrow as it goes.
    pub fn symmetries(self, effort: &mut Effort) -> Attempt<Vec<&'a Map>> {
        Ok(self.group(effort)?.iter().skip(1).collect())
    }

    /// The group as maps of the cells, for an engine that does not work on slots.
    pub fn group_of_cells(self, effort: &Effort) -> Result<Vec<Symmetry>> {
        if !self.may_use(Ground::SYMMETRY) {
            return Ok(Vec::new());
        }
        Ok(symmetries(&self.instance.geometry.with_every_slot(), effort.control)?
            .unwrap_or_default())
    }

    /// Posts the board of `slots`. If it is not valid, that is a fault.
    pub fn offer(&self, slots: impl IntoIterator<Item = Slot>) -> Result<()> {
        self.ledger.offer(&self.instance.geometry.placement(slots), self.listing.title)?;
        Ok(())
    }

    /// Posts the board of `slots` if it is valid, for an engine that knows only some of the constraints.
    pub fn propose(&self, slots: impl IntoIterator<Item = Slot>) -> Result<()> {
        self.ledger.consider(&self.instance.geometry.placement(slots))?;
        Ok(())
    }

    /// Posts the placed pieces and the orbits of the `added` ones, if they obey the constraints.
    /// They must have no conflict, and leave no cell uncovered.
    pub fn offer_with_placed(
        &self,
        relations: &Relations,
        added: impl IntoIterator<Item = Slot>,
    ) -> Result<()> {
        let added = added.into_iter().flat_map(|slot| relations.geometry.slot_orbit(slot));
        let slots: Vec<Slot> = added.chain(relations.placed.iter().copied()).collect();
        if relations.obeys_constraints(&slots) { self.offer(slots) } else { Ok(()) }
    }

    /// Posts a proof that no board scores more than `bound`.
    pub fn tighten(&self, bound: i64) -> Result<()> {
        self.tighten_with(bound, &Grounds::default())
    }

    /// Like [`Task::tighten`], for a proof that also rests on the `inner` grounds of smaller problems.
    pub fn tighten_with(&self, bound: i64, inner: &Grounds) -> Result<()> {
        let is_below_every_board = bound < self.instance.range.0;
        let bound = if is_below_every_board { NOTHING } else { bound };
        if bound >= self.ledger.bound() {
            return Ok(());
        }
        let mut grounds = self.listing.grounds(self.instance, self.options);
        grounds.add_all(inner);
        self.ledger.tighten(bound, self.listing.title, grounds)
    }

    /// Posts that a whole search has met no board that beats [`Task::to_beat`].
    pub fn close(&self) -> Result<()> {
        self.tighten(self.to_beat())
    }

    /// Whether attacks are counted that added pieces can stop. The exact searches then seldom find the best board.
    pub fn counts_open_rides(&self) -> bool {
        self.instance.problem().counts_attacks() && self.instance.relations_with_logic().is_err()
    }

    /// Whether few pieces are added, going by the best board so far and by the counts.
    /// A search that places one piece at a time does best then, and the LP's bound otherwise.
    pub fn has_few_pieces(&self) -> bool {
        let problem = self.instance.problem();
        let has_cover = self.instance.relations_with_logic().is_ok_and(Relations::has_cover);
        let few = if has_cover || problem.cover().is_some() { FEW_COVERING } else { FEW_PACKED };
        self.ledger.best_pieces().max(self.instance.least_pieces)
            <= few + problem.placed.pieces().len()
    }
}
