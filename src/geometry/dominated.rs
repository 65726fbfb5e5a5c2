//! Types that an optimal board can do without. This loses placements, so it serves the optimum only.

use super::{Span, counts_attacks, placed_count, placed_types};
use crate::model::{
    Area, Constraint, Linear, Model, NonAttacking, Number, Origin, Piece, PieceId, PieceSet,
    Relation, Screened, Step, Term, whole,
};

/// Smaller models that stand in for one with dominated types.
pub struct Reduction {
    /// With no dominated type and no least number of types. Its optimum is at least as good.
    pub relaxed: Model,
    /// With the same optimum, and unless it is `symmetric` at most one more of each dominated type.
    /// `None` if `relaxed` has the same optimum already.
    pub exact: Option<Model>,
    /// Each dominated type, with one that can take its place and is not dominated.
    #[cfg_attr(not(feature = "system"), expect(dead_code, reason = "only proofs need it"))]
    pub replacements: Vec<(PieceId, PieceId)>,
}

/// `None` unless some type is dominated.
pub fn reduce(model: &Model) -> Option<Reduction> {
    let replacements = replacements(model);
    let dominated: PieceSet = replacements.iter().map(|&(old, _)| old).collect();
    if dominated.is_empty() {
        return None;
    }
    let mut relaxed = model.clone();
    relaxed.constraints.retain(|constraint| !asks_for_types(constraint));
    for piece in dominated.iter() {
        relaxed.pieces[piece.index()].addable = false;
    }
    let exact = model.constraints.iter().any(asks_for_types).then(|| {
        let mut exact = model.clone();
        let limited = dominated.iter().filter(|_| model.symmetric.is_empty());
        exact.constraints.extend(limited.map(|piece| at_most_one_more(model, piece)));
        exact
    });
    Some(Reduction { relaxed, exact, replacements })
}

/// The types for which some other can always be swapped in, leaving a board valid and no worse.
/// A swap leaves every cell as full as it was, so no other piece attacks more for it.
fn replacements(model: &Model) -> Vec<(PieceId, PieceId)> {
    let mentions = |term| model.expressions().any(|sum| sum.mentions(term));
    let needs_attacks = model.cover.is_some()
        || mentions(Term::Attacked)
        || mentions(Term::Safe)
        || counts_attacks(model);
    let counts_types = model.objective.sum.mentions(Term::Types)
        || model.constraints.iter().any(|c| c.sum.mentions(Term::Types) && !asks_for_types(c));
    if model.non_attacking != NonAttacking::All || needs_attacks || counts_types {
        return Vec::new();
    }

    let swappable = model.piece_ids().filter(|&id| {
        let counted = model.constraints.iter().any(|c| c.sum.mentions(Term::Count(id)));
        let by_area = model.objective.sum.scoped.iter().any(|one| one.term == Term::Count(id));
        // The images of a placed piece have to be of its type.
        let is_mirrored = !model.symmetric.is_empty() && placed_types(model).contains(id);
        model.piece(id).addable && !model.piece(id).blocker && !(counted || by_area || is_mirrored)
    });
    // Of two types that can replace each other, the first stays.
    let is_dominated = |&piece: &PieceId| {
        let mut others = swappable.clone().filter(|&other| other != piece);
        others.any(|other| {
            replaces(model, other, piece) && (other < piece || !replaces(model, piece, other))
        })
    };
    let (dominated, kept): (Vec<PieceId>, Vec<PieceId>) = swappable.clone().partition(is_dominated);
    let with_new = |old| Some((old, *kept.iter().find(|&&new| replaces(model, new, old))?));
    dominated.into_iter().filter_map(with_new).collect()
}

/// Whether `new` may stand wherever `old` may, attacks no more, and scores no worse.
fn replaces(model: &Model, new: PieceId, old: PieceId) -> bool {
    let worth = |id| -> Number {
        let terms = model.objective.sum.terms.iter();
        terms.filter(|(term, _)| *term == Term::Count(id)).map(|(_, factor)| factor).sum()
    };
    let (new_type, old_type) = (model.piece(new), model.piece(old));
    attacks_within(new_type, old_type)
        && !model.objective.sense.prefers(&worth(old), &worth(new))
        && (new_type.only == Area::Everywhere
            || old_type.only.cells(&model.board).iter().all(|&cell| new_type.only.contains(cell)))
}

/// Whether `strong` attacks all that `weak` does from the same cell, whatever stands in the way.
pub fn attacks_within(weak: &Piece, strong: &Piece) -> bool {
    let range = |piece: &Piece| piece.range.unwrap_or(u32::MAX);
    let first_step = |step: &Step| strong.leaps.contains(step) || strong.rides.contains(step);
    let whole_ride = |step| strong.rides.contains(step) && range(weak) <= range(strong);
    let has_screened = |&one: &Screened| match one {
        Screened::Lame { leap, .. } => strong.screened.contains(&one) || first_step(&leap),
        _ => strong.screened.contains(&one) && range(weak) <= range(strong),
    };
    weak.leaps.iter().all(first_step)
        && weak.screened.iter().all(has_screened)
        && weak.rides.iter().all(|step| whole_ride(step) || (range(weak) == 1 && first_step(step)))
}

/// Whether `constraint` only sets a least number of types on the whole board, as `mixed` does.
fn asks_for_types(constraint: &Constraint) -> bool {
    constraint.area == Area::Everywhere
        && Span::allowed(constraint, Term::Types).is_some_and(|span| span.max.is_none())
}

fn at_most_one_more(model: &Model, piece: PieceId) -> Constraint {
    let most = 1 + placed_count(model, PieceSet::of(piece));
    Constraint {
        sum: Linear::term_minus(Term::Count(piece), whole(most)),
        relation: Relation::AtMost,
        area: Area::Everywhere,
        origin: Origin::Count,
        text: format!("{} <= {most}", model.piece(piece).name),
    }
}
