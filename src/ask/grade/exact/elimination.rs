//! Rids a system of the columns that are continuous or unbounded, and keeps what it allows.
//!
//! An equation defines a column. A column that whole numbers limit on one side may as well be whole.
//! Any other is projected out by the method of Fourier and Motzkin.

use num_traits::Signed;
use rustc_hash::FxHashSet;

use super::logic::Logic;
use super::system::{Binary, Inequality, System, Unknown};
use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Number, Relation, whole};
use crate::read::ilp_file::Interval;
use crate::read::words::quoted;

/// The most terms that projections may write.
const MOST_TERMS: usize = 2_000_000;

impl System<'_> {
    pub fn into_binary(mut self, logic: &mut Logic, control: &Control) -> Result<Binary> {
        let columns = |system: &System| Vec::from_iter(system.own.keys().copied());
        for column in columns(&self) {
            control.proceed()?;
            self.substitute(column);
        }
        let mut written = 0;
        loop {
            self.mark_whole_columns(control)?;
            let bounds = self.implied_bounds();
            let before = self.own.len();
            // A binary column is left as it is, and a whole one with bounds unless it costs nothing.
            let is_free = |system: &System, column| {
                bounds[&column] != Interval::binary()
                    && system.growth(column).is_some_and(|growth| growth <= 0)
            };
            for column in columns(&self) {
                control.proceed()?;
                if is_free(&self, column)
                    || !self.own[&column].is_whole && self.growth(column) <= Some(0)
                {
                    self.project(column);
                }
            }
            if self.own.len() < before {
                continue;
            }
            let left = self
                .own
                .iter()
                .filter(|(column, own)| !own.is_whole || bounds[column].ends().is_none());
            let Some((_, column)) =
                left.filter_map(|(&column, _)| Some((self.growth(column)?, column))).min()
            else {
                return self.in_digits(&bounds, logic);
            };
            let [lower, upper] = self
                .sides(column)
                .map(|side| (side.len(), side.iter().map(|row| row.terms.len()).sum::<usize>()));
            written += lower.0 * upper.1 + upper.0 * lower.1;
            if written > MOST_TERMS {
                let name = quoted(&self.program.columns[column].name);
                let cause = format!(
                    "{}: too many continuous or unbounded variables, such as {name}, depend on each other",
                    self.program.name
                );
                return Err(Error::input(cause, "declare them binary, or integer with bounds"));
            }
            self.project(column);
        }
    }

    fn rows_with(&self, column: usize) -> impl Iterator<Item = &Inequality> {
        self.own[&column].rows.iter().filter_map(|&place| self.rows[place].as_ref())
    }

    /// The bounds of `column`, as rows.
    fn bound_rows(&self, column: usize) -> Vec<Inequality> {
        let terms = [(Unknown::Own(column), whole(1))].into();
        Inequality { terms, constant: whole(0), relation: Relation::AtLeast }
            .within(&self.own[&column].bounds)
    }

    /// The rows that limit `column` from below, in which its factor is 1, and from above, with -1.
    fn sides(&self, column: usize) -> [Vec<Inequality>; 2] {
        let mut lower = Vec::new();
        let mut upper = Vec::new();
        for row in self.rows_with(column).cloned().chain(self.bound_rows(column)) {
            let factor = row.terms[&Unknown::Own(column)].clone();
            if row.relation == Relation::Equal {
                let side = Inequality { relation: Relation::AtLeast, ..row.times(&factor.recip()) };
                upper.push(side.clone().times(&whole(-1)));
                lower.push(side);
            } else {
                if factor.is_positive() { &mut lower } else { &mut upper }
                    .push(row.times(&factor.abs().recip()));
            }
        }
        [lower, upper]
    }

    /// Whether `row` sets `column` against a whole number.
    fn is_whole_limit(&self, row: &Inequality, column: usize) -> bool {
        let factor = &row.terms[&Unknown::Own(column)];
        row.relation != Relation::Greater
            && row.terms.values().chain([&row.constant]).all(|by| (by / factor).is_integer())
            && row.own_columns().all(|other| other == column || self.own[&other].is_whole)
    }

    /// If so, the column can move to its nearest limit on that side, which is a whole number.
    fn has_whole_side(&self, sides: &[Vec<Inequality>; 2], column: usize) -> bool {
        sides.iter().any(|side| side.iter().all(|row| self.is_whole_limit(row, column)))
    }

    fn mark_whole_columns(&mut self, control: &Control) -> Result<()> {
        let mut open = Vec::from_iter(
            self.own.iter().filter(|(_, own)| !own.is_whole).map(|(column, _)| *column),
        );
        loop {
            let before = open.len();
            control.proceed()?;
            open.retain(|&column| {
                let is_whole = self.has_whole_side(&self.sides(column), column);
                self.own.entry(column).and_modify(|own| {
                    own.is_whole = is_whole;
                    if is_whole {
                        own.bounds = own.bounds.rounded();
                    }
                });
                !is_whole
            });
            if open.len() == before {
                return Ok(());
            }
        }
    }

    /// How many more rows there would be without `column`; `None` if projecting it out is not exact.
    fn growth(&self, column: usize) -> Option<i64> {
        let sides = self.sides(column);
        let [lower, upper] = sides.each_ref().map(|side| side.len() as i64);
        (!self.own[&column].is_whole || self.has_whole_side(&sides, column))
            .then_some(lower * upper - lower - upper)
    }

    /// Removes `column`, and gives the rows that had it.
    fn remove(&mut self, column: usize) -> Vec<Inequality> {
        let places = self.own.remove(&column).map(|own| own.rows).unwrap_or_default();
        places.into_iter().filter_map(|place| self.rows[place].take()).collect()
    }

    /// Replaces `column` by what an equation makes it, if there is one that keeps it whole where it must be.
    fn substitute(&mut self, column: usize) {
        let defines = |row: &&Inequality| {
            row.relation == Relation::Equal
                && (!self.own[&column].is_whole || self.is_whole_limit(row, column))
        };
        let shortest = self.rows_with(column).filter(defines).min_by_key(|row| row.terms.len());
        let Some(equation) = shortest.cloned() else { return };
        let unknown = Unknown::Own(column);
        let bounds = self.bound_rows(column);
        for row in self.remove(column).into_iter().chain(bounds) {
            let times = -&row.terms[&unknown] / &equation.terms[&unknown];
            self.push(added(row, &equation, &times));
        }
    }

    fn project(&mut self, column: usize) {
        let [lower, upper] = self.sides(column);
        self.remove(column);
        let one = whole(1);
        let mut seen = FxHashSet::default();
        for row in
            lower.iter().flat_map(|low| upper.iter().map(|high| added(low.clone(), high, &one)))
        {
            if !self.always_holds(&row) && seen.insert(row.clone()) {
                self.push(row);
            }
        }
    }

    /// Whether the bounds alone imply `row`.
    fn always_holds(&self, row: &Inequality) -> bool {
        let binary = Interval::binary();
        let least = |(unknown, by): (&Unknown, &Number)| {
            let bounds =
                if let Unknown::Own(column) = unknown { &self.own[column].bounds } else { &binary };
            bounds.least_times(by)
        };
        let least =
            row.terms.iter().map(least).sum::<Option<Number>>().map(|least| least + &row.constant);
        least.is_some_and(|least| {
            least.is_positive() || !least.is_negative() && row.relation != Relation::Greater
        })
    }
}

/// `row + times * other`, which is strict if either is.
fn added(mut row: Inequality, other: &Inequality, times: &Number) -> Inequality {
    for (&unknown, by) in &other.terms {
        row.add_term(unknown, by * times);
    }
    row.constant += &other.constant * times;
    if other.relation == Relation::Greater {
        row.relation = Relation::Greater;
    }
    row
}
