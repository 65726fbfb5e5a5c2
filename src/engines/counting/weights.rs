//! Cuts a count down by symmetry.
//!
//! Take one orbit of slots, and the patterns in which boards fill it. Patterns that are images of
//! each other have equally many boards, so one of them is counted, with their number as its weight.
//! The symmetries that keep the pattern then serve again, on another orbit.

use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::geometry::Slot;
use crate::problem::instance::{Map, is_canonical};
use crate::search::count::{Case, Enumerator, Fork};

/// An orbit with more patterns than this is left to a subgroup.
const MAX_PATTERNS: usize = 100;
/// No further orbit is taken once there are so many cases.
const MAX_CASES: usize = 400;
const MAX_ORBITS: usize = 200;

/// Cases whose weighted counts add up to that of `whole`, given its symmetries.
pub fn weighted_cases<'a>(
    engine: &dyn Enumerator,
    whole: &Case<'a>,
    group: Vec<&Map>,
    effort: &mut Effort,
) -> Result<Vec<Case<'a>>> {
    // A fork may hold nearly every slot, so only its size is kept.
    let mut cases: Vec<(usize, Case, Vec<&Map>)> = Vec::new();
    let mut parts = vec![(whole.clone(), group)];
    for orbits in 0.. {
        for (case, maps) in parts {
            if let Some(fork) = engine.fork(&case, effort)? {
                let maps = if fork.slots.is_empty() { Vec::new() } else { maps };
                cases.push((fork.undecided, case, maps));
            }
        }
        let symmetric = cases.iter().enumerate().filter(|(_, (.., maps))| maps.len() > 1);
        let largest = symmetric.max_by_key(|(_, (undecided, _, maps))| undecided * maps.len());
        let has_room = orbits < MAX_ORBITS && cases.len() < MAX_CASES;
        let Some((index, _)) = largest.filter(|_| has_room) else { break };
        let (_, case, maps) = cases.swap_remove(index);
        parts = by_next_orbit(engine, &case, maps, effort)?.unwrap_or(vec![(case, Vec::new())]);
    }
    Ok(cases.into_iter().map(|(_, case, _)| case).collect())
}

/// Cases, each with the maps that keep it.
type Symmetric<'a, 'g> = Vec<(Case<'a>, Vec<&'g Map>)>;

/// `case` split on the orbit of the slot that `engine` would decide next.
fn by_next_orbit<'a, 'g>(
    engine: &dyn Enumerator,
    case: &Case<'a>,
    mut maps: Vec<&'g Map>,
    effort: &mut Effort,
) -> Result<Option<Symmetric<'a, 'g>>> {
    let Some(Fork { mut slots, .. }) = engine.fork(case, effort)? else { return Ok(None) };
    let slot = slots[0];
    if let Some(parts) = by_patterns(engine, case, &maps, slot, effort)? {
        return Ok(Some(parts));
    }
    // On a torus one orbit is the whole board, but the maps that keep a line will do.
    slots.sort_unstable();
    maps.retain(|map| map.keeps(&slots));
    by_patterns(engine, case, &maps, slot, effort)
}

/// `case` split by the pattern on the orbit of `slot`; `None` if there are too many patterns.
fn by_patterns<'a, 'g>(
    engine: &dyn Enumerator,
    case: &Case<'a>,
    maps: &[&'g Map],
    slot: Slot,
    effort: &mut Effort,
) -> Result<Option<Symmetric<'a, 'g>>> {
    let mut orbit: Vec<Slot> = maps.iter().map(|map| map.of(slot)).collect();
    orbit.sort_unstable();
    orbit.dedup();
    // A canonical pattern is still one without its last slot, so all grow from shorter ones.
    let mut patterns = vec![Vec::new()];
    let mut grown = 0;
    while let Some(shorter) = patterns.get(grown).cloned() {
        for &slot in orbit.iter().filter(|&slot| shorter.last() < Some(slot)) {
            let pattern = [&shorter[..], &[slot]].concat();
            effort.charge(20 * maps.len())?;
            if is_canonical(&pattern, maps.iter().copied())
                && engine.fork(&case.narrowed(&pattern, &[]), effort)?.is_some()
            {
                patterns.push(pattern);
            }
            if patterns.len() > MAX_PATTERNS {
                return Ok(None);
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
    Ok(Some(patterns.iter().map(part).collect()))
}
