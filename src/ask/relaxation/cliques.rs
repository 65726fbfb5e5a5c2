//! The cliques of conflicting pieces that a fractional board fills with more than one piece in all.

use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::problem::geometry::{Geometry, Slot};

/// A clique counts only if it passes 1 by so much.
const LEAST_EXCESS: f64 = 1e-4;
/// The search round one slot takes the best that it has after so many steps.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Clique {
    /// In rising order. No slot can be added.
    pub slots: Vec<Slot>,
    /// What the fractional board has on them.
    pub total: f64,
}

/// The fullest clique round each slot that is in none so far, if `values` violate it. The fullest come first.
pub fn violated_cliques(
    geometry: &Geometry,
    values: &[f64],
    control: &Control,
) -> Result<Vec<Clique>> {
    let value = |slot: Slot| values[slot as usize];
    let by_value = |a: &Slot, b: &Slot| value(*b).total_cmp(&value(*a));
    let mut used: Vec<Slot> = (0..geometry.slot_count() as Slot)
        .filter(|&slot| value(slot) > LEAST_EXCESS / 100.0)
        .collect();
    used.sort_by(by_value);
    let mut conflicts = vec![Vec::new(); geometry.slot_count()];
    for &slot in &used {
        control.proceed()?;
        conflicts[slot as usize] = geometry.conflicts_of(slot, usize::MAX);
    }
    let mut cliques = Vec::new();
    let mut is_taken = vec![false; geometry.slot_count()];
    for &seed in &used {
        control.proceed()?;
        if is_taken[seed as usize] {
            continue;
        }
        let mut others = conflicts[seed as usize].clone();
        others.retain(|&other| !conflicts[other as usize].is_empty());
        others.sort_by(by_value);
        let best = Clique { slots: Vec::new(), total: 1.0 + LEAST_EXCESS };
        let mut search = CliqueSearch { conflicts: &conflicts, values, best, steps: 0 };
        search.extend(&mut vec![seed], value(seed), &others);
        let Clique { mut slots, total } = search.best;
        if slots.is_empty() {
            continue;
        }
        for &other in &conflicts[seed as usize] {
            let theirs = geometry.conflicts_of(other, usize::MAX);
            if slots.iter().all(|slot| theirs.binary_search(slot).is_ok()) {
                slots.push(other);
            }
        }
        slots.sort_unstable();
        for &slot in &slots {
            is_taken[slot as usize] = true;
        }
        cliques.push(Clique { slots, total });
    }
    cliques.sort_by(|a, b| b.total.total_cmp(&a.total));
    Ok(cliques)
}

struct CliqueSearch<'a> {
    conflicts: &'a [Vec<Slot>],
    values: &'a [f64],
    best: Clique,
    steps: usize,
}

impl CliqueSearch<'_> {
    /// Each of the `candidates` conflicts with all of `clique`.
    fn extend(&mut self, clique: &mut Vec<Slot>, total: f64, candidates: &[Slot]) {
        if total > self.best.total {
            self.best = Clique { slots: clique.clone(), total };
        }
        let mut left: f64 = candidates.iter().map(|&slot| self.values[slot as usize]).sum();
        for (place, &slot) in candidates.iter().enumerate() {
            self.steps += 1;
            if total + left <= self.best.total + 1e-9 || self.steps > MOST_STEPS {
                return;
            }
            let conflicts =
                |other: &Slot| self.conflicts[slot as usize].binary_search(other).is_ok();
            let rest: Vec<Slot> =
                candidates[place + 1..].iter().copied().filter(conflicts).collect();
            clique.push(slot);
            self.extend(clique, total + self.values[slot as usize], &rest);
            clique.pop();
            left -= self.values[slot as usize];
        }
    }
}
