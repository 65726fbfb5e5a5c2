//! Ways to swap types.

use super::features::Features;
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::model::{PieceId, PieceSet};
use crate::problem::geometry::Geometry;

/// The types that become others, each with that other. The default swaps none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swap(Vec<(PieceId, PieceId)>);

impl Swap {
    /// The swaps within each of `sets` that keep all that holds wherever a piece stands. The default
    /// comes first. There are none if the constraints are too large to compare.
    pub fn all(geometry: &Geometry, sets: &[PieceSet], control: &Control) -> Result<Vec<Swap>> {
        let Some(features) = Features::new(geometry, control)? else { return Ok(Vec::new()) };
        let mut swaps = vec![Swap::default()];
        for &set in sets {
            for from in set.iter() {
                let mut longer = Vec::new();
                for Swap(pairs) in &swaps {
                    let taken: PieceSet = pairs.iter().map(|&(_, to)| to).collect();
                    for to in (set - taken).iter() {
                        longer.push(Swap([&pairs[..], &[(from, to)]].concat()));
                    }
                }
                swaps = longer;
            }
        }
        for Swap(pairs) in &mut swaps {
            pairs.retain(|(from, to)| from != to);
        }
        swaps.retain(|swap| features.allow(swap));
        Ok(swaps)
    }

    pub fn of(&self, piece: PieceId) -> PieceId {
        self.0.iter().find(|&&(from, _)| from == piece).map_or(piece, |&(_, to)| to)
    }

    /// The type that becomes `piece`.
    pub fn before(&self, piece: PieceId) -> PieceId {
        self.0.iter().find(|&&(_, to)| to == piece).map_or(piece, |&(from, _)| from)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of_set(&self, types: PieceSet) -> PieceSet {
        types.iter().map(|piece| self.of(piece)).collect()
    }
}
