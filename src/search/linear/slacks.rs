//! Finds the inequalities that a vertex breaks most. That is asked at every pivot, so each LP first leaves out the
//! variables that cannot move, and the rows that hold whatever the others are.

use std::ops::Range;

use super::tableau::Dense;
use super::vectors::LANES;
use crate::problem::ilp::{Domains, Matrix};
use crate::search::bits::Bits;

/// An inequality broken by less than this holds.
const TOLERANCE: f32 = 1e-4;
/// How many of the most broken inequalities are given.
const COMPARED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Inequality {
    Row(u32),
    /// The variable is at least its lower bound.
    Lower(u32),
    Upper(u32),
}

impl Inequality {
    /// For a bound, how its variable moves with its slack.
    pub fn direction(self) -> f32 {
        if matches!(self, Inequality::Upper(_)) { -1.0 } else { 1.0 }
    }
}

/// A table of this size has room for every variable, so that looking one up needs no check.
const TABLE: usize = Dense::MAX_VARIABLES.next_power_of_two();

/// An inequality that can be broken.
struct Breakable {
    inequality: Inequality,
    /// Its slack where all live variables are 0.
    limit: f32,
    /// Its part of the list of terms.
    terms: Range<usize>,
}

/// One term from each inequality of a block. Shorter ones have factors of 0.
#[derive(Clone, Copy, Default)]
struct Layer {
    variables: [u16; LANES],
    factors: [f32; LANES],
}

/// The inequalities lie in blocks, whose slacks are worked out side by side.
#[derive(Default)]
pub struct Slacks {
    /// The rows come first, in order of length, so that those of one block are about as long.
    breakable: Vec<Breakable>,
    terms: Vec<(u16, f32)>,
    /// For each block, its limits and its part of `layers`.
    blocks: Vec<([f32; LANES], Range<usize>)>,
    layers: Vec<Layer>,
    values: Vec<f32>,
}

impl Slacks {
    /// Gets ready for an LP in which only the live variables move from their `values`.
    pub fn prepare(
        &mut self,
        matrix: &Matrix,
        domains: &Domains,
        is_live: impl Fn(usize) -> bool,
        values: &[f32],
    ) {
        self.breakable.clear();
        self.terms.clear();
        for row in 0..matrix.rows.len() {
            self.add_row(matrix, row, &is_live, values);
        }
        self.breakable.sort_unstable_by_key(|row| row.terms.len());
        for variable in (0..values.len()).filter(|&variable| is_live(variable)) {
            let fixed = domains.value(variable);
            let lower = (Inequality::Lower(variable as u32), -f32::from(fixed == Some(true)));
            let upper = (Inequality::Upper(variable as u32), f32::from(fixed != Some(false)));
            for (inequality, limit) in [lower, upper] {
                let terms = self.terms.len()..self.terms.len() + 1;
                self.terms.push((variable as u16, -inequality.direction()));
                self.breakable.push(Breakable { inequality, limit, terms });
            }
        }
        self.lay_out_blocks();
        self.values.resize(TABLE, 0.0);
    }

    fn add_row(
        &mut self,
        matrix: &Matrix,
        row: usize,
        is_live: impl Fn(usize) -> bool,
        values: &[f32],
    ) {
        let start = self.terms.len();
        self.terms.resize(start + matrix.rows[row].len(), (0, 0.0));
        let mut end = start;
        let mut limit = matrix.limits[row];
        let mut greatest_sum = 0;
        // Which variables are live cannot be predicted, so this takes no branch.
        for &(variable, by) in &matrix.rows[row] {
            let is_live = is_live(variable as usize);
            self.terms[end] = (variable as u16, by as f32);
            end += usize::from(is_live);
            greatest_sum += by.max(0) * i64::from(is_live);
            limit -= by * i64::from(!is_live & (values[variable as usize] > 0.5));
        }
        self.terms.truncate(end);
        if greatest_sum > limit {
            let inequality = Inequality::Row(row as u32);
            self.breakable.push(Breakable { inequality, limit: limit as f32, terms: start..end });
        }
    }

    fn lay_out_blocks(&mut self) {
        self.blocks.clear();
        self.layers.clear();
        for block in self.breakable.chunks(LANES) {
            let start = self.layers.len();
            let longest = block.iter().map(|one| one.terms.len()).max().unwrap_or(0);
            self.layers.resize(start + longest, Layer::default());
            let mut limits = [f32::INFINITY; LANES];
            for (lane, one) in block.iter().enumerate() {
                limits[lane] = one.limit;
                let terms = &self.terms[one.terms.clone()];
                for (layer, &term) in self.layers[start..].iter_mut().zip(terms) {
                    (layer.variables[lane], layer.factors[lane]) = term;
                }
            }
            self.blocks.push((limits, start..start + longest));
        }
    }

    /// The inequalities that `values` break most, each with its slack.
    #[inline(always)]
    pub fn worst(&mut self, values: &[f32]) -> [Option<(Inequality, f32)>; COMPARED] {
        self.values[..values.len()].copy_from_slice(values);
        let values = &self.values[..TABLE];
        let mut worst = [(0, -TOLERANCE); COMPARED];
        for (first, (limits, layers)) in (0..).step_by(LANES).zip(&self.blocks) {
            let mut slacks = *limits;
            for Layer { variables, factors } in &self.layers[layers.clone()] {
                for lane in 0..LANES {
                    slacks[lane] -= factors[lane] * values[usize::from(variables[lane]) % TABLE];
                }
            }
            // Most inequalities hold, so they are first looked at by whole vectors.
            let limit = worst[COMPARED - 1].1;
            let broken =
                (0..LANES).fold(0, |broken, lane| broken | u32::from(slacks[lane] < limit) << lane);
            for lane in Bits([u64::from(broken)]).iter() {
                // An insertion into the sorted list, with no branch that would have to be predicted.
                let mut next = (first + lane as u32, slacks[lane]);
                for own in &mut worst {
                    (*own, next) = if next.1 < own.1 { (next, *own) } else { (*own, next) };
                }
            }
        }
        worst.map(|(place, slack)| {
            (slack < -TOLERANCE).then(|| (self.breakable[place as usize].inequality, slack))
        })
    }
}
