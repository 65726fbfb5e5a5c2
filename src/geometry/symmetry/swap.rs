//! Ways to swap the types that `interchangeable` names.

use std::collections::HashSet;

use crate::geometry::Geometry;
use crate::model::{AttackCount, Constraint, Limits, PieceId, PieceSet, Term};

/// The types that become others, each with that other. The default swaps none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Swap(Vec<(PieceId, PieceId)>);

impl Swap {
    /// The swaps that keep the rules on attacks, and which types may be added. The default comes first.
    pub fn all(geometry: &Geometry) -> Vec<Swap> {
        let mut swaps = vec![Swap::default()];
        for &set in &geometry.model.interchangeable {
            for from in set.iter() {
                let extended = |swap: &Swap| {
                    let free = set - swap.0.iter().map(|pair| pair.1).collect();
                    Vec::from_iter(
                        free.iter().map(|to| Swap([&swap.0[..], &[(from, to)]].concat())),
                    )
                };
                swaps = swaps.iter().flat_map(extended).collect();
            }
        }
        swaps.iter_mut().for_each(|swap| swap.0.retain(|(from, to)| from != to));
        swaps.retain(|swap| swap.keeps_types(geometry));
        swaps
    }

    pub fn of(&self, piece: PieceId) -> PieceId {
        self.0.iter().find(|pair| pair.0 == piece).map_or(piece, |pair| pair.1)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    fn of_set(&self, types: PieceSet) -> PieceSet {
        types.iter().map(|piece| self.of(piece)).collect()
    }

    /// The constraint that a board obeys if it obeys `constraint` once swapped. No term may have an area.
    pub fn before(&self, constraint: &Constraint) -> Constraint {
        let mut earlier = constraint.clone();
        for (term, _) in &mut earlier.sum.terms {
            if let Some(&(from, _)) = self.0.iter().find(|pair| Term::Count(pair.1) == *term) {
                *term = Term::Count(from);
            }
        }
        earlier.sum.terms.sort();
        earlier
    }

    fn keeps_types(&self, geometry: &Geometry) -> bool {
        let counts = |piece: PieceId, rules: &[AttackCount], swap: &Swap| {
            let rule =
                |rule: &AttackCount| (rule.limits, swap.of_set(geometry.among(piece, rule.among)));
            rules.iter().map(rule).collect::<HashSet<(Limits, PieceSet)>>()
        };
        let keeps = |from: PieceId| {
            let (to, none) = (self.of(from), &Swap::default());
            let (old, new) = (geometry.model.piece(from), geometry.model.piece(to));
            self.of_set(geometry.victims(from)) == geometry.victims(to)
                && counts(from, &old.attacks, self) == counts(to, &new.attacks, none)
                && counts(from, &old.attacked_by, self) == counts(to, &new.attacked_by, none)
        };
        [geometry.addable, geometry.blockers].iter().all(|&types| self.of_set(types) == types)
            && geometry.model.piece_ids().all(keeps)
    }
}
