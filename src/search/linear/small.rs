//! The dual simplex method in exact fractions, for an LP with a few variables of any size.

use std::collections::BTreeSet;

use num_traits::{Signed, Zero};

use crate::kernel::error::Result;
use crate::kernel::model::{Number, whole};
use crate::problem::effort::Effort;

/// Every vertex on the way gives a bound, so the method may end early, and need not fear a cycle.
const MOST_PIVOTS: usize = 100;
const WORK_PER_ENTRY: usize = 300;

/// Maximise `scores`, over variables that are not negative.
pub struct SmallLp {
    pub scores: Vec<i64>,
    /// The most that the variables add up to.
    pub most_in_all: i64,
    /// Factors, and the least that their sum may be.
    pub rows: BTreeSet<(Vec<i64>, i64)>,
}

/// A constant, and then a factor for each variable that is 0 at the vertex.
type Affine = Vec<Number>;

impl SmallLp {
    /// No solution scores more. `None` if there is no solution.
    pub fn bound(&self, effort: &mut Effort) -> Result<Option<Number>> {
        let line = |constant: i64, factors: &[i64]| -> Affine {
            [constant].iter().chain(factors).map(|&number| whole(number)).collect()
        };
        // The score comes first, and then the slack of each row.
        let mut lines =
            vec![line(0, &self.scores), line(self.most_in_all, &vec![-1; self.scores.len()])];
        lines.extend(self.rows.iter().map(|(factors, least)| line(-least, factors)));
        let columns = 1..=self.scores.len();
        let best = columns.clone().max_by_key(|&column| self.scores[column - 1]);
        if let Some(column) = best.filter(|&column| self.scores[column - 1] > 0) {
            pivot(&mut lines, 1, column);
        }
        for _ in 0..MOST_PIVOTS {
            effort.charge(WORK_PER_ENTRY * lines.len() * self.scores.len())?;
            let Some(broken) = (1..lines.len()).find(|&row| lines[row][0].is_negative()) else {
                break;
            };
            let mending = columns.clone().filter(|&column| lines[broken][column].is_positive());
            let cost = |&column: &usize| -&lines[0][column] / &lines[broken][column];
            let Some(column) = mending.min_by_key(cost) else { return Ok(None) };
            pivot(&mut lines, broken, column);
        }
        Ok(Some(lines[0][0].clone()))
    }
}

/// Lets the variable of `column` and that of `row` change places.
fn pivot(lines: &mut [Affine], row: usize, column: usize) {
    let factor = std::mem::replace(&mut lines[row][column], whole(-1));
    let solved: Affine = lines[row].iter().map(|entry| -entry / &factor).collect();
    for line in lines.iter_mut().filter(|line| !line[column].is_zero()) {
        let times = std::mem::take(&mut line[column]);
        for (entry, solved) in line.iter_mut().zip(&solved) {
            *entry += &times * solved;
        }
    }
    lines[row] = solved;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::control::Control;

    fn bound(scores: [i64; 2], rows: &[([i64; 2], i64)]) -> Option<Number> {
        let rows = rows.iter().map(|(factors, least)| (factors.to_vec(), *least)).collect();
        let lp = SmallLp { scores: scores.to_vec(), most_in_all: 100, rows };
        lp.bound(&mut Effort::unlimited(&Control::new())).unwrap()
    }

    #[test]
    fn the_bound_is_the_best_corner() {
        // 2x + y <= 10 and x + 3y <= 12 cross at (18/5, 14/5).
        let rows = [([-2, -1], -10), ([-1, -3], -12)];
        assert_eq!(bound([1, 1], &rows), Some(whole(32) / whole(5)));
        assert_eq!(bound([5, 1], &rows), Some(whole(25)));
        assert_eq!(bound([-1, -2], &[([3, 7], 1)]), Some(whole(-2) / whole(7)));
        assert_eq!(bound([1, 2], &[]), Some(whole(200)));
        assert_eq!(bound([1, 1], &[rows[0], ([1, 0], 6)]), None);
    }
}
