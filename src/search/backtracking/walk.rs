//! The depth-first walk: each slot of a choice is filled in turn, and stays empty from then on.

use super::{Backtracking, Choice, Node, Path};
use crate::problem::effort::Attempt;
use crate::problem::geometry::Slot;
use crate::problem::instance::{Map, stabiliser};
use crate::search::count::Case;

/// A node, with the symmetries by which boards below it may be skipped, and its share of the search.
pub struct Subtree<'a, const W: usize> {
    pub node: Node<W>,
    pub group: Vec<&'a Map>,
    pub share: f64,
}

pub struct Walk<'a, const W: usize> {
    pub path: Path<W>,
    pub next: Option<Subtree<'a, W>>,
    /// The nodes above, each with its choice and the length of its path.
    pub forks: Vec<(Subtree<'a, W>, Choice<W>, usize)>,
}

impl<'a, const W: usize> Walk<'a, W> {
    pub fn new(node: Node<W>, path: Path<W>, group: Vec<&'a Map>, share: f64) -> Self {
        Walk { path, next: Some(Subtree { node, group, share }), forks: Vec::new() }
    }

    /// Has `visit` say where the next node branches, if at all. Tells whether there are more.
    #[inline(always)]
    pub fn step(
        &mut self,
        search: &Backtracking<W>,
        case: &Case,
        visit: impl FnOnce(&mut Node<W>, &mut Path<W>) -> Attempt<Option<Choice<W>>>,
    ) -> Attempt<bool> {
        if let Some(mut next) = self.next.take()
            && let Some(choice) = visit(&mut next.node, &mut self.path)?
        {
            self.forks.push((next, choice, self.path.filled.len()));
        }
        let Some((Subtree { node, group, share }, choice, length)) = self.forks.last_mut() else {
            return Ok(false);
        };
        for slot in self.path.filled.drain(*length..) {
            let factors = &search.rules.factors[slot as usize];
            for &(demand, by) in factors {
                self.path.needs[demand] += by;
            }
        }
        let slots = choice.slots & node.open;
        if let Some(slot) = search.most_covering(slots, node) {
            let own = *share / (slots.len() + usize::from(!choice.is_required)) as f64;
            let child = search.fill(*node, &mut self.path, case, slot as Slot);
            self.next = child.map(|node| Subtree {
                node,
                group: stabiliser(group, slot as Slot),
                share: own,
            });
            let images = group.iter().map(|map| map.of(slot as Slot));
            for other in case.orbit(slot as Slot).chain(images) {
                node.open.remove(other as usize);
            }
            *share -= own;
        } else {
            let is_required = choice.is_required;
            let fork = self.forks.pop();
            self.next = if is_required { None } else { fork.map(|(rest, ..)| rest) };
        }
        Ok(true)
    }

    /// All that is left, from the top down.
    pub fn subtrees(&self) -> impl Iterator<Item = &Subtree<'a, W>> {
        self.forks.iter().map(|(subtree, ..)| subtree).chain(&self.next)
    }
}
