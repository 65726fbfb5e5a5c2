//! The shortest refutation: one sum of rows, with the LP's duals as their prices.

use std::sync::Arc;

use super::claim::{Assumption, Lemma};
use super::premises::View;
use super::simplex::{MAX_DENSE, round, scale};
use super::writer::{Derivation, Id, Writer};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::problem::effort::if_possible;
use crate::problem::ilp::{Domains, Matrix};
use crate::search::linear::Method;
use crate::search::linear::{Bound, Multipliers};

#[derive(Clone)]
pub struct Prices {
    /// No solution costs less.
    pub least: i64,
    /// The price of the assumption.
    scale: i128,
    rows: Vec<(Arc<Lemma>, i128)>,
}

impl Prices {
    /// For a `least` that the cost has whatever the variables are.
    pub fn none(least: i64) -> Prices {
        Prices { least, scale: 1, rows: Vec::new() }
    }

    pub fn of(view: &View, control: &Control) -> Result<Prices> {
        let ilp = &view.ilp;
        let solved = match if_possible(Method::for_ilp(ilp, MAX_DENSE))? {
            Some(method) => method.relax(ilp, control)?,
            None => None,
        };
        let mut duals: Multipliers =
            (0..).zip(solved.map(|lp| lp.duals).unwrap_or_default()).collect();
        let matrix = &Matrix::new(ilp);
        round(&mut duals, scale(matrix));
        let bound = Bound::new(matrix, &Domains::open(matrix), &duals);
        let (scale, rows) = bound.factors(&duals);
        let rows = rows.into_iter().map(|(row, by)| (view.lemmas[row].clone(), by)).collect();
        Ok(Prices { least: bound.whole().saturating_neg(), scale, rows })
    }

    /// Gives the rows that it leaves behind.
    pub fn write(&self, writer: &mut Writer, assumption: Assumption) -> Result<Vec<Id>> {
        let mut sum = Derivation::default().plus(assumption.id, self.scale);
        for (lemma, price) in &self.rows {
            sum = sum.plus(lemma.derive(writer)?, *price);
        }
        Ok(vec![writer.sum(sum)])
    }
}
