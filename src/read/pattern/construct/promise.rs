//! What a pattern's claims say of its board before it is drawn.

use num_traits::{Signed, ToPrimitive};

use crate::kernel::model::{Area, Model, Number, PieceId, PieceSet, Relation, Sense, Term, whole};
use crate::read::pattern::{Fit, Measure};

/// Whether the rules on `piece` alone let a board hold `count` of it.
pub fn allows(model: &Model, piece: PieceId, count: i64) -> bool {
    (model.piece(piece).addable || count <= model.placed.count_of(PieceSet::of(piece)))
        && allows_some(model, Term::Count(piece), (count, count))
}

/// Whether each rule on `term` alone is obeyed by some value from `least` to `most`.
fn allows_some(model: &Model, term: Term, (least, most): (i64, i64)) -> bool {
    for requirement in model.requirements().filter(|one| one.areas == [Area::Everywhere]) {
        let Some([(only, factor)]) = requirement.sum.plain_terms() else { continue };
        let ends = [least, most].map(|value| factor * whole(value) + &requirement.sum.constant);
        let passes_zero = ends[0].is_positive() != ends[1].is_positive();
        let is_obeyed = ends.iter().any(|end| requirement.relation.holds(&end.into()))
            || (requirement.relation == Relation::Equal && passes_zero);
        if *only == term && !is_obeyed {
            return false;
        }
    }
    true
}

pub struct Promise<'a> {
    model: &'a Model,
    fit: &'a Fit<'a>,
    /// The types that `pieces` counts.
    counted: PieceSet,
}

impl<'a> Promise<'a> {
    pub fn new(model: &'a Model, fit: &'a Fit<'a>) -> Promise<'a> {
        Promise { model, fit, counted: model.types_where(|piece| !piece.blocker) }
    }

    /// The best value that the board can have, if that can be told.
    pub fn best_value(&self) -> Option<Number> {
        if self.fit.pattern.measure == Measure::Objective {
            return Some(self.fit.claimed.clone());
        }
        let objective = &self.model.objective;
        objective.sum.plain_terms()?.iter().try_fold(
            objective.sum.constant.clone(),
            |sum, (term, factor)| {
                let (least, most) = self.range(*term)?;
                let wants_many = factor.is_positive() == (objective.sense == Sense::Maximize);
                Some(sum + factor * whole(if wants_many { most } else { least }))
            },
        )
    }

    /// Whether the board is sure to have too few or too many of something.
    pub fn is_hopeless(&self) -> bool {
        let counts = self.model.piece_ids().map(Term::Count);
        counts
            .chain([Term::Pieces, Term::Types])
            .any(|term| self.range(term).is_some_and(|range| !allows_some(self.model, term, range)))
    }

    /// The least and the most that `term` can be.
    fn range(&self, term: Term) -> Option<(i64, i64)> {
        let model = self.model;
        let fit = self.fit;
        let cells = model.board.positions() as i64;
        let claim =
            if fit.pattern.measure == Measure::Pieces { fit.claimed.to_i64() } else { None };
        let drawn = claim.map_or((0, cells), |claim| (claim, claim));
        // A placed piece may be one of the pattern's, or one more.
        let with_placed = |(least, most): (i64, i64), types: PieceSet| {
            let placed = model.placed.count_of(types);
            (least.max(placed), most.saturating_add(placed))
        };
        Some(match term {
            Term::Pieces => with_placed(drawn, self.counted),
            Term::Count(piece) => {
                let own = match fit.counts.iter().find(|(other, _)| *other == piece) {
                    Some(&(_, count)) => (count, count),
                    None if !fit.types.contains(piece) => (0, 0),
                    None if fit.types & self.counted == PieceSet::of(piece) => drawn,
                    None if self.counted.contains(piece) => (0, drawn.1),
                    None => (0, cells),
                };
                with_placed(own, PieceSet::of(piece))
            }
            Term::Types => (0, ((fit.types | model.placed.types()) & self.counted).len() as i64),
            Term::Attacked | Term::Safe | Term::Empty => (0, cells),
            Term::Weight | Term::Attackers | Term::Moves => return None,
        })
    }
}
