//! The dual simplex method on a dense tableau, whose size goes by the variables and not the rows.
//!
//! A vertex is where as many inequalities are tight as there are variables. The tableau says how
//! each variable moves with the slack of each of those, and what that slack costs.

use self::Inequality::{Lower, Row, Upper};
use super::bound::Multipliers;
use super::simplex::{Lp, Simplex, Suggestion};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::Domains;
use crate::problem::ilp::Ilp;
use crate::problem::ilp::Matrix;
use crate::search::cpu::with_best_instructions;

const MAX_NONZEROS: usize = 200_000;
/// Larger factors are beyond single precision.
const MAX_FACTOR: i64 = 10_000;

/// An inequality broken by less than this holds.
const TOLERANCE: f32 = 1e-4;
const SMALLEST_PIVOT: f32 = 1e-3;
/// How many of the most broken inequalities are compared by their distance from the vertex.
const COMPARED: usize = 6;
/// A tableau whose error is so many times the largest score is made afresh.
const WORN: f64 = 0.2;
/// Rows of the tableau are padded to whole vectors.
const LANES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Inequality {
    Row(u32),
    /// The variable is at least its lower bound.
    Lower(u32),
    Upper(u32),
}

pub struct Tableau {
    /// The variables that can still move, and each one's row of `moves`.
    live: Vec<u32>,
    place: Vec<u32>,
    /// Every variable's value at the vertex.
    values: Vec<f32>,
    tight: Vec<Inequality>,
    costs: Vec<f32>,
    moves: Vec<f32>,
    /// The score at the vertex, with the scores slightly perturbed.
    score: f64,
    /// How far the true bound was above that, by the perturbation and by rounding errors.
    error: f64,
}

/// The method itself, with its scratch space. Its nodes cost far less than those of HiGHS.
#[derive(Default)]
pub struct Dense {
    slacks: Vec<f32>,
    best: Vec<f32>,
    other: Vec<f32>,
}

impl Dense {
    pub const MAX_VARIABLES: usize = 1_500;

    /// Whether `ilp` is small enough, and its numbers are.
    pub fn suits(ilp: &Ilp) -> bool {
        let mut terms = ilp.rows().flat_map(|row| row.terms).chain(&ilp.objective.terms);
        ilp.variables <= Dense::MAX_VARIABLES
            && ilp.nonzeros() <= MAX_NONZEROS
            && terms.all(|&(_, factor)| factor.abs() <= MAX_FACTOR)
    }
}

/// It keeps to the matrix's own limits, so it suits no matrix with splits.
impl Simplex for Dense {
    type Basis = Tableau;

    fn tolerance(&self) -> f64 {
        1e-3
    }

    fn first_basis(&self, matrix: &Matrix) -> Tableau {
        Tableau::new(matrix)
    }

    fn bytes(tableau: &Tableau) -> usize {
        size_of_val(&tableau.moves[..])
    }

    fn correct(tableau: &mut Tableau, bound: f64) {
        tableau.error = (bound - tableau.score).max(0.0);
    }

    fn solve(
        &mut self,
        from: &Tableau,
        lp: &Lp,
        effort: &mut Effort,
    ) -> Result<(Tableau, Suggestion)> {
        let largest =
            || lp.matrix.scores.iter().fold(1, |most, score| score.abs().max(most)) as f64;
        let is_worn = from.error > WORN
            && lp.pivots >= super::PIVOTS_PER_NODE
            && from.error > WORN * largest();
        let mut tableau = if is_worn {
            Tableau::new(lp.matrix).narrowed(lp.domains)
        } else {
            from.narrowed(lp.domains)
        };
        let multipliers = with_best_instructions(
            #[inline(always)]
            || tableau.solve(lp, self, effort),
        )?;
        let values = tableau.values.iter().copied().map(f64::from).collect();
        Ok((tableau, Suggestion { values, multipliers, is_ray: false }))
    }
}

const GONE: u32 = u32::MAX;

impl Tableau {
    /// The best corner of the unit cube.
    fn new(matrix: &Matrix) -> Tableau {
        let count = matrix.scores.len();
        let width = count.next_multiple_of(LANES);
        let mut random = fastrand::Rng::with_seed(0);
        let mut tableau = Tableau {
            live: (0..count as u32).collect(),
            place: (0..count as u32).collect(),
            values: Vec::new(),
            tight: Vec::new(),
            costs: vec![0.0; width],
            moves: vec![0.0; count * width],
            score: matrix.constant as f64,
            error: 0.0,
        };
        for (variable, &score) in matrix.scores.iter().enumerate() {
            // Equal scores make many vertices equal, among which the method would wander.
            let score = score as f32 + 1e-3 * (random.f32() - 0.5);
            let is_set = score > 0.0;
            tableau.values.push(f32::from(u8::from(is_set)));
            tableau.tight.push(if is_set { Upper } else { Lower }(variable as u32));
            tableau.costs[variable] = score.abs();
            tableau.moves[variable * width + variable] = if is_set { -1.0 } else { 1.0 };
            tableau.score += f64::from(score.max(0.0));
        }
        tableau
    }

    #[inline(always)]
    fn row(&self, place: usize) -> &[f32] {
        &self.moves[place * self.costs.len()..][..self.costs.len()]
    }

    /// A copy without the fixed variables that sit at a bound, which need neither row nor column.
    fn narrowed(&self, domains: &Domains) -> Tableau {
        let mut values = self.values.clone();
        let mut score = self.score;
        let mut place = self.place.clone();
        let mut kept = Vec::with_capacity(self.tight.len());
        for (column, &inequality) in self.tight.iter().enumerate() {
            let (Lower(variable) | Upper(variable)) = inequality else {
                kept.push(column);
                continue;
            };
            let (variable, Some(to)) = (variable as usize, domains.value(variable as usize)) else {
                kept.push(column);
                continue;
            };
            if (self.values[variable] > 0.5) != to {
                for (at, &v) in (0..).zip(&self.live) {
                    values[v as usize] += self.row(at)[column];
                }
                score -= f64::from(self.costs[column]);
            }
            place[variable] = GONE;
        }

        let width = kept.len().next_multiple_of(LANES);
        let gather = |from: &[f32], into: &mut Vec<f32>| {
            into.extend(kept.iter().map(|&column| from[column]));
            into.resize(into.len() + width - kept.len(), 0.0);
        };
        let mut live = Vec::new();
        let mut costs = Vec::new();
        let mut moves = Vec::with_capacity(kept.len() * width);
        gather(&self.costs, &mut costs);
        for (at, &variable) in self.live.iter().enumerate() {
            if place[variable as usize] != GONE {
                place[variable as usize] = live.len() as u32;
                live.push(variable);
                gather(self.row(at), &mut moves);
            }
        }
        let tight = kept.iter().map(|&column| self.tight[column]).collect();
        Tableau { live, place, values, tight, costs, moves, score, error: self.error }
    }

    /// Pivots until no inequality is broken, the score is well below `cutoff`, or `pivots` are
    /// used up. Gives the multipliers of the rows.
    #[inline(always)]
    fn solve(&mut self, lp: &Lp, scratch: &mut Dense, effort: &mut Effort) -> Result<Multipliers> {
        let Lp { matrix, domains, cutoff, pivots } = *lp;
        let mut costs = None;
        for _ in 0..pivots.min(super::PIVOTS_PER_NODE) {
            effort.charge(300 + self.moves.len() / 8 + 4 * matrix.rows.len())?;
            if self.score + self.error < cutoff - 0.01 {
                break;
            }
            let Some((broken, slack)) = self.most_broken(matrix, domains, scratch) else { break };
            let Some(column) = self.cheapest_column(&scratch.best) else {
                // Nothing mends it, so any multiple of it may be added, and a large one prunes.
                let times =
                    ((self.score + self.error - cutoff).clamp(0.0, 1e4) as f32 + 1.0) / -slack;
                let raised =
                    self.costs.iter().zip(&scratch.best).map(|(cost, rate)| cost - times * rate);
                costs = Some((raised.collect::<Vec<_>>(), broken, times));
                break;
            };
            self.pivot(column, broken, slack, &mut scratch.best);
        }
        if cutoff == f64::NEG_INFINITY && costs.is_none() {
            self.unperturb(matrix);
        }
        let extra = costs.as_ref().map(|&(_, broken, times)| (broken, times));
        let costs = costs.as_ref().map_or(&self.costs, |(costs, ..)| costs);
        let weighted = self.tight.iter().copied().zip(costs.iter().copied()).chain(extra);
        let of_row = |(tight, by)| if let Row(row) = tight { Some((row, by as f64)) } else { None };
        Ok(weighted.filter_map(of_row).collect())
    }

    /// Works the costs out again from the true scores, for an LP whose own value is wanted.
    fn unperturb(&mut self, matrix: &Matrix) {
        let mut costs = vec![0.0; self.costs.len()];
        for (place, &variable) in self.live.iter().enumerate() {
            subtract(&mut costs, matrix.scores[variable as usize] as f32, self.row(place));
        }
        self.costs = costs;
    }

    /// The broken inequality that is farthest away, with its slack. Its rates go to `scratch.best`.
    #[inline(always)]
    fn most_broken(
        &self,
        matrix: &Matrix,
        domains: &Domains,
        scratch: &mut Dense,
    ) -> Option<(Inequality, f32)> {
        scratch.slacks.clear();
        scratch.slacks.extend(matrix.limits.iter().map(|&limit| limit as f32));
        let valued = matrix.columns.iter().zip(&self.values);
        for (column, &value) in valued.filter(|(_, value)| value.abs() > 1e-6) {
            for &(row, by) in column {
                scratch.slacks[row as usize] -= by as f32 * value;
            }
        }
        let mut worst = [(Row(0), -TOLERANCE); COMPARED];
        let mut consider = |inequality, slack: f32| {
            if slack < worst[COMPARED - 1].1 {
                let place = worst.iter().position(|other| slack < other.1).unwrap_or(0);
                worst.copy_within(place..COMPARED - 1, place + 1);
                worst[place] = (inequality, slack);
            }
        };
        for &variable in &self.live {
            let value = self.values[variable as usize];
            let fixed = domains.value(variable as usize);
            consider(Lower(variable), value - f32::from(u8::from(fixed == Some(true))));
            consider(Upper(variable), f32::from(u8::from(fixed != Some(false))) - value);
        }
        for (row, &slack) in (0..).zip(&scratch.slacks) {
            consider(Row(row), slack);
        }

        let mut farthest = (0.0, None);
        for (inequality, slack) in worst.into_iter().filter(|&(_, slack)| slack < -TOLERANCE) {
            self.rates(matrix, inequality, &mut scratch.other);
            let mut squares = [0.0; LANES];
            for rates in vectors(&scratch.other) {
                for lane in 0..LANES {
                    squares[lane] += rates[lane] * rates[lane];
                }
            }
            let distance = slack * slack / (1e-6 + squares.iter().sum::<f32>());
            if distance > farthest.0 {
                farthest = (distance, Some((inequality, slack)));
                std::mem::swap(&mut scratch.best, &mut scratch.other);
            }
        }
        farthest.1
    }

    /// How the slack of `inequality` moves with the slack of each tight one.
    #[inline(always)]
    fn rates(&self, matrix: &Matrix, inequality: Inequality, rates: &mut Vec<f32>) {
        rates.clear();
        rates.resize(self.costs.len(), 0.0);
        let terms = match inequality {
            Row(row) => &matrix.rows[row as usize][..],
            Lower(variable) => &[(variable, -1)],
            Upper(variable) => &[(variable, 1)],
        };
        for &(variable, by) in terms.iter().filter(|term| self.place[term.0 as usize] != GONE) {
            subtract(rates, by as f32, self.row(self.place[variable as usize] as usize));
        }
    }

    /// Harris's ratio test: of the columns that are nearly the cheapest, the one with the largest rate.
    #[inline(always)]
    fn cheapest_column(&self, rates: &[f32]) -> Option<usize> {
        let mut least = [f32::INFINITY; LANES];
        for (rates, costs) in vectors(rates).zip(vectors(&self.costs)) {
            for lane in 0..LANES {
                let ratio = (costs[lane] + 1e-5) / rates[lane];
                let is_less = rates[lane] > SMALLEST_PIVOT && ratio < least[lane];
                least[lane] = if is_less { ratio } else { least[lane] };
            }
        }
        let least = least.into_iter().fold(f32::INFINITY, f32::min);
        let mut best = (SMALLEST_PIVOT, None);
        for (column, (&rate, &cost)) in rates.iter().zip(&self.costs).enumerate() {
            if cost <= least * rate && rate > best.0 {
                best = (rate, Some(column));
            }
        }
        best.1
    }

    /// Makes `broken` tight in place of the inequality of `column`.
    #[inline(always)]
    fn pivot(&mut self, column: usize, broken: Inequality, slack: f32, rates: &mut [f32]) {
        let rate = rates[column];
        // Then subtracting `times * rates` leaves `times` in the column itself.
        rates[column] -= 1.0;
        let width = self.costs.len();
        for (row, &variable) in self.moves.chunks_exact_mut(width).zip(&self.live) {
            let times = row[column] / rate;
            if times.abs() > 1e-7 {
                subtract(row, times, rates);
                self.values[variable as usize] -= times * slack;
            }
        }
        let times = self.costs[column] / rate;
        subtract(&mut self.costs, times, rates);
        for cost in &mut self.costs {
            *cost = if *cost > 0.0 { *cost } else { 0.0 };
        }
        self.score += f64::from(times * slack);
        self.tight[column] = broken;
    }
}

#[inline(always)]
fn subtract(from: &mut [f32], times: f32, other: &[f32]) {
    for (from, other) in from.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors(other)) {
        for lane in 0..LANES {
            from[lane] -= times * other[lane];
        }
    }
}

#[inline(always)]
fn vectors(row: &[f32]) -> std::slice::Iter<'_, [f32; LANES]> {
    row.as_chunks().0.iter()
}
