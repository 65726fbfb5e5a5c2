//! The variables that are fixed, with all that the rows then force, in whole numbers.

use super::matrix::Matrix;

#[derive(Clone)]
pub struct Domains {
    values: Vec<Option<bool>>,
    /// For each row, how far its least possible sum is below its limit.
    room: Vec<i32>,
}

impl Domains {
    /// `None` if some row cannot hold.
    pub fn new(matrix: &Matrix) -> Option<Domains> {
        let least = |row: &Vec<(u32, i32)>| row.iter().map(|&(_, by)| by.min(0)).sum::<i32>();
        let room: Vec<i32> =
            matrix.rows.iter().zip(&matrix.limits).map(|(row, limit)| limit - least(row)).collect();
        room.iter()
            .all(|&room| room >= 0)
            .then(|| Domains { values: vec![None; matrix.columns.len()], room })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.room[..])
    }

    #[inline(always)]
    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    /// Tells whether the rows can still hold. If not, the domains are of no more use.
    pub fn fix(&mut self, matrix: &Matrix, variable: usize, value: bool) -> bool {
        if let Some(known) = self.values[variable] {
            return known == value;
        }
        self.values[variable] = Some(value);
        let mut pending = vec![(variable, value)];
        while let Some((variable, value)) = pending.pop() {
            for &(row, by) in matrix.columns[variable].iter().filter(|&&(_, by)| (by > 0) == value)
            {
                let room = &mut self.room[row as usize];
                *room -= by.abs();
                if *room < 0 {
                    return false;
                }
                for &(other, by) in
                    matrix.rows[row as usize].iter().filter(|(_, by)| by.abs() > *room)
                {
                    if self.values[other as usize].is_none() {
                        self.values[other as usize] = Some(by < 0);
                        pending.push((other as usize, by < 0));
                    }
                }
            }
        }
        true
    }
}
