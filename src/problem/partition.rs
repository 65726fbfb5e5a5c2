//! Disjoint sets.

use super::geometry::{Geometry, Slot};

/// A partition of the numbers below some size, made by joining them in pairs.
#[derive(Clone)]
pub struct Partition {
    /// A lower member of the same part, or the member itself if there is none.
    lower: Vec<u32>,
}

impl Partition {
    pub fn singletons(size: usize) -> Partition {
        Partition { lower: (0..size as u32).collect() }
    }

    /// The slots, joined where `symmetric` has them filled together.
    pub fn of_orbits(geometry: &Geometry) -> Partition {
        let slots = 0..geometry.slot_count() as Slot;
        Partition { lower: slots.map(|slot| geometry.slot_label(slot)).collect() }
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.lower[member as usize] != member {
            let above = self.lower[self.lower[member as usize] as usize];
            self.lower[member as usize] = above;
            member = above;
        }
        member
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let one = self.root(one);
        let other = self.root(other);
        self.lower[one.max(other) as usize] = one.min(other);
    }

    pub fn join_all(&mut self, mut members: impl Iterator<Item = u32>) {
        let Some(first) = members.next() else { return };
        for other in members {
            self.join(first, other);
        }
    }

    /// For each member, the lowest of its part.
    pub fn labels(mut self) -> Vec<u32> {
        for member in 0..self.lower.len() {
            self.lower[member] = self.lower[self.lower[member] as usize];
        }
        self.lower
    }
}

/// The parts that [`Partition::labels`] describes, each in rising order.
pub fn members(labels: &[u32]) -> Vec<Vec<u32>> {
    let mut parts = vec![Vec::new(); labels.len()];
    for (member, &label) in (0..).zip(labels) {
        parts[label as usize].push(member);
    }
    parts.retain(|part| !part.is_empty());
    parts
}
