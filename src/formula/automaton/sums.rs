//! The constraints that a strip's automaton keeps, as rows on the cells of two lines.

use std::collections::BTreeMap;

use super::stops::Strip;
use crate::error::Result;
use crate::formula::sums::{MAX_TOTAL, Sum};
use crate::formula::{Literal, Row, Variable, victims};
use crate::model::{Constraint, Number, PieceId, PieceSet, Step, Term};

/// The most pieces that a cap may allow.
const MAX_CAP: i64 = 16;
/// A sum over an endless strip has no extremes of its own.
const ENDLESS: (i64, i64) = (-MAX_TOTAL, MAX_TOTAL);

impl Strip<'_> {
    pub fn variable(&self, piece: PieceId, place: usize) -> Variable {
        (place % (2 * self.width) * self.model.pieces.len() + piece.index()) as Variable
    }

    /// The rows within each of the first so many lines, and the caps.
    pub fn rows(&self, count: usize) -> Result<(Vec<Vec<Row>>, Vec<Row>)> {
        let (mut lines, mut caps) = (vec![Vec::new(); count], Vec::new());
        for constraint in &self.model.constraints {
            let mut places = Vec::from_iter(
                constraint.area.cells(&self.model.board).iter().map(|&cell| self.places[cell]),
            );
            places.sort_unstable();
            let (Some(first), Some(last)) = (places.first(), places.last()) else { continue };
            let (first, last) = (first / self.width, last / self.width);
            if first == last && first < count {
                lines[first].extend(self.counting(constraint, &places)?);
            } else if self.kept.totals && 2 * (last - first) * self.width > self.cells.len() {
                // Such an area is the same every two lines.
                places.retain(|&place| place < 2 * self.width);
                let is_cap = |row: &Row| {
                    row.terms.iter().all(|&(_, by)| by < 0 && row.least / by <= MAX_CAP)
                };
                caps.extend(self.counting(constraint, &places)?.into_iter().filter(is_cap));
            }
        }
        caps.extend((0..self.width).filter(|_| self.kept.totals && self.all_ride_along()).map(
            |lane| {
                let on = |place| {
                    self.addable.iter().map(move |piece| Literal::of(self.variable(piece, place)))
                };
                Row::at_most(1, on(lane).chain(on(lane + self.width)))
            },
        ));
        Ok((lines, caps))
    }

    /// The rows of `constraint` on these `places`; none unless it only counts pieces.
    fn counting(&self, constraint: &Constraint, places: &[usize]) -> Result<Vec<Row>> {
        let (Some(terms), mut factors) =
            (constraint.sum.plain_terms(), BTreeMap::<Variable, Number>::new())
        else {
            return Ok(Vec::new());
        };
        for (term, factor) in terms {
            let types = match term {
                Term::Count(piece) => PieceSet::of(*piece),
                Term::Pieces => self.model.types_where(|piece| !piece.blocker),
                _ => return Ok(Vec::new()),
            };
            for (piece, &place) in
                types.iter().flat_map(|piece| places.iter().map(move |place| (piece, place)))
            {
                *factors.entry(self.variable(piece, place)).or_default() += factor;
            }
        }
        Ok(Sum::new(factors, constraint.sum.constant.clone())?.rows(constraint.relation, ENDLESS))
    }

    /// Whether any two pieces in a line along the strip are in conflict, if none is between them.
    fn all_ride_along(&self) -> bool {
        [1, -1].into_iter().any(|by| {
            let [rows, columns, layers] =
                [0, 1, 2].map(|axis| if axis == self.axis { by } else { 0 });
            self.addable.iter().all(|id| {
                let piece = self.model.piece(id);
                piece.rides.contains(&Step { rows, columns, layers })
                    && piece.range.is_none()
                    && self.addable.is_subset(victims(self.model, id))
            })
        })
    }

    /// The rows on the number of types on the whole strip, as variable 0, and the types that count.
    pub fn type_rows(&self) -> Result<(Vec<Row>, PieceSet)> {
        let mut rows = Vec::new();
        for constraint in
            self.model.constraints.iter().filter(|one| self.kept.totals && one.is_on_whole_board())
        {
            if let [(Term::Types, factor)] = &constraint.sum.terms[..] {
                let sum = Sum::new([(0, factor.clone())].into(), constraint.sum.constant.clone())?;
                rows.extend(sum.rows(constraint.relation, ENDLESS));
            }
        }
        let counted = self.model.types_where(|piece| !piece.blocker && !rows.is_empty());
        Ok((rows, counted))
    }
}
