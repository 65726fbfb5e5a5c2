//! What a model says of its pieces, wherever they stand.

use super::Span;
use crate::model::{Area, Model, PieceSet, Term};

/// The values of `term` on the whole board that the constraints on it alone allow.
pub fn span_of(model: &Model, term: Term) -> Span {
    let whole = model.constraints.iter().filter(|constraint| constraint.area == Area::Everywhere);
    whole
        .filter_map(|constraint| Span::allowed(constraint, term))
        .fold(Span::default(), Span::intersection)
}

/// How many pieces of `types` the model places.
pub fn placed_count(model: &Model, types: PieceSet) -> i64 {
    model.placed.pieces().iter().filter(|placed| types.contains(placed.piece)).count() as i64
}

pub fn placed_types(model: &Model) -> PieceSet {
    model.placed.pieces().iter().map(|placed| placed.piece).collect()
}

/// Whether some type has `attacks` or `attacked_by`.
pub fn counts_attacks(model: &Model) -> bool {
    model.pieces.iter().any(|piece| !piece.attacks.is_empty() || !piece.attacked_by.is_empty())
}
