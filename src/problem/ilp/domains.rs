//! The decisions of a search, with all that the rows then force, in whole numbers.

use serde::{Deserialize, Serialize};

use super::matrix::{Matrix, Terms};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Decision {
    Fix(usize, bool),
    /// The sum of this row is at most so much.
    Limit(usize, i64),
}

#[derive(Clone)]
pub struct Domains {
    values: Vec<Option<bool>>,
    limits: Vec<i64>,
    standings: Vec<Standing>,
    /// What has changed, in order. For a limit it has the one from before.
    trail: Vec<Decision>,
    /// The rows that may force a value.
    tight: Vec<usize>,
}

/// How a row stands.
#[derive(Clone, Copy)]
pub struct Standing {
    /// How far its least possible sum is below its limit.
    room: i64,
    /// How far its sum is above its limit if all free variables are 0.
    pub excess: i64,
    /// Its free variables with a negative factor.
    pub helpers: i32,
    largest_factor: i64,
}

impl Standing {
    /// With every variable free.
    fn open(row: &Terms, limit: i64) -> Standing {
        let helps = row.iter().map(|term| term.1).filter(|&by| by < 0);
        let room = limit - helps.clone().sum::<i64>();
        let helpers = helps.count() as i32;
        let largest_factor = row.first().map_or(0, |term| term.1.abs());
        Standing { room, excess: -limit, helpers, largest_factor }
    }

    /// Takes in (`times` 1) or takes back (-1) the `value` of a variable with the factor `by`.
    #[inline(always)]
    fn apply(&mut self, by: i64, value: bool, times: i64) {
        let share = if value { by } else { 0 };
        self.room -= times * (share - by.min(0));
        self.excess += times * share;
        self.helpers -= times as i32 * i32::from(by < 0);
    }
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
        let standing = |(row, &limit): (&Terms, &i64)| Standing::open(row, limit);
        Domains {
            values: vec![None; matrix.columns.len()],
            limits: matrix.limits.clone(),
            standings: matrix.rows.iter().zip(&matrix.limits).map(standing).collect(),
            trail: Vec::new(),
            tight: Vec::new(),
        }
    }

    /// Whether some row passes its limit, whatever the free variables are.
    pub fn is_broken(&self) -> bool {
        self.standings.iter().any(|standing| standing.room < 0)
    }

    #[inline(always)]
    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    #[inline(always)]
    pub fn standing(&self, row: usize) -> &Standing {
        &self.standings[row]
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

    /// Takes in the rows that `matrix` has gained. Like [`Domains::take`], it tells whether they can hold.
    pub fn add_new_rows(&mut self, matrix: &Matrix) -> bool {
        for row in self.standings.len()..matrix.rows.len() {
            let mut standing = Standing::open(&matrix.rows[row], matrix.limits[row]);
            for &(variable, by) in &matrix.rows[row] {
                if let Some(value) = self.values[variable as usize] {
                    standing.apply(by, value, 1);
                }
            }
            self.limits.push(matrix.limits[row]);
            self.standings.push(standing);
            self.tight.push(row);
        }
        self.propagate(matrix)
    }

    /// The present state, to come back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The first change after `mark`.
    pub fn change(&self, mark: usize) -> Option<Decision> {
        self.trail.get(mark).copied()
    }

    pub fn undo(&mut self, matrix: &Matrix, mark: usize) {
        self.tight.clear();
        while self.trail.len() > mark {
            match self.trail.pop().expect("the trail is longer than the mark") {
                Decision::Fix(variable, value) => {
                    self.values[variable] = None;
                    for &(row, by) in &matrix.columns[variable] {
                        self.standings[row as usize].apply(by, value, -1);
                    }
                }
                Decision::Limit(row, limit) => self.move_limit(row, limit),
            }
        }
    }

    fn move_limit(&mut self, row: usize, limit: i64) {
        let rise = limit - std::mem::replace(&mut self.limits[row], limit);
        self.standings[row].room += rise;
        self.standings[row].excess -= rise;
    }

    fn set(&mut self, matrix: &Matrix, variable: usize, value: bool) {
        self.values[variable] = Some(value);
        self.trail.push(Decision::Fix(variable, value));
        for &(row, by) in &matrix.columns[variable] {
            let standing = &mut self.standings[row as usize];
            standing.apply(by, value, 1);
            if (by > 0) == value && standing.room < standing.largest_factor {
                self.tight.push(row as usize);
            }
        }
    }

    fn propagate(&mut self, matrix: &Matrix) -> bool {
        while let Some(row) = self.tight.pop() {
            let room = self.standings[row].room;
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
