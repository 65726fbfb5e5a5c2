//! A model's symmetries as permutations of its slots, and the orbits of their subgroups.

use crate::problem::geometry::{Geometry, Slot, Symmetry};
use crate::problem::partition::{Partition, members};

/// One symmetry.
pub struct Map {
    images: Vec<Slot>,
    /// In the model's group.
    pub place: u32,
    pub is_reflection: bool,
    pub swaps_types: bool,
}

impl Map {
    pub fn new(place: u32, symmetry: &Symmetry, geometry: &Geometry) -> Map {
        Map::of_images(place, symmetry.slot_images(geometry), symmetry)
    }

    /// For things that are numbered otherwise than slots.
    pub fn of_images(place: u32, images: Vec<Slot>, symmetry: &Symmetry) -> Map {
        Map {
            images,
            place,
            is_reflection: symmetry.is_reflection(),
            swaps_types: !symmetry.swap.is_none(),
        }
    }

    #[inline]
    pub fn of(&self, slot: Slot) -> Slot {
        self.images[slot as usize]
    }

    /// The image of `slots`, in rising order.
    pub fn image(&self, slots: &[Slot]) -> Vec<Slot> {
        let mut image: Vec<Slot> = slots.iter().map(|&slot| self.of(slot)).collect();
        image.sort_unstable();
        image
    }

    /// Whether the rising `slots` go onto themselves.
    pub fn keeps(&self, slots: &[Slot]) -> bool {
        slots.iter().all(|&slot| slots.binary_search(&self.of(slot)).is_ok())
    }
}

/// The symmetries of `group` that leave `slot` where it is.
///
/// Once every board with `slot` has been searched, no board with one of its images is needed. That
/// holds as long as `group` keeps the slots chosen so far, and is known as orbital branching.
#[inline(always)]
pub fn stabiliser<'g>(group: &[&'g Map], slot: Slot) -> Vec<&'g Map> {
    group.iter().copied().filter(|map| map.of(slot) == slot).collect()
}

/// Whether the rising `slots` come first among their images. One set of each class does.
pub fn is_canonical<'a>(slots: &[Slot], group: impl IntoIterator<Item = &'a Map>) -> bool {
    let Some(&first) = slots.first() else { return true };
    group.into_iter().all(|map| {
        slots.iter().all(|&slot| map.of(slot) > first) || map.image(slots).as_slice() >= slots
    })
}

/// The orbits of a subgroup. The boards that it fixes are those made of whole orbits.
pub struct Orbits {
    pub members: Vec<Vec<Slot>>,
    next: Vec<Slot>,
}

impl Orbits {
    /// Those that `symmetric` makes of the slots, if the model has that rule.
    pub fn of(geometry: &Geometry) -> Option<Orbits> {
        geometry.is_symmetric().then(|| Orbits::new(&Partition::of_orbits(geometry).labels()))
    }

    pub fn new(labels: &[Slot]) -> Orbits {
        let members = members(labels);
        let mut next = labels.to_vec();
        for pair in members.iter().flat_map(|orbit| orbit.windows(2)) {
            next[pair[0] as usize] = pair[1];
        }
        Orbits { members, next }
    }

    /// The next slot round the orbit of `slot`.
    #[inline(always)]
    pub fn next(&self, slot: Slot) -> Slot {
        self.next[slot as usize]
    }
}
