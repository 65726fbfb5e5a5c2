//! Branch and bound for pieces that do not conflict, on bitsets. The bound covers the slots with
//! cliques, each of which gives one piece at most; the search branches on those left over.

use crate::engines::team::{Gives, Listing, Task, tree};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::{Map, Relations, stabiliser};
use crate::run::grounds::Ground;
use crate::run::schedule::Started;
use crate::search::bits::{Bits, require_room, with_many_words};
use crate::search::cpu::with_best_instructions;
use crate::search::cube::{Cube, Walker};

pub const LISTING: Listing = Listing {
    name: "packing",
    title: "packing search",
    suits: "fixed conflicts among few pieces",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |task| if task.has_few_pieces() { 2.0 } else { 0.1 },
    reductions: &[Ground::SYMMETRY],
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let relations = task.instance.relations_with_orbits()?;
    require(!relations.has_cover(), "the model has `cover`")?;
    require_room(relations.scores.len())?;
    let relations = task.instance.folded_relations(effort)?;
    let conflicts = relations.conflicts(effort)?;
    let maps = task.group(effort)?;
    let root = Cube::root(&task.symmetries(effort)?);
    // A slot that scores nothing is of use only to a constraint.
    let is_useful =
        move |&slot: &Slot| relations.scores[slot as usize] > 0 || !relations.is_unconstrained();
    with_many_words!(relations.scores.len(), WORDS => {
        let make = move |_: &mut Effort| Ok(Packing {
            task,
            relations,
            maps,
            useful: Bits::<WORDS>::of(relations.open().filter(is_useful)),
            conflicts: Bits::of_each(conflicts),
            common_gain: relations.common_gain(),
            path: Vec::new(),
            cliques: Vec::new(),
            uncovered: vec![0; relations.scores.len()],
        });
        tree(task, root, make, effort)
    })
}

struct Packing<'a, const WORDS: usize> {
    task: Task<'a>,
    relations: &'a Relations,
    maps: &'a [Map],
    useful: Bits<WORDS>,
    conflicts: Vec<Bits<WORDS>>,
    common_gain: Option<i64>,
    path: Vec<Node<'a, WORDS>>,
    /// Scratch space of the two bounds.
    cliques: Vec<Bits<WORDS>>,
    uncovered: Vec<i64>,
}

/// The boards that add some of `candidates` to `chosen`.
struct Node<'a, const WORDS: usize> {
    chosen: Bits<WORDS>,
    candidates: Bits<WORDS>,
    score: i64,
    group: Vec<&'a Map>,
    share: f64,
    /// A board that beats `bounded_for` needs one of these.
    branches: Bits<WORDS>,
    bounded_for: Option<i64>,
}

impl<const WORDS: usize> Walker for Packing<'_, WORDS> {
    fn enter(&mut self, cube: &Cube, _: &mut Effort) -> Result<()> {
        let [chosen, closed] = [&cube.ones, &cube.zeros].map(|slots| Bits::of(slots.clone()));
        let gained: i64 = chosen.iter().map(|slot| self.relations.scores[slot]).sum();
        self.path = vec![Node {
            chosen,
            candidates: self.useful - closed,
            score: self.relations.placed_score() + gained,
            group: cube.symmetries(self.maps),
            share: cube.share,
            branches: Bits::EMPTY,
            bounded_for: None,
        }];
        Ok(())
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.walk_on(effort),
        )
    }

    fn rest(&self) -> Vec<Cube> {
        self.path.iter().map(|node| self.cube(node)).collect()
    }

    fn shed(&mut self) -> Option<Cube> {
        let top = (self.path.len() > 1).then(|| self.path.remove(0))?;
        Some(self.cube(&top))
    }
}

impl<const WORDS: usize> Packing<'_, WORDS> {
    fn cube(&self, node: &Node<WORDS>) -> Cube {
        let closed = self.useful - node.candidates;
        Cube::new(node.chosen.to_list(), closed.to_list(), &node.group, node.share)
    }

    #[inline(always)]
    fn walk_on(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some(&Node { mut chosen, candidates, score, bounded_for, .. }) = self.path.last()
        {
            let depth = self.path.len() - 1;
            let mut work = 0;
            if bounded_for.is_none() && score > self.task.to_beat() {
                work += 500 + 30 * self.relations.rows.len() * chosen.len();
                self.task.offer_with_placed(self.relations, chosen.to_list())?;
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
                work += 30 + (6 + WORDS) * candidates.len();
            }
            let node = &mut self.path[depth];
            let branches = node.branches & candidates;
            if let Some(slot) = branches.last() {
                node.candidates.remove(slot);
                chosen.insert(slot);
                let child = Node {
                    chosen,
                    candidates: node.candidates - self.conflicts[slot],
                    score: score + self.relations.scores[slot],
                    group: stabiliser(&node.group, slot as Slot),
                    share: node.share / branches.len() as f64,
                    branches: Bits::EMPTY,
                    bounded_for: None,
                };
                for map in &node.group {
                    node.candidates.remove(map.of(slot as Slot) as usize);
                }
                node.share -= child.share;
                self.path.push(child);
            } else {
                self.path.pop();
            }
            effort.spend(work)?;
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
