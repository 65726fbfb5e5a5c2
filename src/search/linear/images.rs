//! Lexicographic reduction, which searches only one of the solutions that are images of each other.
//!
//! Read the variables in the order in which the search has branched on them. Some image of each solution
//! reads greatest, so no solution is needed whose image reads greater than it does. Orbital branching
//! says the same, but only of the symmetries that keep every decision.

use crate::problem::ilp::{Decision, Domains, Matrix, Variable};
use crate::problem::instance::Map;

/// How a node compares with its image under one symmetry.
enum Comparison {
    /// The image reads greater, unless this variable is 0.
    Excludes(usize),
    /// It depends on this free variable whether the two go on reading the same.
    Awaits(usize),
    /// The node reads greater, or the same to the end.
    Holds,
}

/// Fixes the variables that would let an image read greater. Gives those that a comparison awaits,
/// or `None` if no solution is left. The `maps` are a group, and act on so many first `variables`.
pub fn reduce(
    maps: &[Map],
    variables: usize,
    decisions: &[Decision],
    matrix: &Matrix,
    domains: &mut Domains,
) -> Option<Vec<usize>> {
    // The symmetries say nothing of any other decision, and so the reading ends there.
    let reading = Vec::from_iter(decisions.iter().map_while(|&decision| match decision {
        Decision::Fix(variable, value) if variable < variables => Some((variable, value)),
        _ => None,
    }));
    loop {
        let mark = domains.mark();
        let mut awaited = Vec::new();
        for map in maps {
            match compare(&reading, map, domains) {
                Comparison::Excludes(variable) => {
                    if !domains.take(matrix, Decision::Fix(variable, false)) {
                        return None;
                    }
                }
                Comparison::Awaits(variable) => awaited.push(variable),
                Comparison::Holds => {}
            }
        }
        if domains.mark() == mark {
            return Some(awaited);
        }
    }
}

fn compare(reading: &[(usize, bool)], map: &Map, domains: &Domains) -> Comparison {
    let mut awaited = None;
    for &(variable, value) in reading {
        let image = map.of(variable as Variable) as usize;
        match (value, domains.value(image)) {
            (true, Some(false)) => return Comparison::Holds,
            (true, None) if awaited.is_some() => break,
            (true, None) => awaited = Some(image),
            (false, Some(true)) => return Comparison::Excludes(awaited.unwrap_or(image)),
            (false, None) if awaited.is_none() => return Comparison::Excludes(image),
            _ => {}
        }
    }
    awaited.map_or(Comparison::Holds, Comparison::Awaits)
}
