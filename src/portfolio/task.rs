//! What one engine is given: the instance, and the ledger to which it posts under its own name.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Ledger;
use crate::error::Result;
use crate::geometry::{Slot, span_of};
use crate::instance::{Instance, NOTHING, Relations};
use crate::model::Term;
use crate::options::Options;

/// The most added pieces that are few, in a cover and in a packing.
const FEW_COVERING: usize = 10;
const FEW_PACKED: usize = 24;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub instance: &'a Instance,
    pub ledger: &'a Arc<Ledger>,
    pub options: &'a Options,
    pub(super) title: &'static str,
}

impl Task<'_> {
    /// A board is of use only if it scores more than this.
    #[inline]
    pub fn to_beat(self) -> i64 {
        self.ledger.to_beat().max(self.instance.range.0 - 1)
    }

    /// Posts the board of `slots`. If it is not valid, that is a fault.
    pub fn offer(&self, slots: impl IntoIterator<Item = Slot>) -> Result<()> {
        self.ledger.offer(&self.instance.geometry.placement(slots), self.title)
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
        self.tighten_with(bound, &BTreeSet::new())
    }

    /// Like [`Task::tighten`], for a proof that rests on those of the `inner_provers`.
    pub fn tighten_with(&self, bound: i64, inner_provers: &BTreeSet<String>) -> Result<()> {
        let is_below_every_board = bound < self.instance.range.0;
        let bound = if is_below_every_board { NOTHING } else { bound };
        self.ledger.tighten_with(bound, self.title, inner_provers)
    }

    /// Posts that a whole search has met no board that beats [`Task::to_beat`].
    pub fn close(&self) -> Result<()> {
        self.tighten(self.to_beat())
    }

    /// Whether few pieces are added, going by the best board so far and by the counts.
    /// A search that places one piece at a time does best then, and the LP's bound otherwise.
    pub fn has_few_pieces(&self) -> bool {
        let model = self.instance.model();
        let least = |piece| span_of(model, Term::Count(piece)).min?.try_into().ok();
        let required = model.piece_ids().filter_map(least).fold(0, usize::saturating_add);
        let few = if model.cover.is_some() { FEW_COVERING } else { FEW_PACKED };
        self.ledger.best_pieces().max(required) <= few + model.placed.pieces().len()
    }
}
