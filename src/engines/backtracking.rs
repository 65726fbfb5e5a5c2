//! The best board by backtracking, for `cliques` and `domination`. The objective is one more demand,
//! which rises with each board.

use crate::effort::{Attempt, Effort};
use crate::geometry::Slot;
use crate::instance::{Map, Relations, stabiliser};
use crate::portfolio::{Engine, Started, Task};
use crate::search::backtracking::{Backtracking, Choice, Node, Path, Target, bits_for};
use crate::search::bits::with_words;
use crate::search::count::Case;
use crate::search::cpu::with_best_instructions;

pub fn optimiser<'a>(task: Task<'a>, relations: &'a Relations, effort: &mut Effort) -> Started<'a> {
    let bits = bits_for(relations)?;
    let (group, to_beat) = (task.instance.symmetries(effort)?, task.to_beat());
    with_words!(bits, W => {
        let search = Backtracking::<W>::new(relations, Target::Above(to_beat), effort)?;
        let Some((root, path, _)) = search.start(&Case::whole(None)) else {
            return Ok(Box::new(move |_: &mut Effort| Ok(task.close()?)));
        };
        let (next, forks) = (Some((root, group)), Vec::new());
        Ok(Box::new(Optimiser { task, search, to_beat, path, next, forks }))
    })
}

struct Optimiser<'a, const W: usize> {
    task: Task<'a>,
    search: Backtracking<W>,
    /// The score that the first demand asks to beat.
    to_beat: i64,
    path: Path<W>,
    next: Option<(Node<W>, Vec<&'a Map>)>,
    /// The nodes above, each with its symmetries, its choice and the length of its path.
    forks: Vec<(Node<W>, Vec<&'a Map>, Choice<W>, usize)>,
}

impl<const W: usize> Engine for Optimiser<'_, W> {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.explore(effort),
        )?;
        Ok(self.task.close()?)
    }
}

impl<const W: usize> Optimiser<'_, W> {
    #[inline(always)]
    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        let (search, path, whole) = (&self.search, &mut self.path, &Case::whole(None));
        loop {
            let mut work = 30;
            if let Some((mut node, group)) = self.next.take() {
                if search.is_valid(&node, path) && self.task.to_beat() == self.to_beat {
                    self.task.offer(path.filled.iter().copied())?;
                }
                let to_beat = self.task.to_beat();
                path.needs[0] += to_beat - std::mem::replace(&mut self.to_beat, to_beat);
                if search.is_valid(&node, path) {
                    self.next = Some((node, group));
                    continue;
                }
                work += (2 + W) * (node.open.len() + 4 * path.needs.len());
                if let Some(choice) =
                    search.examine(&mut node, path).filter(|_| !node.open.is_empty())
                {
                    self.forks.push((node, group, choice, path.filled.len()));
                }
            }
            let Some((node, group, choice, length)) = self.forks.last_mut() else { return Ok(()) };
            search.retreat(path, *length);
            if let Some(slot) = search.most_covering(choice.slots & node.open, node) {
                let child = search.fill(*node, path, whole, slot as Slot);
                self.next = child.map(|child| (child, stabiliser(group, slot as Slot)));
                node.open.remove(slot);
                group.iter().for_each(|map| node.open.remove(map.of(slot as Slot) as usize));
            } else {
                self.next = (!choice.is_required).then(|| (*node, std::mem::take(group)));
                self.forks.pop();
            }
            effort.spend(work)?;
        }
    }
}
