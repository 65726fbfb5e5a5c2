//! The dual simplex method on a dense tableau, whose size goes by the variables and not the rows.
//!
//! A vertex is where as many inequalities are tight as there are variables. The tableau has a column for each of those,
//! which says how the variables move with its slack, and what that slack costs. A variable that sits at a tight bound
//! moves with that slack alone, so only the others have a row. They are called *basic*.

use super::bound::Multipliers;
use super::simplex::{Lp, Simplex, Suggestion};
use super::slacks::Inequality::{self, Lower, Row, Upper};
use super::slacks::Slacks;
use super::vectors::{Aligned, LANES, subtract, vectors};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::Domains;
use crate::problem::ilp::Ilp;
use crate::problem::ilp::Matrix;
use crate::search::cpu::with_widest_vectors;

const MAX_NONZEROS: usize = 200_000;
/// Larger factors are beyond single precision.
pub const MAX_FACTOR: i64 = 10_000;

const SMALLEST_PIVOT: f32 = 1e-3;
/// A tableau whose error is so many times the largest score is made afresh.
const WORN: f64 = 0.2;
/// Even a slack that costs nothing soon runs into a row, and so is taken to cost this share of the largest score.
const FREE_SLACK: f32 = 0.3;

/// Where the tableau has a variable.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It has this row of `moves`.
    Basic(u32),
    /// One of its bounds has this column.
    Tight(u32),
    /// It is fixed for good.
    Gone,
}

pub struct Tableau {
    /// The variable of each row of `moves`.
    basic: Vec<u32>,
    places: Vec<Place>,
    /// Every variable's value at the vertex.
    values: Vec<f32>,
    tight: Vec<Inequality>,
    costs: Vec<f32>,
    moves: Aligned,
    /// The score at the vertex, with the scores slightly perturbed.
    score: f64,
    /// How far the true bound was above that, by the perturbation and by rounding errors.
    error: f64,
    /// The size of the largest score, and at least 1.
    largest_score: f32,
}

/// The method itself, with its scratch space. Its nodes cost far less than those of HiGHS.
#[derive(Default)]
pub struct Dense {
    slacks: Slacks,
    /// Some rows of the tableau, each with a factor.
    changing: Vec<(u32, f32)>,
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
        size_of::<f32>() * tableau.tight.len() * tableau.costs.len()
    }

    /// A variable is stiff if few cheap slacks move it up, and few move it down.
    fn stiffness(tableau: &Tableau, variable: usize) -> f64 {
        let Place::Basic(place) = tableau.places[variable] else { return 1.0 };
        let least_cost = FREE_SLACK * tableau.largest_score;
        let mut up = [0.0; LANES];
        let mut down = [0.0; LANES];
        for (rates, costs) in vectors(tableau.row(place)).zip(vectors(&tableau.costs)) {
            for lane in 0..LANES {
                let ease = rates[lane] / (1.0 + costs[lane] / least_cost);
                up[lane] += if ease > 0.0 { ease * ease } else { 0.0 };
                down[lane] += if ease < 0.0 { ease * ease } else { 0.0 };
            }
        }
        let [up, down] = [up, down].map(|lanes| f64::from(lanes.iter().sum::<f32>()) + 1e-6);
        (up * down).sqrt().sqrt().recip()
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
        let is_worn = lp.pivots >= super::PIVOTS_PER_NODE
            && from.error > WORN * f64::from(from.largest_score);
        let mut tableau = if is_worn {
            Tableau::new(lp.matrix).narrowed(lp.domains)
        } else {
            from.narrowed(lp.domains)
        };
        let multipliers = with_widest_vectors(
            #[inline(always)]
            || tableau.solve(lp, self, effort),
        )?;
        let values = tableau.values.iter().copied().map(f64::from).collect();
        Ok((tableau, Suggestion { values, multipliers, is_ray: false }))
    }
}

/// The lowest bits of a rate give way to the number of its column.
const COLUMN_BITS: u32 = Dense::MAX_VARIABLES.next_power_of_two() as u32 - 1;

impl Tableau {
    /// The best corner of the unit cube.
    fn new(matrix: &Matrix) -> Tableau {
        let count = matrix.scores.len();
        let width = count.next_multiple_of(LANES);
        let mut random = fastrand::Rng::with_seed(0);
        let mut tableau = Tableau {
            basic: Vec::new(),
            places: (0..count as u32).map(Place::Tight).collect(),
            values: Vec::new(),
            tight: Vec::new(),
            costs: vec![0.0; width],
            moves: Aligned::with_capacity(0),
            score: matrix.constant as f64,
            error: 0.0,
            largest_score: matrix.scores.iter().fold(1, |most, score| score.abs().max(most)) as f32,
        };
        for (variable, &score) in matrix.scores.iter().enumerate() {
            // Equal scores make many vertices equal, among which the method would wander.
            let score = score as f32 + 1e-3 * (random.f32() - 0.5);
            let is_set = score > 0.0;
            tableau.values.push(f32::from(u8::from(is_set)));
            tableau.tight.push(if is_set { Upper } else { Lower }(variable as u32));
            tableau.costs[variable] = score.abs();
            tableau.score += f64::from(score.max(0.0));
        }
        tableau
    }

    #[inline(always)]
    fn row(&self, place: u32) -> &[f32] {
        &self.moves.all()[place as usize * self.costs.len()..][..self.costs.len()]
    }

    /// Subtracts from `rates` so many `times` the rates at which `variable` moves.
    #[inline(always)]
    fn subtract_moves(&self, rates: &mut [f32], times: f32, variable: u32) {
        match self.places[variable as usize] {
            Place::Basic(place) => subtract(rates, times, self.row(place)),
            Place::Tight(column) => {
                rates[column as usize] -= times * self.tight[column as usize].direction();
            }
            Place::Gone => {}
        }
    }

    /// A copy without the fixed variables that sit at a bound, and with room for all others to be basic.
    fn narrowed(&self, domains: &Domains) -> Tableau {
        let mut values = self.values.clone();
        let mut score = self.score;
        let mut places = self.places.clone();
        let mut kept = Vec::with_capacity(self.tight.len());
        for (column, &inequality) in self.tight.iter().enumerate() {
            let (Lower(variable) | Upper(variable)) = inequality else {
                kept.push(column);
                continue;
            };
            let (variable, Some(to)) = (variable as usize, domains.value(variable as usize)) else {
                places[variable as usize] = Place::Tight(kept.len() as u32);
                kept.push(column);
                continue;
            };
            if (self.values[variable] > 0.5) != to {
                for (place, &basic) in (0..).zip(&self.basic) {
                    values[basic as usize] += self.row(place)[column];
                }
                values[variable] = f32::from(to);
                score -= f64::from(self.costs[column]);
            }
            places[variable] = Place::Gone;
        }

        let width = kept.len().next_multiple_of(LANES);
        let runs = Vec::from_iter(
            kept.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..run[0] + run.len()),
        );
        let gather = |from: &[f32], into: &mut Vec<f32>| {
            for run in &runs {
                into.extend_from_slice(&from[run.clone()]);
            }
            into.resize(into.len() + width - kept.len(), 0.0);
        };
        let mut costs = Vec::new();
        let mut moves = Aligned::with_capacity(kept.len() * width);
        gather(&self.costs, &mut costs);
        for place in 0..self.basic.len() as u32 {
            gather(self.row(place), moves.end());
        }
        let tight = kept.iter().map(|&column| self.tight[column]).collect();
        Tableau { basic: self.basic.clone(), places, values, tight, costs, moves, score, ..*self }
    }

    /// Pivots until no inequality is broken, the score is well below `cutoff`, or `pivots` are
    /// used up. Gives the multipliers of the rows.
    #[inline(always)]
    fn solve(&mut self, lp: &Lp, scratch: &mut Dense, effort: &mut Effort) -> Result<Multipliers> {
        let Lp { matrix, domains, cutoff, pivots } = *lp;
        let is_live = |variable: usize| self.places[variable] != Place::Gone;
        scratch.slacks.prepare(matrix, domains, is_live, &self.values);
        let mut costs = None;
        for _ in 0..pivots.min(super::PIVOTS_PER_NODE) {
            effort.charge(300 + self.moves.all().len() / 5 + 4 * matrix.rows.len())?;
            if self.score + self.error < cutoff - 0.01 {
                break;
            }
            let Some((broken, slack)) = self.most_broken(matrix, scratch) else { break };
            let Some(column) = self.cheapest_column(&scratch.best) else {
                // Nothing mends it, so any multiple of it may be added, and a large one prunes.
                let times =
                    ((self.score + self.error - cutoff).clamp(0.0, 1e4) as f32 + 1.0) / -slack;
                let raised =
                    self.costs.iter().zip(&scratch.best).map(|(cost, rate)| cost - times * rate);
                costs = Some((raised.collect::<Vec<_>>(), broken, times));
                break;
            };
            self.pivot(column, broken, slack, scratch);
            if let Lower(variable) | Upper(variable) = broken {
                self.remove_row(variable, column);
                // With no rounding error, it cannot seem to break the bound that it sits at.
                let is_set = domains.value(variable as usize).unwrap_or(broken == Upper(variable));
                self.values[variable as usize] = f32::from(is_set);
            }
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
        for (variable, &score) in (0..).zip(&matrix.scores) {
            self.subtract_moves(&mut costs, score as f32, variable);
        }
        self.costs = costs;
    }

    /// The broken inequality that is farthest away, with its slack. Its rates go to `scratch.best`.
    #[inline(always)]
    fn most_broken(&self, matrix: &Matrix, scratch: &mut Dense) -> Option<(Inequality, f32)> {
        let worst = scratch.slacks.worst(&self.values);
        let mut farthest = (0.0, None);
        for (inequality, slack) in worst.into_iter().flatten() {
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
        for &(variable, by) in terms {
            self.subtract_moves(rates, by as f32, variable);
        }
    }

    /// Harris's ratio test: of the columns that are nearly the cheapest, the one with the largest rate.
    #[inline(always)]
    fn cheapest_column(&self, rates: &[f32]) -> Option<usize> {
        // Positive numbers are in the order of their bits, and the processor compares many whole numbers at once.
        let mut least = f32::INFINITY.to_bits();
        for (&rate, &cost) in rates.iter().zip(&self.costs) {
            let ratio = ((cost + 1e-5) / rate).to_bits();
            least = least.min(if rate > SMALLEST_PIVOT { ratio } else { u32::MAX });
        }
        let least = f32::from_bits(least);
        let mut best = 0;
        for (column, (&rate, &cost)) in rates.iter().zip(&self.costs).enumerate() {
            let is_cheap = (cost <= least * rate) & (rate > SMALLEST_PIVOT);
            best =
                best.max(if is_cheap { rate.to_bits() & !COLUMN_BITS | column as u32 } else { 0 });
        }
        (best > 0).then_some((best & COLUMN_BITS) as usize)
    }

    /// Makes `broken` tight in place of the inequality of `column`.
    #[inline(always)]
    fn pivot(&mut self, column: usize, broken: Inequality, slack: f32, scratch: &mut Dense) {
        let Dense { best: rates, changing, .. } = scratch;
        if let Lower(variable) | Upper(variable) = self.tight[column] {
            self.add_row(variable, column);
        }
        let rate = rates[column];
        // Then subtracting `times * rates` leaves `times` in the column itself.
        rates[column] -= 1.0;
        let width = self.costs.len();
        let inverse = rate.recip();
        // Which rows change cannot be predicted, so they are first listed with no branch.
        changing.resize(self.basic.len(), (0, 0.0));
        let (moves, changing) = (self.moves.all_mut(), &mut changing[..]);
        let mut count = 0;
        for (place, row) in (0..).zip(moves.chunks_exact(width)) {
            changing[count] = (place, row[column] * inverse);
            count += usize::from((row[column] * inverse).abs() > 1e-7);
        }
        for &(place, times) in &changing[..count] {
            subtract(&mut moves[place as usize * width..][..width], times, rates);
            self.values[self.basic[place as usize] as usize] -= times * slack;
        }
        let times = self.costs[column] / rate;
        subtract(&mut self.costs, times, rates);
        for cost in &mut self.costs {
            *cost = if *cost > 0.0 { *cost } else { 0.0 };
        }
        self.score += f64::from(times * slack);
        self.tight[column] = broken;
    }

    /// Makes `variable` basic, whose bound has had `column`.
    #[inline(always)]
    fn add_row(&mut self, variable: u32, column: usize) {
        self.places[variable as usize] = Place::Basic(self.basic.len() as u32);
        self.basic.push(variable);
        let moves = self.moves.end();
        let start = moves.len();
        moves.resize(start + self.costs.len(), 0.0);
        moves[start + column] = self.tight[column].direction();
    }

    /// Gives the row of `variable`, whose bound now has `column`, to the last basic variable.
    #[inline(always)]
    fn remove_row(&mut self, variable: u32, column: usize) {
        let Place::Basic(place) = self.places[variable as usize] else {
            unreachable!("a variable that sits at one bound breaks neither")
        };
        let width = self.costs.len();
        let last = self.basic.len() - 1;
        self.places[self.basic[last] as usize] = Place::Basic(place);
        self.places[variable as usize] = Place::Tight(column as u32);
        self.basic.swap_remove(place as usize);
        self.moves.all_mut().copy_within(last * width.., place as usize * width);
        let moves = self.moves.end();
        moves.truncate(moves.len() - width);
    }
}
