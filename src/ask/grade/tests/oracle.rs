//! What a small program allows, by trying every value of every variable, and what follows from that.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use crate::ask::grade::GradeVerdict;
use crate::kernel::model::Number;
use crate::read::ilp_file::{Interval, LinearProgram};

const TOLERANCE: f64 = 1e-7;

pub fn float(number: &Number) -> f64 {
    number.to_f64().unwrap()
}

fn ends(Interval { lower, upper }: &Interval) -> (f64, f64) {
    (lower.as_ref().map_or(f64::NEG_INFINITY, float), upper.as_ref().map_or(f64::INFINITY, float))
}

type Row = (Vec<(usize, f64)>, (f64, f64));

/// The columns are whole and bounded, but for the last, which may be neither.
pub struct Oracle {
    pub domains: Vec<(f64, f64)>,
    is_last_continuous: bool,
    /// The rows whose last column each column is, after those that have none.
    rows: Vec<Vec<Row>>,
    /// More is better.
    gains: Vec<f64>,
}

impl Oracle {
    /// With only these `constraints`.
    pub fn new(program: &LinearProgram, constraints: impl IntoIterator<Item = usize>) -> Oracle {
        let mut rows = vec![Vec::new(); program.columns.len() + 1];
        for constraint in constraints.into_iter().map(|place| &program.constraints[place]) {
            let terms =
                Vec::from_iter(constraint.terms.iter().map(|(column, by)| (*column, float(by))));
            let last = terms.iter().map(|term| term.0 + 1).max().unwrap_or(0);
            rows[last].push((terms, ends(&constraint.limits)));
        }
        Oracle {
            domains: program.columns.iter().map(|column| ends(&column.bounds)).collect(),
            is_last_continuous: program.columns.last().is_some_and(|column| !column.is_integer),
            rows,
            gains: program
                .columns
                .iter()
                .map(|column| float(&(&column.cost * program.sign())))
                .collect(),
        }
    }

    /// For each set of ones among the first `pieces` columns that it allows, the most that it can gain.
    pub fn allowed(&self, pieces: usize) -> BTreeMap<Vec<usize>, f64> {
        let mut allowed = BTreeMap::new();
        self.extend(&mut Vec::new(), &mut |values, gain| {
            let ones = (0..pieces).filter(|&column| values[column] == 1.0).collect();
            allowed.entry(ones).and_modify(|best| *best = gain.max(*best)).or_insert(gain);
        });
        allowed
    }

    fn extend(&self, values: &mut Vec<f64>, report: &mut impl FnMut(&[f64], f64)) {
        let total = |terms: &[(usize, f64)]| {
            terms.iter().filter_map(|&(column, by)| Some(by * values.get(column)?)).sum::<f64>()
        };
        let holds = |(terms, (lower, upper)): &Row| {
            (lower - TOLERANCE..=upper + TOLERANCE).contains(&total(terms))
        };
        let next = values.len();
        let gain = values.iter().zip(&self.gains).map(|(value, by)| value * by).sum::<f64>();
        if !self.rows[next].iter().all(holds) {
            return;
        }
        let Some(&(mut lower, mut upper)) = self.domains.get(next) else {
            return report(values, gain);
        };
        if self.is_last_continuous && next + 1 == self.domains.len() {
            for (terms, limits) in &self.rows[next + 1] {
                let by = terms.iter().find(|term| term.0 == next).unwrap().1;
                let [first, second] = [limits.0, limits.1].map(|limit| (limit - total(terms)) / by);
                lower = lower.max(first.min(second));
                upper = upper.min(first.max(second));
            }
            let by = self.gains[next];
            let most = if by == 0.0 { 0.0 } else { (by * lower).max(by * upper) };
            if lower <= upper + TOLERANCE {
                report(values, gain + most);
            }
            return;
        }
        for value in lower.ceil() as i64..=upper.floor() as i64 {
            values.push(value as f64);
            self.extend(values, report);
            values.pop();
        }
    }
}

/// Whether what the file gains on some boards rises along one line with what the model gains. Each
/// board is given as the model's gain and the file's.
pub fn is_objective_right(gains: &[(f64, f64)]) -> bool {
    let Some(&(first_by_model, first_by_file)) = gains.first() else { return true };
    let Some(&(other_by_model, other_by_file)) = gains.iter().find(|gain| gain.0 != first_by_model)
    else {
        return true;
    };
    let slope = (other_by_file - first_by_file) / (other_by_model - first_by_model);
    let is_on_the_line = |&(by_model, by_file): &(f64, f64)| {
        (first_by_file + slope * (by_model - first_by_model) - by_file).abs() < 1e-6
    };
    slope > 1e-9 && gains.iter().all(is_on_the_line)
}

/// The valid boards and the allowed ones, each with what it gains. In a puzzle all valid ones gain 0.
pub struct Truth<'a, Board> {
    pub valid: &'a BTreeMap<Board, f64>,
    pub allowed: &'a BTreeMap<Board, f64>,
}

impl<Board: Ord> Truth<'_, Board> {
    /// For each optimal board, whether it is allowed.
    pub fn kept_optima(&self) -> Vec<bool> {
        let best = self.valid.values().copied().fold(f64::NEG_INFINITY, f64::max);
        let optima = self.valid.iter().filter(|(_, gain)| **gain == best);
        optima.map(|(board, _)| self.allowed.contains_key(board)).collect()
    }

    pub fn keeps_an_optimum(&self) -> bool {
        self.valid.is_empty() || self.kept_optima().contains(&true)
    }

    pub fn has_right_objective(&self) -> bool {
        let gains =
            self.valid.iter().filter_map(|(board, gain)| Some((*gain, *self.allowed.get(board)?)));
        is_objective_right(&Vec::from_iter(gains))
    }

    pub fn verdict(&self) -> GradeVerdict {
        let allows_invalid = self.allowed.keys().any(|board| !self.valid.contains_key(board));
        if allows_invalid || !self.keeps_an_optimum() || !self.has_right_objective() {
            GradeVerdict::Wrong
        } else if self.allowed.len() < self.valid.len() {
            GradeVerdict::OptimumOnly
        } else {
            GradeVerdict::Exact
        }
    }
}
