//! A board that meets the line bound fills every line of the tightest directions. Those equations
//! may have no solution even in remainders, which is why n queens fail on some tori of side n.
//! A board with one rider fewer leaves one line of each direction empty, and may fail likewise.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::engines::team::{Gives, Listing, Task};
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::instance::Direction;
use crate::run::schedule::{Started, restarting};

pub const LISTING: Listing = Listing {
    name: "remainders",
    title: "remainders",
    suits: "riders of one value on a torus, with three or more directions of equally many lines",
    gives: Gives::Bounds,
    start,
    ..Listing::PLAIN
};

const MAX_ENTRIES: usize = 1 << 24;
/// With more, there are too many ways to leave a line of each empty.
const MAX_DIRECTIONS: usize = 4;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations_with_orbits()?;
    let mut tight = relations.partitions(effort)?;
    let gain =
        relations.common_gain().ok_or_else(|| Halt::declined("the slots differ in value"))?;
    let lines = tight.iter().map(|partition| partition.lines).min().unwrap_or(0);
    tight.retain(|partition| partition.lines == lines);
    require(tight.len() >= 3, "fewer than three directions have the fewest lines")?;
    let entries = (tight.len() * lines).saturating_mul(relations.scores.len());
    require(entries <= MAX_ENTRIES, "the table of equations would be too large")?;

    let full_score = relations.placed_score() + gain * lines as i64;
    restarting(move |effort| {
        let mut laws = Vec::new();
        for (prime, modulus) in prime_powers(lines as u32) {
            if task.ledger.bound() < full_score - gain {
                return Ok(());
            }
            effort.afford(4 * entries as u64)?;
            // Squares of numbers that are known modulo an even one are known modulo its double.
            let modulus = if prime == 2 { 2 * modulus } else { modulus };
            laws.extend(self::laws(&tight, prime, modulus, effort)?);
        }
        let total = |law: &Law| law.weights.iter().sum::<u32>() % law.modulus;
        let totals: Vec<u32> = laws.iter().map(total).collect();
        if totals.iter().any(|&total| total != 0) {
            task.tighten(full_score - gain)?;
            if tight.len() <= MAX_DIRECTIONS
                && !has_empty_lines(&laws, &totals, tight.len(), effort)?
            {
                task.tighten(full_score - 2 * gain)?;
            }
        }
        Ok(())
    })
}

/// A weight for each line of each direction, such that the weights of each slot's lines add up to a
/// multiple of `modulus`. So do those of all the lines that a board fills.
struct Law {
    weights: Vec<u32>,
    modulus: u32,
}

/// Whether some choice of a line from each direction has the `totals` of all lines, by every law.
/// The choices for half of the directions are looked up among those for the others.
fn has_empty_lines(
    laws: &[Law],
    totals: &[u32],
    directions: usize,
    effort: &mut Effort,
) -> Attempt<bool> {
    let lines = laws[0].weights.len() / directions;
    let mut sums = |start: Vec<u32>, directions: Range<usize>, is_negated: bool| {
        let mut sums = FxHashSet::from_iter([start]);
        for first in directions.map(|direction| direction * lines) {
            effort.afford((5 * sums.len() * lines * laws.len()) as u64)?;
            let moved = |sum: &[u32], line: usize| {
                let weight = |law: &Law| {
                    if is_negated { law.modulus - law.weights[line] } else { law.weights[line] }
                };
                sum.iter().zip(laws).map(|(sum, law)| (sum + weight(law)) % law.modulus).collect()
            };
            sums = sums
                .iter()
                .flat_map(|sum| (first..first + lines).map(|line| moved(sum, line)))
                .collect();
        }
        Attempt::Ok(sums)
    };
    let some = sums(vec![0; laws.len()], 0..directions / 2, false)?;
    let half = directions / 2;
    Ok(!some.is_disjoint(&sums(totals.to_vec(), half..directions, true)?))
}

/// Each prime of `number`, with its highest power that divides it.
fn prime_powers(number: u32) -> Vec<(u32, u32)> {
    let mut powers = Vec::new();
    let mut rest = number;
    for prime in 2..=number {
        let mut power = 1;
        while rest.is_multiple_of(prime) {
            rest /= prime;
            power *= prime;
        }
        if power > 1 {
            powers.push((prime, power));
        }
    }
    powers
}

/// Gaussian elimination modulo a power of `prime`, on the equations of the lines. Each ends with the
/// multiples of the first equations that it is the sum of.
///
/// Pivots are taken by rising power of the prime, so each divides all factors that are left.
/// An equation whose factors that power divides is a law.
fn laws(tight: &[&Direction], prime: u32, modulus: u32, effort: &mut Effort) -> Attempt<Vec<Law>> {
    let slots = tight[0].line_of.len();
    let lines = tight[0].lines;
    let equation = |place: usize| {
        let factors = tight[place / lines].line_of.iter().map(|&of| of as usize == place % lines);
        factors.chain((0..tight.len() * lines).map(|other| other == place)).map(u32::from).collect()
    };
    let mut equations: Vec<Vec<u32>> = (0..tight.len() * lines).map(equation).collect();
    let mut laws = Vec::new();
    let mut power = 1;
    while power < modulus {
        let find_pivot =
            |equation: &Vec<u32>| equation[..slots].iter().position(|by| by % (power * prime) != 0);
        while let Some((row, column)) =
            equations.iter().enumerate().find_map(|(row, e)| Some((row, find_pivot(e)?)))
        {
            let pivot = equations.swap_remove(row);
            let cancels = |factor: u32| {
                (0..modulus).find(|times| (factor + times * pivot[column]).is_multiple_of(modulus))
            };
            for equation in equations.iter_mut().filter(|equation| equation[column] != 0) {
                effort.spend(4 * pivot.len())?;
                let times = cancels(equation[column]).expect("the pivot divides every factor");
                let terms = equation.iter_mut().zip(&pivot);
                for (factor, by) in terms {
                    *factor = (*factor + times * by) % modulus;
                }
            }
        }
        power *= prime;
        let weights = |equation: &Vec<u32>| equation[slots..].iter().map(|by| by % power).collect();
        laws.extend(equations.iter().map(|one| Law { weights: weights(one), modulus: power }));
    }
    Ok(laws)
}
