//! Branch and bound for pieces that do not conflict, on bitsets. The bound covers the slots with
//! cliques, each of which gives one piece at most; the search branches on those left over.

use crate::effort::{Attempt, Effort, require};
use crate::geometry::Slot;
use crate::instance::{Map, Relations, stabiliser};
use crate::portfolio::{Engine, Gives, Listing, Started, Task};
use crate::search::bits::{Bits, require_room, with_words};
use crate::search::cpu::with_best_instructions;

pub const LISTING: Listing = Listing {
    name: "packing",
    title: "packing search",
    suits: "fixed conflicts among few pieces, with up to 1,024 slots",
    gives: Gives::BoardsAndBounds,
    start,
    share: |task| if task.has_few_pieces() { 2.0 } else { 0.1 },
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations()?;
    require(!relations.has_cover, "the model has `cover`")?;
    require_room(relations.scores.len())?;
    let (conflicts, group) = (relations.conflicts(effort)?, task.instance.symmetries(effort)?);
    // A slot that scores nothing is of use only to a constraint.
    let is_useful =
        |&slot: &Slot| relations.scores[slot as usize] > 0 || !relations.is_unconstrained();
    with_words!(relations.scores.len(), WORDS => {
        let candidates = Bits::<WORDS>::of(relations.open().filter(is_useful));
        Ok(Box::new(Packing {
            task,
            relations,
            conflicts: Bits::of_each(conflicts),
            common_gain: relations.common_gain(),
            path: vec![Node::new(candidates, relations.placed_score(), group)],
            chosen: Vec::new(),
            cliques: Vec::new(),
            uncovered: vec![0; relations.scores.len()],
        }))
    })
}

struct Packing<'a, const WORDS: usize> {
    task: Task<'a>,
    relations: &'a Relations,
    conflicts: Vec<Bits<WORDS>>,
    common_gain: Option<i64>,
    /// The root, and a node for each chosen slot.
    path: Vec<Node<'a, WORDS>>,
    chosen: Vec<Slot>,
    /// Scratch space of the two bounds.
    cliques: Vec<Bits<WORDS>>,
    uncovered: Vec<i64>,
}

/// The boards that add some of `candidates` to the chosen slots.
struct Node<'a, const WORDS: usize> {
    candidates: Bits<WORDS>,
    score: i64,
    group: Vec<&'a Map>,
    /// A board that beats `bounded_for` needs one of these.
    branches: Bits<WORDS>,
    bounded_for: Option<i64>,
}

impl<'a, const WORDS: usize> Node<'a, WORDS> {
    fn new(candidates: Bits<WORDS>, score: i64, group: Vec<&'a Map>) -> Self {
        Node { candidates, score, group, branches: Bits::EMPTY, bounded_for: None }
    }
}

impl<const WORDS: usize> Engine for Packing<'_, WORDS> {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.explore(effort),
        )?;
        Ok(self.task.close()?)
    }
}

impl<const WORDS: usize> Packing<'_, WORDS> {
    #[inline(always)]
    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some(&Node { candidates, score, bounded_for, .. }) = self.path.last() {
            let depth = self.path.len() - 1;
            if bounded_for.is_none() && score > self.task.to_beat() {
                effort.charge(500)?;
                self.task.offer_with_placed(self.relations, self.chosen.iter().copied())?;
            }
            let to_beat = self.task.to_beat();
            if bounded_for != Some(to_beat) {
                self.path[depth].bounded_for = Some(to_beat);
                self.path[depth].branches = match self.common_gain {
                    _ if score > to_beat => candidates,
                    Some(each) => {
                        self.beyond_cliques(candidates, ((to_beat - score) / each) as usize)
                    }
                    None => self.beyond_weighted(candidates, to_beat - score),
                };
                effort.spend(30 + (6 + WORDS) * candidates.len())?;
            }
            let node = &mut self.path[depth];
            let Some(slot) = (node.branches & candidates).last() else {
                self.path.pop();
                self.chosen.pop();
                continue;
            };
            node.candidates.remove(slot);
            let (rest, group) =
                (node.candidates - self.conflicts[slot], stabiliser(&node.group, slot as Slot));
            node.group.iter().for_each(|map| node.candidates.remove(map.of(slot as Slot) as usize));
            self.chosen.push(slot as Slot);
            self.path.push(Node::new(rest, score + self.relations.scores[slot], group));
        }
        Ok(())
    }

    /// Slots without which no more than `most` of `candidates` fit together.
    #[inline(always)]
    fn beyond_cliques(&mut self, mut candidates: Bits<WORDS>, most: usize) -> Bits<WORDS> {
        self.cliques.clear();
        while self.cliques.len() < most && !candidates.is_empty() {
            let clique = candidates.clique(&self.conflicts, Bits::first);
            candidates -= clique;
            self.cliques.push(clique);
        }
        for slot in candidates.iter() {
            if self.absorb(slot) {
                candidates.remove(slot);
            }
        }
        candidates
    }

    /// Whether `slot` adds nothing to the cliques' bound: if it is taken, and then each last slot
    /// of a clique, some clique is left with none. The cliques of such a proof serve no other.
    /// This is the MaxSAT reasoning of Li and Quan.
    #[inline(always)]
    fn absorb(&mut self, slot: usize) -> bool {
        let mut denied = self.conflicts[slot];
        // The cliques that have been cut down to one slot are moved to the end.
        let mut unused = self.cliques.len();
        let mut place = 0;
        while place < unused {
            let left = self.cliques[place] - denied;
            if left.len() > 1 {
                place += 1;
                continue;
            }
            unused -= 1;
            self.cliques.swap(place, unused);
            let Some(last) = left.first() else {
                self.cliques.truncate(unused);
                return true;
            };
            denied |= self.conflicts[last];
            place = 0;
        }
        false
    }

    /// Slots without which those of `candidates` that fit together score no more than `most`.
    /// Each clique takes the same amount off the scores of all its slots.
    #[inline(always)]
    fn beyond_weighted(&mut self, mut candidates: Bits<WORDS>, mut most: i64) -> Bits<WORDS> {
        for slot in candidates.iter() {
            self.uncovered[slot] = self.relations.scores[slot];
            if self.uncovered[slot] <= 0 {
                candidates.remove(slot);
            }
        }
        while most > 0 && !candidates.is_empty() {
            let clique = candidates.clique(&self.conflicts, Bits::first);
            let amount = clique.iter().fold(most, |least, slot| least.min(self.uncovered[slot]));
            most -= amount;
            for slot in clique.iter() {
                self.uncovered[slot] -= amount;
                if self.uncovered[slot] == 0 {
                    candidates.remove(slot);
                }
            }
        }
        candidates
    }
}
