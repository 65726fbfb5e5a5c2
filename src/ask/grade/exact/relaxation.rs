//! The LP relaxation of a user's program, as one whose variables all lie from 0 to 1.

use std::collections::BTreeMap;

use num_traits::{Signed, ToPrimitive};

use super::system::{Role, System};
use crate::kernel::error::Result;
use crate::kernel::formula::{Scaled, Variable};
use crate::kernel::model::{Number, whole};
use crate::problem::ilp::{self, Comparison, Family, Ilp, Row};
use crate::read::ilp_file::{Interval, LinearProgram};

/// Variable `k` says how far column `k` is on the way from its lower to its upper end.
///
/// An end that the program does not declare lies beyond all solutions, so it changes nothing. If the
/// rows imply no such end, one is made up.
pub struct Boxed {
    /// Each constraint is a family, with a row `terms <= limit` for each of its limits.
    pub ilp: Ilp,
    /// The program's objective is `constant + unit * score`.
    pub unit: Number,
    pub constant: Number,
    /// For each column, whether an end is made up.
    pub is_cut_off: Vec<bool>,
    ends: Vec<(Number, Number)>,
}

impl Boxed {
    /// The ends that are made up lie `reach` times as far out as the program's own numbers.
    pub fn new(program: &LinearProgram, reach: i64) -> Result<Boxed> {
        let roles = vec![Role::Own; program.columns.len()];
        let mut system = System::new(program, 0..program.constraints.len(), &roles);
        for (&column, own) in &mut system.own {
            own.is_whole = false;
            own.bounds = program.columns[column].bounds.clone();
        }
        let is_open = program.columns.iter().any(|column| column.bounds.ends().is_none());
        let implied = if is_open { system.implied_bounds() } else { BTreeMap::new() };
        let limits = program.constraints.iter().map(|constraint| &constraint.limits);
        let numbers = limits.chain(program.columns.iter().map(|column| &column.bounds));
        let largest = numbers
            .flat_map(|limits| limits.lower.iter().chain(&limits.upper))
            .map(Signed::abs)
            .max();
        let far =
            (largest.unwrap_or_default().ceil() + whole(program.columns.len())) * whole(reach);

        let mut ends = Vec::new();
        let mut is_cut_off = Vec::new();
        for (place, column) in program.columns.iter().enumerate() {
            let Interval { lower, upper } = implied.get(&place).cloned().unwrap_or_default();
            let lower = column.bounds.lower.clone().or(lower.map(|lower| lower.floor() - whole(1)));
            let upper = column.bounds.upper.clone().or(upper.map(|upper| upper.ceil() + whole(1)));
            is_cut_off.push(lower.is_none() || upper.is_none());
            ends.push((lower.unwrap_or_else(|| -&far), upper.unwrap_or_else(|| far.clone())));
        }
        let mut boxed =
            Boxed { ilp: Ilp::default(), unit: whole(1), constant: whole(0), is_cut_off, ends };
        boxed.ilp.variables = program.columns.len();
        for constraint in &program.constraints {
            let mut family = Family::new("");
            for (limit, sign) in
                [(&constraint.limits.lower, whole(-1)), (&constraint.limits.upper, whole(1))]
            {
                let Some(limit) = limit else { continue };
                let (mut factors, start) =
                    boxed.scaled(constraint.terms.iter().map(|(column, by)| (*column, by * &sign)));
                // As one more term, the limit becomes whole along with the factors.
                let beyond = boxed.ilp.variables as Variable;
                factors.insert(beyond, limit * &sign - start);
                let mut terms = Scaled::new(factors, whole(0))?.terms;
                let limit = terms.pop_if(|term| term.0 == beyond).map_or(0, |term| term.1);
                family.push(Row::new(&terms, Comparison::AtMost, limit));
            }
            boxed.ilp.families.push(family);
        }
        if boxed.ends.iter().any(|(lower, upper)| lower > upper) {
            let mut never = Family::new("");
            never.push(Row::new(&[], Comparison::AtMost, -1));
            boxed.ilp.families.push(never);
        }
        let costs = program.columns.iter().map(|column| &column.cost * program.sign());
        let (factors, start) = boxed.scaled(costs.enumerate());
        let Scaled { terms, unit, .. } = Scaled::new(factors, whole(0))?;
        boxed.ilp.objective = ilp::Sum { terms, constant: 0 };
        boxed.unit = unit * program.sign();
        boxed.constant = start * program.sign() + &program.offset;
        Ok(boxed)
    }

    /// The factors of the variables in a sum of columns, and its value where they are all 0.
    fn scaled(
        &self,
        terms: impl Iterator<Item = (usize, Number)>,
    ) -> (BTreeMap<Variable, Number>, Number) {
        let mut start = whole(0);
        let factors = terms.map(|(column, by)| {
            let (lower, upper) = &self.ends[column];
            start += &by * lower;
            (column as Variable, by * (upper - lower))
        });
        (factors.collect(), start)
    }

    /// The value of `column` where the variables have these `values`.
    pub fn value(&self, column: usize, values: &[f64]) -> f64 {
        let (lower, upper) = &self.ends[column];
        let [lower, upper] = [lower, upper].map(|end| end.to_f64().unwrap_or_default());
        lower + (upper - lower) * values[column]
    }
}
