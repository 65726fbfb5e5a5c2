//! Linear expressions scaled to whole numbers, as the engines need them.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Geometry, Slot};
use crate::error::{Error, Result};
use crate::model::{Area, Constraint, Linear, Model, Number, PieceId, Relation, Sense, Term};

/// The largest factor after scaling.
const MAX_FACTOR: i64 = 1_000_000_000_000;
/// The most that the sizes of the factors add up to, over all types and cells. Engines may then add
/// a few sums of factors and [`UNREACHABLE`] within 64 bits.
const MAX_TOTAL: i128 = 1_000_000_000_000_000_000;
/// Beyond every such sum.
const UNREACHABLE: i64 = i64::MAX / 2;

/// A range of whole numbers that includes both ends, and may be open or empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub min: Option<i64>,
    pub max: Option<i64>,
}

impl Span {
    /// The whole `x` for which `unit * x + constant` stands in `relation` to 0. `unit` is not 0.
    fn solving(unit: &Number, constant: &Number, relation: Relation) -> Span {
        let root = -constant / unit;
        let clamped = |value: Number| {
            let limit = BigInt::from(UNREACHABLE);
            value.to_integer().clamp(-&limit, limit).to_i64()
        };
        let (floor, ceil) = (clamped(root.floor()), clamped(root.ceil()));
        let (min, max) = match (relation, unit.is_positive()) {
            (Relation::Equal, _) => (ceil, floor),
            (Relation::AtMost, true) | (Relation::AtLeast, false) => (None, floor),
            (Relation::AtLeast, true) | (Relation::AtMost, false) => (ceil, None),
            (Relation::Less, true) | (Relation::Greater, false) => (None, ceil.map(|x| x - 1)),
            (Relation::Greater, true) | (Relation::Less, false) => (floor.map(|x| x + 1), None),
        };
        Span { min, max }
    }

    /// The values of `term` that `constraint` allows, if it speaks of that term alone.
    pub fn allowed(constraint: &Constraint, term: Term) -> Option<Span> {
        match &constraint.sum.terms[..] {
            [(only, factor)] if *only == term => {
                Some(Span::solving(factor, &constraint.sum.constant, constraint.relation))
            }
            _ => None,
        }
    }

    pub fn contains(self, value: i64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    pub fn intersection(self, other: Span) -> Span {
        Span { min: self.min.max(other.min), max: self.max.into_iter().chain(other.max).min() }
    }
}

/// An expression as `constant + unit * score`, where the score has whole factors.
#[derive(Clone)]
pub struct Tally {
    pub unit: Number,
    pub constant: Number,
    /// The cells that count, in rising order.
    pub cells: Vec<usize>,
    /// The factors of the terms that are no sums over slots.
    pub types: i64,
    pub attacked: i64,
    pub safe: i64,
    /// For each type, what one piece of it scores, and whether its cell's weight is added.
    per_type: Vec<(i64, bool)>,
    /// In the order of `cells`; empty if weights do not count.
    weights: Vec<i64>,
}

impl Tally {
    /// The objective, such that a higher score is better.
    pub fn objective(model: &Model) -> Result<Tally> {
        let objective = &model.objective;
        let negated = objective.sense == Sense::Minimize;
        Tally::new(model, &objective.sum, &Area::Everywhere, negated, &objective.text)
    }

    /// A constraint's sum, and the scores that obey it.
    pub fn constraint(model: &Model, constraint: &Constraint) -> Result<(Tally, Span)> {
        let negated = constraint.sum.terms.iter().all(|(_, factor)| factor.is_negative());
        let tally =
            Tally::new(model, &constraint.sum, &constraint.area, negated, &constraint.text)?;
        let span = Span::solving(&tally.unit, &tally.constant, constraint.relation);
        Ok((tally, span))
    }

    fn new(model: &Model, sum: &Linear, area: &Area, negated: bool, text: &str) -> Result<Tally> {
        let factor = |term: Term| {
            let found = sum.terms.iter().find(|(other, _)| *other == term);
            found.map_or_else(Number::zero, |(_, factor)| factor.clone())
        };
        let counts = |id: PieceId| !model.piece(id).blocker;
        let per_piece = |id| if counts(id) { factor(Term::Pieces) } else { Number::zero() };
        let per_type: Vec<Number> =
            model.piece_ids().map(|id| factor(Term::Count(id)) + per_piece(id)).collect();
        let cells = area.cells(&model.board);
        let weights: Vec<Number> = match &model.board.weights {
            Some(weights) if sum.mentions(Term::Weight) => {
                let factor = factor(Term::Weight);
                cells.iter().map(|&cell| &weights[cell] * &factor).collect()
            }
            _ => Vec::new(),
        };
        let others = [Term::Types, Term::Attacked, Term::Safe].map(factor);

        let unit = common_unit(per_type.iter().chain(&weights).chain(&others));
        let unit = if negated { -unit } else { unit };
        let refusal = |fault: String| {
            let cause = format!("the factors of `{text}` {fault} when scaled to whole numbers");
            Error::input(cause, "round the factors and weights to fewer digits")
        };
        let scaled = |value: &Number| {
            let whole = (value / &unit).to_integer().to_i64();
            let whole = whole.filter(|whole| whole.unsigned_abs() <= MAX_FACTOR as u64);
            whole.ok_or_else(|| refusal(format!("pass {MAX_FACTOR}")))
        };
        let per_type = model.piece_ids().zip(&per_type);
        let tally = Tally {
            types: scaled(&others[0])?,
            attacked: scaled(&others[1])?,
            safe: scaled(&others[2])?,
            per_type: per_type
                .map(|(id, value)| Ok((scaled(value)?, counts(id))))
                .collect::<Result<_>>()?,
            weights: weights.iter().map(scaled).collect::<Result<_>>()?,
            constant: sum.constant.clone(),
            unit,
            cells,
        };
        if tally.total() > MAX_TOTAL {
            return Err(refusal(format!("add up to more than {MAX_TOTAL} over the board")));
        }
        Ok(tally)
    }

    /// No sum of the sizes of the factors passes this.
    fn total(&self) -> i128 {
        let size = |factor: i64| i128::from(factor.abs());
        let own = self.per_type.iter().map(|&(own, _)| own);
        let per_cell: i128 = own.chain([self.attacked, self.safe]).map(size).sum();
        let per_type: i128 = self.weights.iter().copied().chain([self.types]).map(size).sum();
        per_cell * self.cells.len() as i128 + per_type * self.per_type.len() as i128
    }

    /// Whether the score is a plain sum over the filled slots.
    pub fn is_sum_over_slots(&self) -> bool {
        self.types == 0 && self.attacked == 0 && self.safe == 0
    }

    /// What `piece` scores on `cells[place]`.
    pub fn factor(&self, piece: PieceId, place: usize) -> i64 {
        let (own, weighted) = self.per_type[piece.index()];
        own + if weighted { self.weights.get(place).copied().unwrap_or(0) } else { 0 }
    }

    /// Each slot that scores, with its factor, in rising order.
    pub fn slot_factors(&self, geometry: &Geometry) -> impl Iterator<Item = (Slot, i64)> {
        let on_cell = move |(place, &cell): (usize, &usize)| {
            let types = geometry.types(cell);
            geometry
                .slots(types, cell)
                .zip(types.iter().map(move |piece| self.factor(piece, place)))
        };
        self.cells.iter().enumerate().flat_map(on_cell).filter(|&(_, factor)| factor != 0)
    }

    /// The factor of every slot.
    pub fn slot_scores(&self, geometry: &Geometry) -> Vec<i64> {
        let mut scores = vec![0; geometry.slot_count()];
        for (slot, factor) in self.slot_factors(geometry) {
            scores[slot as usize] = factor;
        }
        scores
    }

    /// The expression's value at `score`.
    pub fn value(&self, score: i64) -> Number {
        &self.constant + &self.unit * BigInt::from(score)
    }

    /// The highest score whose value is no better than `value`.
    pub fn score(&self, value: &Number) -> i64 {
        let at_most = if self.unit.is_positive() { Relation::AtMost } else { Relation::AtLeast };
        Span::solving(&self.unit, &(&self.constant - value), at_most).max.unwrap_or(UNREACHABLE)
    }
}

/// The largest number of which all `values` are whole multiples; 1 if they are all 0.
fn common_unit<'a>(values: impl Iterator<Item = &'a Number>) -> Number {
    let (numerator, denominator) = values
        .fold((BigInt::zero(), BigInt::one()), |(gcd, lcm), value| {
            (gcd.gcd(value.numer()), lcm.lcm(value.denom()))
        });
    if numerator.is_zero() { Number::one() } else { Number::new(numerator, denominator) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::model;

    #[test]
    fn factors_whose_sum_could_overflow_are_refused() {
        let objective = |side: u32| {
            let rules = "pieces: [king, pawn]\nmaximize: 999999999999 * king + pawn";
            Tally::objective(&model(&format!("board: [1000, {side}]\n{rules}")))
        };
        // The two factors add up to 10^12 on each of a million cells.
        assert_eq!(objective(1000).unwrap().total(), 10_i128.pow(18));
        assert!(objective(1001).is_err_and(|error| error.to_string().contains("add up to more")));
    }
}
