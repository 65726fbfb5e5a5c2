//! The decisions of a search, with all that the rows then force, in whole numbers.

use super::matrix::{Matrix, Terms};

#[derive(Clone, Copy)]
pub enum Decision {
    Fix(usize, bool),
    /// The sum of this row is at most so much.
    Limit(usize, i64),
}

pub struct Domains {
    values: Vec<Option<bool>>,
    limits: Vec<i64>,
    /// For each row, how far its least possible sum is below its limit.
    room: Vec<i64>,
    /// What has changed, in order. For a limit it has the one from before.
    trail: Vec<Decision>,
    /// The rows that may force a value.
    tight: Vec<usize>,
}

impl Domains {
    /// With what the rows force by themselves; `None` if they plainly cannot hold.
    pub fn new(matrix: &Matrix) -> Option<Domains> {
        let mut domains =
            Domains { tight: (0..matrix.rows.len()).collect(), ..Domains::open(matrix) };
        domains.propagate(matrix).then_some(domains)
    }

    /// With every variable free.
    pub fn open(matrix: &Matrix) -> Domains {
        let least = |row: &Terms| row.iter().map(|&(_, by)| by.min(0)).sum::<i64>();
        let rows = matrix.rows.iter().zip(&matrix.limits);
        Domains {
            values: vec![None; matrix.columns.len()],
            limits: matrix.limits.clone(),
            room: rows.map(|(row, limit)| limit - least(row)).collect(),
            trail: Vec::new(),
            tight: Vec::new(),
        }
    }

    /// Whether some row passes its limit, whatever the free variables are.
    pub fn is_broken(&self) -> bool {
        self.room.iter().any(|&room| room < 0)
    }

    #[inline(always)]
    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    pub fn limit(&self, row: usize) -> i64 {
        self.limits[row]
    }

    /// Tells whether the rows can still hold. If not, only [`Domains::undo`] is of use.
    pub fn take(&mut self, matrix: &Matrix, decision: Decision) -> bool {
        match decision {
            Decision::Fix(variable, value) => match self.values[variable] {
                Some(known) => return known == value,
                None => self.set(matrix, variable, value),
            },
            Decision::Limit(row, limit) => {
                self.trail.push(Decision::Limit(row, self.limits[row]));
                self.move_limit(row, limit.min(self.limits[row]));
                self.tight.push(row);
            }
        }
        self.propagate(matrix)
    }

    /// The present state, to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, matrix: &Matrix, mark: usize) {
        self.tight.clear();
        while self.trail.len() > mark {
            match self.trail.pop().expect("the trail is longer than the mark") {
                Decision::Fix(variable, value) => {
                    self.values[variable] = None;
                    burdened(matrix, variable, value).for_each(|(row, by)| self.room[row] += by);
                }
                Decision::Limit(row, limit) => self.move_limit(row, limit),
            }
        }
    }

    fn move_limit(&mut self, row: usize, limit: i64) {
        self.room[row] += limit - std::mem::replace(&mut self.limits[row], limit);
    }

    fn set(&mut self, matrix: &Matrix, variable: usize, value: bool) {
        self.values[variable] = Some(value);
        self.trail.push(Decision::Fix(variable, value));
        for (row, by) in burdened(matrix, variable, value) {
            self.room[row] -= by;
            if self.room[row] < matrix.rows[row][0].1.abs() {
                self.tight.push(row);
            }
        }
    }

    fn propagate(&mut self, matrix: &Matrix) -> bool {
        while let Some(row) = self.tight.pop() {
            let room = self.room[row];
            if room < 0 {
                return false;
            }
            for &(variable, by) in matrix.rows[row].iter().take_while(|term| term.1.abs() > room) {
                if self.values[variable as usize].is_none() {
                    self.set(matrix, variable as usize, by < 0);
                }
            }
        }
        true
    }
}

/// The rows whose least possible sum rises when `variable` gets `value`, and by how much.
fn burdened(matrix: &Matrix, variable: usize, value: bool) -> impl Iterator<Item = (usize, i64)> {
    let column = matrix.columns[variable].iter();
    column.filter(move |&&(_, by)| (by > 0) == value).map(|&(row, by)| (row as usize, by.abs()))
}
