//! The model's linear expressions in whole numbers.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{FALSE, Formula, Literal, Row, Terms, Variable};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Area, Linear, Number, PieceSet, Relation, Term, whole};

/// The most that the sizes of one sum's whole factors may add up to.
pub const MAX_TOTAL: i64 = 1 << 60;

/// `constant + unit * terms`, with a positive unit.
pub struct Scaled {
    pub terms: Terms,
    pub unit: Number,
    pub constant: Number,
}

impl Scaled {
    /// `factors` as multiples of the largest unit that makes them whole.
    pub fn new(mut factors: BTreeMap<Variable, Number>, constant: Number) -> Result<Scaled> {
        factors.retain(|&variable, factor| !factor.is_zero() && variable != FALSE.variable);
        let above = factors.values().fold(BigInt::zero(), |all, by| all.gcd(by.numer()));
        let below = factors.values().fold(BigInt::from(1), |all, by| all.lcm(by.denom()));
        let unit = Number::new(above.max(1.into()), below);
        if factors.values().map(Signed::abs).sum::<Number>() / &unit > whole(MAX_TOTAL) {
            let cause = "in whole numbers, the factors of a sum would add up to more than 2^60";
            return Err(Error::input(cause, "use smaller or rounder factors, or fewer objectives"));
        }
        let terms = factors.into_iter().map(|(variable, by)| (variable, small(&(by / &unit))));
        Ok(Scaled { terms: terms.collect(), unit, constant })
    }

    /// The rows that set it in `relation` to 0, if its terms stay between `least` and `most`.
    pub fn rows(&self, relation: Relation, (least, most): (i64, i64)) -> Vec<Row> {
        // The terms are compared with this.
        let level = (-&self.constant / &self.unit).clamp(whole(least - 1), whole(most + 1));
        let reaches = Row { terms: self.terms.clone(), least: small(&level.ceil()) };
        let passes = Row { terms: self.terms.clone(), least: small(&level.floor()) + 1 };
        match relation {
            Relation::Less => vec![reaches.negated()],
            Relation::AtMost => vec![passes.negated()],
            Relation::Equal => vec![reaches, passes.negated()],
            Relation::AtLeast => vec![reaches],
            Relation::Greater => vec![passes],
        }
    }
}

/// A whole `number` that is known to be within the limit.
pub fn small(number: &Number) -> i64 {
    number.to_integer().to_i64().expect("the number is within the limit")
}

impl Formula<'_> {
    /// `linear`, with each term counted within `area` and within its own.
    pub fn sum(&mut self, linear: &Linear, area: &Area) -> Result<Scaled> {
        let mut factors = BTreeMap::<Variable, Number>::new();
        let mut constant = linear.constant.clone();
        for (term, factor, own_area) in linear.all_terms() {
            let cells = area.intersection(own_area).cells(&self.model.board);
            for (literal, worth) in self.counted(term, &cells)? {
                let share = factor * worth;
                let known = factors.entry(literal.variable).or_default();
                if literal.value {
                    *known += share;
                } else {
                    *known -= &share;
                    constant += share;
                }
            }
        }
        Scaled::new(factors, constant)
    }

    /// What `term` counts on `cells`: each literal with what it adds if it holds.
    fn counted(&mut self, term: Term, cells: &[usize]) -> Result<Vec<(Literal, Number)>> {
        let model = self.model;
        let mut counted = Vec::new();
        let pieces = model.types_where(|piece| !piece.blocker);
        if term == Term::Types {
            for piece in pieces.iter() {
                let each: Vec<Literal> =
                    cells.iter().map(|&cell| self.holds(piece, cell)).collect();
                counted.push((self.circuit.any(each), whole(1)));
            }
        }
        for &cell in cells {
            self.proceed()?;
            let literals = match term {
                Term::Types => break,
                Term::Count(piece) => self.on(PieceSet::of(piece), cell).collect(),
                Term::Pieces | Term::Weight => self.on(pieces, cell).collect(),
                Term::Attacked => {
                    let coverers = self.coverers(cell, None)?;
                    vec![self.circuit.any(coverers)]
                }
                Term::Safe => {
                    let mut spoilers = self.coverers(cell, None)?;
                    spoilers.extend(self.on(self.all_types(), cell));
                    vec![!self.circuit.any(spoilers)]
                }
            };
            let weights = if term == Term::Weight { model.board.weights.as_ref() } else { None };
            let worth = weights.map_or(whole(1), |weights| weights[cell].clone());
            counted.extend(literals.into_iter().map(|literal| (literal, worth.clone())));
        }
        Ok(counted)
    }
}
