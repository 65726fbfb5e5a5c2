//! Ways to make a model local. Each keeps every valid board valid, and its value as it is.

use num_traits::Signed;

use super::{Geometry, reduce};
use crate::model::{AttackCount, Constraint, Limits, Linear, Model, Relation, Term, whole};

/// Drops the rules that count attacks, but for plain cover.
pub fn drop_attack_counts(model: &mut Model) {
    for piece in &mut model.pieces {
        (piece.attacks, piece.attacked_by) = (Vec::new(), Vec::new());
    }
    model.cover = model.cover.filter(|cover| cover.limits.min >= 1);
    if let Some(cover) = &mut model.cover {
        (cover.limits.min, cover.limits.max, cover.minimal) = (1, None, false);
    }
}

/// Gives `local` the upper limits on attacks of `whole`, if all moves are plain leaps. Taking pieces
/// away then adds no attack.
pub fn keep_attack_caps(local: &mut Model, whole: &Model) {
    let caps = |rules: &[AttackCount]| {
        let capped = rules.iter().filter(|rule| rule.limits.max.is_some());
        capped
            .map(|&rule| AttackCount { limits: Limits { min: 0, ..rule.limits }, ..rule })
            .collect()
    };
    if whole.pieces.iter().all(|piece| piece.step_count() == piece.leaps.len()) {
        for (own, piece) in local.pieces.iter_mut().zip(&whole.pieces) {
            (own.attacks, own.attacked_by) = (caps(&piece.attacks), caps(&piece.attacked_by));
        }
    }
}

/// Ends every ride after `range` steps, or after one where an added piece could shield a victim.
/// No rule of `model` may need an attack.
pub fn shorten(model: &mut Model, range: u32) {
    for piece in model.pieces.iter_mut().filter(|piece| !piece.rides.is_empty()) {
        piece.range = Some(piece.range.map_or(range, |own| own.min(range)));
    }
    let geometry = Geometry::new(model);
    if !geometry.are_uncut(&geometry.threats()) {
        for piece in &mut model.pieces {
            piece.leaps.append(&mut piece.rides);
            piece.leaps.sort_unstable();
            piece.leaps.dedup();
            piece.range = None;
        }
    }
}

pub fn without_dominated_types(model: Model) -> Model {
    reduce(&model).map_or(model, |reduction| reduction.relaxed)
}

/// Whether `sum` is one over the occupied cells, with no area of its own.
pub fn is_sum_over_cells(sum: &Linear) -> bool {
    let is_on_cells = |term: Term| matches!(term, Term::Count(_) | Term::Pieces | Term::Weight);
    sum.plain_terms().is_some_and(|terms| terms.iter().all(|&(term, _)| is_on_cells(term)))
}

/// What `constraint` says of any part of its area, if that allows at most `most` pieces there.
pub fn cap(constraint: &Constraint, most: u32) -> Option<Constraint> {
    let (terms, constant) = (constraint.sum.plain_terms()?, &constraint.sum.constant);
    let is_rising = terms.first()?.1.is_positive();
    let relation = match (constraint.relation, is_rising) {
        (Relation::Equal, true) => Relation::AtMost,
        (Relation::Equal, false) => Relation::AtLeast,
        (Relation::Less | Relation::AtMost, true) => constraint.relation,
        (Relation::Greater | Relation::AtLeast, false) => constraint.relation,
        _ => return None,
    };
    let is_capped = terms.iter().all(|(term, factor)| {
        matches!(term, Term::Count(_) | Term::Pieces)
            && factor.is_positive() == is_rising
            && -constant / factor <= whole(most)
    });
    is_capped.then(|| Constraint { relation, ..constraint.clone() })
}
