//! Linear expressions scaled to whole numbers, as the engines need them.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Geometry, Slot};
use crate::error::{Error, Result};
use crate::model::{
    Area, Constraint, Linear, Model, Number, Objective, PieceId, Relation, Scoped, Sense, Term,
};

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
        match constraint.sum.plain_terms()? {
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
    /// The terms that are no sums over slots.
    pub others: Vec<Other>,
    /// For each type, what one piece of it scores, and whether its cell's weight is added.
    per_type: Vec<(i64, bool)>,
    /// For each term with an area of its own, what a piece of each type scores there.
    in_areas: Vec<(Area, Vec<i64>)>,
    /// In the order of `cells`; empty if weights do not count.
    weights: Vec<i64>,
}

/// A multiple of `types`, `attacked` or `safe`, within some cells.
#[derive(Clone)]
pub struct Other {
    pub term: Term,
    pub factor: i64,
    pub cells: Vec<usize>,
}

impl Tally {
    /// The first objective, such that a higher score is better.
    pub fn objective(model: &Model) -> Result<Tally> {
        Tally::of_objective(model, &model.objective)
    }

    pub fn of_objective(model: &Model, objective: &Objective) -> Result<Tally> {
        let negated = objective.sense == Sense::Minimize;
        Tally::new(model, &objective.sum, &Area::Everywhere, negated, &objective.text)
    }

    /// A constraint's sum, and the scores that obey it.
    pub fn constraint(model: &Model, constraint: &Constraint) -> Result<(Tally, Span)> {
        let negated = constraint.sum.all_terms().all(|(_, factor, _)| factor.is_negative());
        let tally =
            Tally::new(model, &constraint.sum, &constraint.area, negated, &constraint.text)?;
        let span = Span::solving(&tally.unit, &tally.constant, constraint.relation);
        Ok((tally, span))
    }

    fn new(model: &Model, sum: &Linear, area: &Area, negated: bool, text: &str) -> Result<Tally> {
        let counts = |id: PieceId| !model.piece(id).blocker;
        let share = |id: PieceId, term: Term, factor: &Number| {
            let is_counted = term == Term::Count(id) || term == Term::Pieces && counts(id);
            if is_counted { factor.clone() } else { Number::zero() }
        };
        let in_all = |id| sum.terms.iter().map(|(term, factor)| share(id, *term, factor)).sum();
        let per_type: Vec<Number> = model.piece_ids().map(in_all).collect();
        let cells = area.cells(&model.board);
        let weighted: Vec<_> = sum.all_terms().filter(|one| one.0 == Term::Weight).collect();
        let weights: Vec<Number> = match &model.board.weights {
            Some(weights) if !weighted.is_empty() => {
                let own = |cell| weighted.iter().filter(move |one| one.2.contains(cell));
                cells
                    .iter()
                    .map(|&cell| own(cell).map(|one| &weights[cell] * one.1).sum())
                    .collect()
            }
            _ => Vec::new(),
        };
        let is_other = |term| matches!(term, Term::Types | Term::Attacked | Term::Safe);
        let others = sum.all_terms().filter(|&(term, ..)| is_other(term));
        let counted =
            sum.scoped.iter().filter(|one| !is_other(one.term) && one.term != Term::Weight);

        let factors = others.clone().map(|one| one.1).chain(counted.clone().map(|one| &one.factor));
        let unit = common_unit(per_type.iter().chain(&weights).chain(factors));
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
        let other = |(term, factor, own): (Term, &Number, &Area)| {
            let cells = cells.iter().copied().filter(|&cell| own.contains(cell)).collect();
            Ok(Other { term, factor: scaled(factor)?, cells })
        };
        let in_area = |one: &Scoped| {
            let factors = model.piece_ids().map(|id| scaled(&share(id, one.term, &one.factor)));
            Ok((one.area.clone(), factors.collect::<Result<_>>()?))
        };
        let per_type = model.piece_ids().zip(&per_type);
        let tally = Tally {
            others: others.map(other).collect::<Result<_>>()?,
            in_areas: counted.map(in_area).collect::<Result<_>>()?,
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
        let own = own.chain(self.in_areas.iter().flat_map(|(_, factors)| factors).copied());
        let others = |of_types: bool| {
            let others =
                self.others.iter().filter(move |one| (one.term == Term::Types) == of_types);
            others.map(|one| one.factor)
        };
        let per_cell: i128 = own.chain(others(false)).map(size).sum();
        let per_type: i128 = self.weights.iter().copied().chain(others(true)).map(size).sum();
        per_cell * self.cells.len() as i128 + per_type * self.per_type.len() as i128
    }

    /// Whether the score is a plain sum over the filled slots.
    pub fn is_sum_over_slots(&self) -> bool {
        self.others.is_empty()
    }

    /// The factor of a term that is no sum over slots, over all its areas.
    pub fn factor_of(&self, term: Term) -> i64 {
        self.others.iter().filter(|one| one.term == term).map(|one| one.factor).sum()
    }

    /// What `piece` scores on `cells[place]`.
    pub fn factor(&self, piece: PieceId, place: usize) -> i64 {
        let (own, weighted) = self.per_type[piece.index()];
        let areas = self.in_areas.iter().filter(|(area, _)| area.contains(self.cells[place]));
        let own = own + areas.map(|(_, factors)| factors[piece.index()]).sum::<i64>();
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
