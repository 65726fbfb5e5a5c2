//! A board that meets the line bound fills every line of the tightest directions. Those equations
//! may have no solution even in remainders, which is why n queens fail on some tori of side n.

use crate::effort::{Attempt, Effort, Halt, require};
use crate::portfolio::{Gives, Listing, Started, Task, restarting};

pub const LISTING: Listing = Listing {
    name: "remainders",
    title: "remainders",
    suits: "riders of one value on a torus, with three or more directions of equally many lines",
    gives: Gives::Bounds,
    start,
    ..Listing::PLAIN
};

const MAX_ENTRIES: usize = 1 << 24;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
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
        let equation = |line_of: &[u32], line: u32| {
            line_of.iter().map(|&of| u32::from(of == line)).chain([1]).collect()
        };
        for (prime, modulus) in prime_powers(lines as u32) {
            if task.ledger.bound() < full_score {
                break;
            }
            effort.afford(4 * entries as u64)?;
            let equations =
                tight.iter().flat_map(|p| (0..lines as u32).map(|line| equation(&p.line_of, line)));
            if is_unsolvable(equations.collect(), prime, modulus, effort)? {
                task.tighten(full_score - gain)?;
            }
        }
        Ok(())
    })
}

/// Each prime of `number`, with its highest power that divides it.
fn prime_powers(number: u32) -> Vec<(u32, u32)> {
    let (mut powers, mut rest) = (Vec::new(), number);
    for prime in 2..=number {
        let mut power = 1;
        while rest.is_multiple_of(prime) {
            (rest, power) = (rest / prime, power * prime);
        }
        powers.extend((power > 1).then_some((prime, power)));
    }
    powers
}

/// Gaussian elimination modulo a power of `prime`. Each equation ends with its right-hand side.
///
/// Pivots are taken by rising power of the prime, so each divides all factors that are left.
/// An equation whose factors that power divides, and whose right-hand side it does not, is the proof.
fn is_unsolvable(
    mut equations: Vec<Vec<u32>>,
    prime: u32,
    modulus: u32,
    effort: &mut Effort,
) -> Attempt<bool> {
    let mut power = 1;
    while power < modulus {
        let find_pivot = |equation: &Vec<u32>| {
            equation[..equation.len() - 1].iter().position(|by| by % (power * prime) != 0)
        };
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
                terms.for_each(|(factor, by)| *factor = (*factor + times * by) % modulus);
            }
        }
        power *= prime;
        if equations.iter().any(|equation| equation[equation.len() - 1] % power != 0) {
            return Ok(true);
        }
    }
    Ok(false)
}
