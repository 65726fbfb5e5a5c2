//! Quicker ways to count the rest, once the rules only ask how many more slots are filled.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::bounds::Choice;
use super::lanes::Lanes;
use super::partition::{Partition, partitions};
use super::{Backtracking, Node, Path};
use crate::search::bits::Bits;
use crate::search::count::Sink;

impl<const W: usize> Backtracking<W> {
    /// How many open slots may be filled, if demands and types do not tell those slots apart.
    #[inline(always)]
    fn sizes(&self, node: &Node<W>, path: &Path<W>) -> Option<RangeInclusive<usize>> {
        let (present, possible) = self.types(node);
        let limits = self.rules.type_limits;
        if !limits.contains(present) || !limits.contains(possible) {
            return None;
        }
        let mut least = 0;
        let mut most = node.open.len() as i64;
        for (demand, &need) in self.rules.demands.iter().zip(&path.needs) {
            if !(demand.costs.all & node.open).is_empty() {
                most = most.min((-need).div_euclid(demand.costs.shared(node.open)?));
            } else if need > 0 {
                least = least.max(Integer::div_ceil(&need, &demand.gains.shared(node.open)?));
            }
        }
        Some(usize::try_from(least).ok()?..=usize::try_from(most).ok()?)
    }

    /// Counts the boards of `node` with no search, and tells whether it could.
    #[inline(always)]
    pub(super) fn count_in_closed_form(
        &self,
        node: &Node<W>,
        path: &Path<W>,
        choice: &Choice<W>,
        sink: &mut Sink,
    ) -> bool {
        let is_covered = node.uncovered.is_empty();
        if !is_covered && !choice.is_last {
            return false;
        }
        let Some(sizes) = self.sizes(node, path) else { return false };
        let open = node.open;
        if choice.is_last || *sizes.end() <= 1 {
            let as_it_is = usize::from(is_covered && sizes.contains(&0));
            sink.add(as_it_is + if sizes.contains(&1) { open.len() } else { 0 });
        } else if open.iter().all(|slot| (self.conflicts[slot] & open).is_empty()) {
            sink.add_subsets(open.len(), sizes);
        } else {
            return false;
        }
        true
    }

    /// The open slots as rows and as columns, if every board of `node` has one of each and that is all.
    pub fn as_grid(&self, node: &Node<W>, path: &Path<W>) -> Option<[Vec<Bits<W>>; 2]> {
        if !node.uncovered.is_empty() || self.rules.axes.len() <= 1 {
            return None;
        }
        let sizes = self.sizes(node, path).filter(|sizes| !sizes.is_empty())?;
        let cliques = |parts: Partition<W>| {
            let mut cliques = parts.cliques;
            cliques.extend(parts.singles.iter().map(|slot| Bits::from_iter([slot])));
            (cliques.len() == *sizes.start()).then_some(cliques)
        };
        let mut tight = partitions(node.open, &self.conflicts, &self.rules.axes)
            .into_iter()
            .filter_map(cliques);
        let rows = tight.next()?;
        let columns = tight.find(|other| *other != rows)?;
        Some([rows, columns])
    }

    /// The rest of `node` as one choice from each line, if that is all there is to it.
    pub(super) fn as_lanes(&self, node: &Node<W>, path: &Path<W>) -> Option<Lanes> {
        if !node.uncovered.is_empty() || self.rules.axes.is_empty() {
            return None;
        }
        let sizes = self.sizes(node, path)?;
        let partitions = partitions(node.open, &self.conflicts, &self.rules.axes).into_iter();
        let best = partitions.min_by_key(|parts| parts.cliques.len() + parts.singles.len())?;
        let singles = best.singles.iter().map(|slot| vec![slot]);
        let cliques: Vec<Vec<usize>> =
            best.cliques.iter().map(|clique| clique.iter().collect()).chain(singles).collect();
        // With few pieces or few conflicts, the closed forms do better.
        if 2 * sizes.end() < cliques.len() || best.cliques.len() <= best.singles.len() {
            return None;
        }
        let conflicts = |slot: usize| (self.conflicts[slot] & node.open).iter();
        Lanes::new(cliques, conflicts, sizes, path.filled.clone())
    }
}
