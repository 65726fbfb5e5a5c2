//! An ILP with every row as `terms <= limit`, by rows and by columns.

use std::cmp::Reverse;

use super::{Ilp, Row, Variable};

pub type Terms = Vec<(Variable, i64)>;

#[derive(Clone)]
pub struct Matrix {
    /// In each, the largest factors come first, whatever their sign.
    pub rows: Vec<Terms>,
    pub limits: Vec<i64>,
    /// For each row, the sizes of its factors and its limit, added up with 1.
    pub sizes: Vec<f64>,
    pub columns: Vec<Vec<(u32, i64)>>,
    pub scores: Vec<i64>,
    pub constant: i64,
    /// The sums that a search may branch on. Each is the row with this number, and negated the next.
    pub splits: Vec<usize>,
}

impl Matrix {
    pub fn new(ilp: &Ilp) -> Matrix {
        let mut matrix = Matrix::with_no_rows(ilp);
        for row in ilp.rows() {
            matrix.push_row(row);
        }
        matrix
    }

    pub fn with_no_rows(ilp: &Ilp) -> Matrix {
        let mut matrix = Matrix {
            rows: Vec::new(),
            limits: Vec::new(),
            sizes: Vec::new(),
            columns: vec![Vec::new(); ilp.variables],
            scores: vec![0; ilp.variables],
            constant: ilp.objective.constant,
            splits: Vec::new(),
        };
        for &(v, by) in &ilp.objective.terms {
            matrix.scores[v as usize] = by;
        }
        matrix
    }

    pub fn push_variable(&mut self) -> Variable {
        self.scores.push(0);
        self.columns.push(Vec::new());
        self.columns.len() as Variable - 1
    }

    /// Adds the lower limit of `row`, and then its upper one.
    pub fn push_row(&mut self, row: Row) {
        if let Some(lower) = row.span.min {
            self.push(negated(row.terms), -lower);
        }
        if let Some(upper) = row.span.max {
            self.push(row.terms.to_vec(), upper);
        }
    }

    pub fn push(&mut self, mut terms: Terms, limit: i64) {
        terms.sort_by_key(|term| Reverse(term.1.abs()));
        for &(variable, by) in &terms {
            self.columns[variable as usize].push((self.rows.len() as u32, by));
        }
        let numbers = terms.iter().map(|term| term.1).chain([limit, 1]);
        self.sizes.push(numbers.map(|number| number.abs() as f64).sum());
        self.limits.push(limit);
        self.rows.push(terms);
    }

    /// Lets a search branch on the value of `sum`.
    pub fn push_split(&mut self, sum: Terms) {
        self.splits.push(self.rows.len());
        for side in [sum.clone(), negated(&sum)] {
            let most = side.iter().map(|term| term.1.max(0)).sum();
            self.push(side, most);
        }
    }

    /// Removes the rows from `first` on, and gives them with their limits.
    #[cfg(feature = "highs")]
    pub fn split_off(&mut self, first: usize) -> impl Iterator<Item = (Terms, i64)> + use<> {
        for column in &mut self.columns {
            column.truncate(column.partition_point(|&(row, _)| (row as usize) < first));
        }
        self.sizes.truncate(first);
        self.rows.split_off(first).into_iter().zip(self.limits.split_off(first))
    }

    /// The sum of `row` where the variables have these values.
    pub fn total(&self, row: usize, values: &[f64]) -> f64 {
        self.rows[row].iter().map(|&(variable, by)| by as f64 * values[variable as usize]).sum()
    }
}

fn negated(terms: &[(Variable, i64)]) -> Terms {
    terms.iter().map(|&(variable, by)| (variable, -by)).collect()
}
