//! The zero-half cuts of Caprara and Fischetti: add up some rows, halve the sum, and round down.
//!
//! The LP's solution breaks such a cut if the rows' limits add up to an odd number, the rows are nearly
//! tight, and nearly every variable that is not whole gets an even factor.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::bound::Bound;
use super::cuts::{Cut, Gains, deepest, half_cut};
use super::simplex::{Lp, Simplex, Suggestion};
use super::tableau::{Dense, MAX_FACTOR};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::{Domains, Matrix};

/// The most rows of one sum. Longer sums arise as cuts of cuts.
const MAX_ROWS: usize = 5;
/// So many sums are tried in each round, for each variable.
const TRIES: usize = 8;
/// A sum whose cost is 1 or more gives no cut, and one that is nearly so gives a weak one.
const MAX_COST: f32 = 0.95;
/// Cuts slow each pivot, so they must close this share of the gap.
const LEAST_GAIN: f64 = 0.05;
/// A cut with a smaller multiplier does nothing for the bound.
const LEAST_MULTIPLIER: f64 = 1e-3;

/// Cuts that lower the LP's bound of `matrix` towards `to_beat`, and those that they are made from.
///
/// Each cut is half the sum of its `sources`. Those number the rows of `matrix`, and then these cuts.
/// The flag tells whether the bound needs the cut itself.
pub fn zero_half_cuts(
    matrix: &Matrix,
    to_beat: i64,
    effort: &mut Effort,
) -> Result<Vec<(Cut, bool)>> {
    let Some(mut domains) = Domains::new(matrix) else { return Ok(Vec::new()) };
    let first_cut = matrix.rows.len();
    let mut matrix = matrix.clone();
    let mut simplex = Dense::default();
    let mut basis = simplex.first_basis(&matrix);
    let mut random = Rng::with_seed(0);
    let mut gains = Gains::default();
    let mut cuts = Vec::new();
    loop {
        let cutoff = to_beat as f64 + 1.0;
        let lp = Lp { matrix: &matrix, domains: &domains, cutoff, pivots: usize::MAX };
        let (next, Suggestion { mut values, multipliers, .. }) =
            simplex.solve(&basis, &lp, effort)?;
        basis = next;
        for (variable, value) in values.iter_mut().enumerate() {
            *value = domains.value(variable).map_or(*value, f64::from);
        }
        let bound = Bound::new(&matrix, &domains, &multipliers).roughly();
        let goes_on = gains.are_worth_a_round(bound, to_beat) && bound >= cutoff;
        let new = if goes_on { separate(&matrix, &values, &mut random, effort)? } else { vec![] };
        if new.is_empty() {
            if gains.share(to_beat) < LEAST_GAIN {
                return Ok(Vec::new());
            }
            let used = multipliers.iter().filter(|&&(_, by)| by > LEAST_MULTIPLIER);
            let used: FxHashSet<usize> = used.map(|&(row, _)| row as usize).collect();
            return Ok(cuts
                .into_iter()
                .zip((first_cut..).map(|row| used.contains(&row)))
                .collect());
        }
        for cut in &new {
            matrix.push(cut.terms.clone(), cut.limit);
        }
        cuts.extend(new);
        if !domains.add_new_rows(&matrix) {
            return Ok(cuts.into_iter().map(|cut| (cut, true)).collect());
        }
    }
}

/// The deepest cuts that greedy sums give, each from a random first row.
fn separate(
    matrix: &Matrix,
    values: &[f64],
    random: &mut Rng,
    effort: &mut Effort,
) -> Result<Vec<Cut>> {
    let parities = Parities::new(matrix, values);
    let mut sums = FxHashSet::default();
    for _ in 0..TRIES * values.len() {
        effort.charge(MAX_ROWS * (200 + parities.rows.len()))?;
        sums.extend(parities.cheap_odd_sums(random));
    }
    effort.charge(3_000 * sums.len())?;
    let cuts = sums.into_iter().map(|rows| half_cut(matrix, rows, values));
    let is_small = |cut: &Cut| cut.terms.iter().all(|term| term.1.abs() <= MAX_FACTOR);
    Ok(deepest(cuts.filter(is_small), values))
}

/// The nearly tight rows, modulo 2. The cost of a sum is its slack, and the weights of its odd variables.
struct Parities {
    rows: Vec<ParityRow>,
    costs: Vec<f32>,
    /// For each variable, how far it is from being whole, and the rows where its factor is odd.
    weights: Vec<f32>,
    columns: Vec<Vec<usize>>,
}

struct ParityRow {
    number: usize,
    /// The variables that are not whole, and have an odd factor.
    odd: Vec<usize>,
    /// Whether the limit is odd, where each variable near 1 counts down from there.
    has_odd_limit: bool,
}

impl Parities {
    fn new(matrix: &Matrix, values: &[f64]) -> Parities {
        let weights = Vec::from_iter(values.iter().map(|value| value.min(1.0 - value) as f32));
        let mut columns = vec![Vec::new(); values.len()];
        let mut rows = Vec::new();
        let mut costs = Vec::new();
        for (number, terms) in matrix.rows.iter().enumerate() {
            let slack = (matrix.limits[number] as f64 - matrix.total(number, values)).max(0.0);
            let odd_terms = || terms.iter().filter(|term| term.1 % 2 != 0).map(|t| t.0 as usize);
            let odd = Vec::from_iter(odd_terms().filter(|&variable| weights[variable] > 1e-4));
            if slack >= 0.5 || odd.is_empty() {
                continue;
            }
            for &variable in &odd {
                columns[variable].push(rows.len());
            }
            costs.push(slack as f32 + odd.iter().map(|&variable| weights[variable]).sum::<f32>());
            let flips = odd_terms().filter(|&variable| values[variable] > 0.5).count();
            let has_odd_limit = (matrix.limits[number] + flips as i64) % 2 != 0;
            rows.push(ParityRow { number, odd, has_odd_limit });
        }
        Parities { rows, costs, weights, columns }
    }

    /// Starts with a random row, and keeps adding the row that raises the cost least. The second one
    /// cancels a random variable. Gives the rows of each sum on the way that makes a cut.
    fn cheap_odd_sums(&self, random: &mut Rng) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        // What each row would add to the cost.
        let mut costs = self.costs.clone();
        let mut is_odd = vec![false; self.weights.len()];
        let mut has_odd_limit = false;
        let mut cost = 0.0;
        let mut sum = Vec::new();
        let mut next = random.choice(0..self.rows.len());
        while let Some(place) = next.filter(|&place| costs[place].is_finite()) {
            let row = &self.rows[place];
            cost += std::mem::replace(&mut costs[place], f32::INFINITY);
            has_odd_limit ^= row.has_odd_limit;
            sum.insert(sum.partition_point(|&other| other < row.number), row.number);
            if has_odd_limit && cost < MAX_COST {
                found.push(sum.clone());
            }
            if sum.len() == MAX_ROWS {
                break;
            }
            for &variable in &row.odd {
                is_odd[variable] ^= true;
                let change = self.weights[variable] * if is_odd[variable] { -2.0 } else { 2.0 };
                for &other in &self.columns[variable] {
                    costs[other] += change;
                }
            }
            let by_cost = |one: &usize, other: &usize| costs[*one].total_cmp(&costs[*other]);
            next = if sum.len() == 1 {
                self.columns[row.odd[random.usize(..row.odd.len())]].iter().copied().min_by(by_cost)
            } else {
                let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
                costs.iter().position(|&cost| cost == least)
            };
        }
        found
    }
}
