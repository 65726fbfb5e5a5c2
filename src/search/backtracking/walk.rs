//! The depth-first walk: each slot of a choice is filled in turn, and stays empty from then on.

use super::{Backtracking, Choice, Node, Path};
use crate::effort::Attempt;
use crate::geometry::Slot;
use crate::instance::{Map, stabiliser};
use crate::search::count::Case;

/// A node, with the symmetries by which boards below it may be skipped.
type Symmetric<'a, const W: usize> = (Node<W>, Vec<&'a Map>);

pub struct Walk<'a, const W: usize> {
    pub path: Path<W>,
    pub next: Option<Symmetric<'a, W>>,
    /// The nodes above, each with its choice and the length of its path.
    pub forks: Vec<(Symmetric<'a, W>, Choice<W>, usize)>,
}

impl<const W: usize> Walk<'_, W> {
    /// Has `visit` say where the next node branches, if at all. Tells whether there are more.
    #[inline(always)]
    pub fn step(
        &mut self,
        search: &Backtracking<W>,
        case: &Case,
        visit: impl FnOnce(&mut Node<W>, &mut Path<W>) -> Attempt<Option<Choice<W>>>,
    ) -> Attempt<bool> {
        if let Some((mut node, group)) = self.next.take()
            && let Some(choice) = visit(&mut node, &mut self.path)?
        {
            self.forks.push(((node, group), choice, self.path.filled.len()));
        }
        let Some(((node, group), choice, length)) = self.forks.last_mut() else { return Ok(false) };
        for slot in self.path.filled.drain(*length..) {
            let factors = &search.rules.factors[slot as usize];
            factors.iter().for_each(|&(demand, by)| self.path.needs[demand] += by);
        }
        if let Some(slot) = search.most_covering(choice.slots & node.open, node) {
            let child = search.fill(*node, &mut self.path, case, slot as Slot);
            self.next = child.map(|child| (child, stabiliser(group, slot as Slot)));
            let images = group.iter().map(|map| map.of(slot as Slot));
            case.orbit(slot as Slot)
                .chain(images)
                .for_each(|other| node.open.remove(other as usize));
        } else {
            self.next = (!choice.is_required).then(|| (*node, std::mem::take(group)));
            self.forks.pop();
        }
        Ok(true)
    }
}
