//! Cuts a count down by symmetry.
//!
//! Take one orbit of slots, and the patterns in which boards fill it. Patterns that are images of
//! each other have equally many boards, so one of them is counted, with their number as its weight.
//! The symmetries that keep the pattern then serve again, on another orbit.

use super::case::{Case, Engine};
use super::group::{Map, is_canonical};
use crate::control::Control;
use crate::error::Result;
use crate::geometry::Slot;

/// An orbit with more patterns than this is left to a subgroup.
const MAX_PATTERNS: usize = 100;
/// No further orbit is taken once there are so many cases.
const MAX_CASES: usize = 400;
const MAX_ORBITS: usize = 200;

/// Cases whose weighted counts add up to that of `whole`, given its symmetries.
pub fn weighted_cases<'a>(
    engine: &dyn Engine,
    whole: &Case<'a>,
    group: Vec<&Map>,
    control: &Control,
) -> Result<Vec<Case<'a>>> {
    let probed = |(case, maps)| Some((engine.probe(&case)?, case, maps));
    let mut cases: Vec<(_, Case, Vec<&Map>)> = Vec::from_iter(probed((whole.clone(), group)));
    for _ in 0..MAX_ORBITS {
        control.proceed()?;
        let symmetric = cases.iter().enumerate();
        let largest = symmetric
            .filter(|(_, (fork, _, maps))| maps.len() > 1 && !fork.slots.is_empty())
            .max_by_key(|(_, (fork, _, maps))| fork.undecided * maps.len());
        let Some((index, _)) = largest.filter(|_| cases.len() < MAX_CASES) else { break };
        let (mut fork, case, mut maps) = cases.swap_remove(index);
        let slot = fork.slots[0];
        let parts = by_patterns(engine, &case, &maps, slot).or_else(|| {
            // On a torus one orbit is the whole board, but the maps that keep a line will do.
            fork.slots.sort_unstable();
            maps.retain(|map| map.keeps(&fork.slots));
            by_patterns(engine, &case, &maps, slot)
        });
        match parts {
            Some(parts) => cases.extend(parts.into_iter().filter_map(probed)),
            None => cases.push((fork, case, Vec::new())),
        }
    }
    Ok(cases.into_iter().map(|(_, case, _)| case).collect())
}

/// `case` split by the pattern on the orbit of `slot`, each part with the maps that keep it.
fn by_patterns<'a, 'g>(
    engine: &dyn Engine,
    case: &Case<'a>,
    maps: &[&'g Map],
    slot: Slot,
) -> Option<Vec<(Case<'a>, Vec<&'g Map>)>> {
    let mut orbit: Vec<Slot> = maps.iter().map(|map| map.of(slot)).collect();
    orbit.sort_unstable();
    orbit.dedup();
    // A canonical pattern is still one without its last slot, so all grow from shorter ones.
    let mut patterns = vec![Vec::new()];
    let mut grown = 0;
    while let Some(shorter) = patterns.get(grown).cloned() {
        for &slot in orbit.iter().filter(|&slot| shorter.last() < Some(slot)) {
            let pattern = [&shorter[..], &[slot]].concat();
            if is_canonical(&pattern, maps.iter().copied())
                && engine.probe(&case.narrowed(&pattern, &[])).is_some()
            {
                patterns.push(pattern);
            }
            if patterns.len() > MAX_PATTERNS {
                return None;
            }
        }
        grown += 1;
    }
    let part = |pattern: &Vec<Slot>| {
        let others: Vec<Slot> = orbit.iter().copied().filter(|s| !pattern.contains(s)).collect();
        let keeping: Vec<&Map> = maps.iter().copied().filter(|map| map.keeps(pattern)).collect();
        let weight = case.weight * (maps.len() / keeping.len()) as u64;
        (Case { weight, ..case.narrowed(pattern, &others) }, keeping)
    };
    Some(patterns.iter().map(part).collect())
}
