//! A smallest set of demands that cannot all be met, by the method of implicit hitting sets.
//!
//! Every such set has a member outside each set that can be met. So the smallest set that has one
//! outside all that are known is tried, until it cannot be met.

use crate::kernel::error::{Error, Result};

/// After so many tests, or so many steps in the search for sets to test, the best set so far stands.
const MOST_TESTS: usize = 1_500;
const MOST_STEPS: usize = 300_000;

#[derive(Clone, Debug)]
pub struct Conflict {
    /// In rising order.
    pub members: Vec<usize>,
    /// Whether no fewer demands are known to do.
    pub is_smallest: bool,
}

/// `conflicts` tells whether some of so many demands cannot all be met, as is so for all of them.
/// If it is stopped, the best set so far is the answer.
pub fn smallest_conflict(
    count: usize,
    mut conflicts: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<Conflict> {
    let mut members = Vec::from_iter(0..count);
    let mut tests = 0;
    let mut counted = |set: &[usize]| {
        tests += 1;
        if tests > MOST_TESTS + count { Err(Error::Stopped) } else { conflicts(set) }
    };
    let is_smallest = match improve(&mut members, &mut counted) {
        Err(Error::Stopped) => false,
        ending => ending.map(|()| true)?,
    };
    members.sort_unstable();
    Ok(Conflict { members, is_smallest })
}

type Test<'a> = &'a mut dyn FnMut(&[usize]) -> Result<bool>;

fn improve(best: &mut Vec<usize>, conflicts: Test) -> Result<()> {
    let all = best.clone();
    shrink(best, &all, conflicts)?;
    let mut corrections: Vec<Vec<usize>> = Vec::new();
    let mut steps = 0;
    let mut size = 0;
    while size < best.len() {
        let mut set = Vec::new();
        if !hit(&corrections, &mut set, size, &mut steps)? {
            size += 1;
        } else if conflicts(&set)? {
            *best = set;
        } else {
            let rest: Vec<usize> =
                all.iter().copied().filter(|member| !set.contains(member)).collect();
            grow(&mut set, &rest, conflicts)?;
            corrections.push(rest.into_iter().filter(|member| !set.contains(member)).collect());
        }
    }
    Ok(())
}

/// Takes each of `members` from `set` without which it still conflicts, by halves.
fn shrink(set: &mut Vec<usize>, members: &[usize], conflicts: Test) -> Result<()> {
    let rest: Vec<usize> =
        set.iter().copied().filter(|member| members.binary_search(member).is_err()).collect();
    if conflicts(&rest)? {
        *set = rest;
    } else if members.len() > 1 {
        let (first, second) = members.split_at(members.len() / 2);
        shrink(set, second, conflicts)?;
        shrink(set, first, conflicts)?;
    }
    Ok(())
}

/// Adds each of `members` to `set` with which it still does not conflict, by halves.
fn grow(set: &mut Vec<usize>, members: &[usize], conflicts: Test) -> Result<()> {
    if !conflicts(&[set, members].concat())? {
        set.extend(members);
    } else if members.len() > 1 {
        let (first, second) = members.split_at(members.len() / 2);
        grow(set, first, conflicts)?;
        grow(set, second, conflicts)?;
    }
    Ok(())
}

/// Fills `set` up to at most `size` members so that it meets each of `sets`, if that can be done.
fn hit(sets: &[Vec<usize>], set: &mut Vec<usize>, size: usize, steps: &mut usize) -> Result<bool> {
    *steps += 1;
    if *steps > MOST_STEPS {
        return Err(Error::Stopped);
    }
    let missed = sets.iter().filter(|other| !other.iter().any(|member| set.contains(member)));
    let Some(shortest) = missed.min_by_key(|other| other.len()) else { return Ok(true) };
    for &member in shortest.iter().take(if set.len() < size { usize::MAX } else { 0 }) {
        set.push(member);
        if hit(sets, set, size, steps)? {
            return Ok(true);
        }
        set.pop();
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random;

    #[test]
    fn the_smallest_of_some_hidden_sets_is_found() {
        for seed in random::seeds(200) {
            let mut dice = fastrand::Rng::with_seed(seed);
            let hidden: Vec<u16> =
                (0..dice.usize(1..6)).map(|_| dice.u16(..) & dice.u16(..)).collect();
            let conflicts = |set: &[usize]| {
                let bits = set.iter().fold(0, |bits, member| bits | 1 << member);
                Ok(hidden.iter().any(|one| one & bits == *one))
            };
            let found = smallest_conflict(16, conflicts).unwrap();
            assert!(found.is_smallest && conflicts(&found.members).unwrap());
            assert_eq!(
                Some(found.members.len() as u32),
                hidden.iter().map(|one| one.count_ones()).min()
            );
        }
    }
}
