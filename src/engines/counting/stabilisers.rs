//! The classes of boards that have symmetry, by Burnside's table of marks.
//!
//! A subgroup fixes the boards made of its orbits, so it is known here by those orbits alone, and
//! stands for the largest subgroup that has them. Every stabiliser is such a largest one.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedSub, Zero};
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use crate::kernel::control::Control;
use crate::kernel::error::{Error, Result};
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::instance::{Map, Orbits};
use crate::problem::partition::Partition;

/// The symmetries that leave a board as it is.
#[derive(Clone, Copy)]
pub struct Stabiliser {
    pub order: usize,
    pub has_reflections: bool,
    pub swaps_types: bool,
}

impl Stabiliser {
    pub fn of<'a>(members: impl Iterator<Item = &'a Map>) -> Stabiliser {
        let none = Stabiliser { order: 0, has_reflections: false, swaps_types: false };
        members.fold(none, |all, map| Stabiliser {
            order: all.order + 1,
            has_reflections: all.has_reflections || map.is_reflection,
            swaps_types: all.swaps_types || map.swaps_types,
        })
    }
}

/// One subgroup of each conjugacy class.
struct Subgroup {
    /// For each slot, the lowest of its orbit.
    labels: Vec<Slot>,
    stabiliser: Stabiliser,
    fixed_boards: BigUint,
}

/// The symmetries that every board has: those that `symmetric` asks for, or that move no slot.
pub fn least_stabiliser(group: &[Map], geometry: &Geometry) -> Stabiliser {
    keeping(group, &Partition::of_orbits(geometry).labels())
}

/// For each kind of stabiliser but the least, how many classes of boards have it, if any do.
/// `count_fixed` tells how many boards are made of the given orbits.
pub fn symmetric_classes(
    group: &[Map],
    geometry: &Geometry,
    control: &Control,
    count_fixed: impl FnMut(&Orbits) -> Result<BigUint>,
) -> Result<Vec<(Stabiliser, BigUint)>> {
    let mut subgroups = fixing_subgroups(group, geometry, control, count_fixed)?;
    subgroups.sort_by_key(|subgroup| std::cmp::Reverse(subgroup.stabiliser.order));
    let mut found: Vec<(&Subgroup, BigUint)> = Vec::new();
    for subgroup in &subgroups {
        let mut more_symmetric = BigUint::ZERO;
        for (larger, classes) in &found {
            control.proceed()?;
            more_symmetric += classes * mark(group, subgroup, larger);
        }
        let boards = subgroup.fixed_boards.checked_sub(&more_symmetric);
        match boards.map(|boards| boards.div_rem(&mark(group, subgroup, subgroup).into())) {
            Some((classes, rest)) if rest.is_zero() => {
                if !classes.is_zero() {
                    found.push((subgroup, classes));
                }
            }
            _ => return Err(Error::Fault("the symmetric boards make no whole classes".into())),
        }
    }
    Ok(found.into_iter().map(|(subgroup, classes)| (subgroup.stabiliser, classes)).collect())
}

/// The subgroups above the least that fix some board. Each is found by adding one symmetry to a
/// smaller one, so that those above a subgroup that fixes nothing are never met.
fn fixing_subgroups(
    group: &[Map],
    geometry: &Geometry,
    control: &Control,
    mut count_fixed: impl FnMut(&Orbits) -> Result<BigUint>,
) -> Result<Vec<Subgroup>> {
    let least = Partition::of_orbits(geometry);
    let slots = geometry.slot_count();
    let mut seen = FxHashSet::from_iter([digest(&least.clone().labels())]);
    let mut pending = vec![least];
    let mut subgroups = Vec::new();
    while let Some(smaller) = pending.pop() {
        for map in group {
            control.proceed()?;
            let mut orbits = smaller.clone();
            for slot in 0..slots as Slot {
                orbits.join(slot, map.of(slot));
            }
            let labels = orbits.clone().labels();
            if seen.contains(&digest(&labels)) {
                continue;
            }
            for map in group {
                control.proceed()?;
                seen.insert(digest(&conjugate(&labels, map)));
            }
            let fixed_boards = count_fixed(&Orbits::new(&labels))?;
            if !fixed_boards.is_zero() {
                let stabiliser = keeping(group, &labels);
                subgroups.push(Subgroup { labels, stabiliser, fixed_boards });
                pending.push(orbits);
            }
        }
    }
    Ok(subgroups)
}

/// Stands in for `labels`, since a torus has too many subgroups to keep the orbits of all.
fn digest(labels: &[Slot]) -> [u8; 32] {
    let bytes: Vec<u8> = labels.iter().flat_map(|label| label.to_le_bytes()).collect();
    Sha256::digest(bytes).into()
}

/// The images of the orbits under `map`.
fn conjugate(labels: &[Slot], map: &Map) -> Vec<Slot> {
    let mut images = Partition::singletons(labels.len());
    for (slot, &label) in (0..).zip(labels) {
        images.join(map.of(slot), map.of(label));
    }
    images.labels()
}

/// The symmetries that keep each slot within its orbit.
fn keeping(group: &[Map], labels: &[Slot]) -> Stabiliser {
    let keeps =
        |map: &&Map| (0..).zip(labels).all(|(slot, &label)| labels[map.of(slot) as usize] == label);
    Stabiliser::of(group.iter().filter(keeps))
}

/// How many boards `subgroup` fixes in a class whose stabiliser is `larger`.
fn mark(group: &[Map], subgroup: &Subgroup, larger: &Subgroup) -> usize {
    if !larger.stabiliser.order.is_multiple_of(subgroup.stabiliser.order) {
        return 0;
    }
    let carries_into = |map: &&Map| {
        let orbit = |slot| larger.labels[map.of(slot) as usize];
        (0..).zip(&subgroup.labels).all(|(slot, &label)| orbit(slot) == orbit(label))
    };
    group.iter().filter(carries_into).count() / larger.stabiliser.order
}
