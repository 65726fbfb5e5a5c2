//! A model's symmetries as permutations of its slots, and the orbits of their subgroups.

use crate::control::Control;
use crate::error::Result;
use crate::geometry::{Geometry, Slot, symmetries};
use crate::search::parts::members;

/// The most that a group's order times the number of slots may be.
pub const MAX_IMAGES: usize = 1 << 26;

/// One symmetry.
pub struct Map {
    images: Vec<Slot>,
    pub is_reflection: bool,
}

impl Map {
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

/// Every symmetry of the model, or `None` if they pass [`MAX_IMAGES`].
pub fn group(geometry: &Geometry, control: &Control) -> Result<Option<Vec<Map>>> {
    let Some(symmetries) = symmetries(geometry, MAX_IMAGES, control)? else { return Ok(None) };
    let maps = symmetries.iter().map(|symmetry| {
        control.proceed()?;
        Ok(Map { images: symmetry.slot_images(geometry), is_reflection: symmetry.is_reflection() })
    });
    maps.collect::<Result<_>>().map(Some)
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
    pub fn new(labels: &[Slot]) -> Orbits {
        let (members, mut next) = (members(labels), labels.to_vec());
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
