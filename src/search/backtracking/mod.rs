//! Backtracking over sets of slots, for the models that come down to [`Relations`].

mod bounds;
mod cover;
mod lanes;
mod partition;
mod rules;
mod tails;
mod walk;

use std::sync::Arc;

pub use bounds::Choice;
pub use rules::Target;
pub use walk::{Subtree, Walk};

use super::bits::{Bits, require_room, with_many_words};
use super::count::{Case, Enumerator, Fork, Sink};
use super::cpu::with_best_instructions;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Relations;
use partition::{Partition, bounding};
use rules::{Demand, Rules};

/// The most rows times slots. The rules hold a factor for each.
const MAX_FACTORS: usize = 1 << 21;

/// The enumerator of the boards that score `target`, or of all valid ones.
pub fn enumerator(
    relations: &Relations,
    target: Option<i64>,
    effort: &mut Effort,
) -> Attempt<Box<dyn Enumerator>> {
    let target = target.map_or(Target::Any, Target::Exactly);
    with_many_words!(bits_for(relations)?, W => Ok(Box::new(Backtracking::<W>::new(relations, target, effort)?)))
}

/// How many members the sets need. Declines if they would be too large.
pub fn bits_for(relations: &Relations) -> Attempt<usize> {
    let cells = relations.to_cover();
    let bits = relations.scores.len().max(cells.count());
    require_room(bits)?;
    require(
        bits * relations.other_rows().len() <= MAX_FACTORS,
        "the model has too many constraints",
    )?;
    Ok(bits)
}

pub struct Backtracking<const W: usize> {
    rules: Arc<Rules<W>>,
    /// The slots that boards are made of.
    pub slots: Bits<W>,
    pub conflicts: Vec<Bits<W>>,
    /// For each demand, partitions of the slots that gain.
    partitions: Vec<Vec<Partition<W>>>,
}

/// A board under way.
#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    pub filled: Bits<W>,
    /// The slots that may still be filled.
    pub open: Bits<W>,
    uncovered: Bits<W>,
}

/// What a search keeps once, and changes as it goes down and up.
pub struct Path<const W: usize> {
    /// In the order of filling.
    pub filled: Vec<Slot>,
    /// What each demand still lacks.
    pub needs: Vec<i64>,
    /// Room for [`Backtracking::promising`], empty between its calls.
    by_gain: Vec<Bits<W>>,
}

impl<const W: usize> Backtracking<W> {
    pub fn new(relations: &Relations, target: Target, effort: &mut Effort) -> Attempt<Self> {
        let conflicts = Bits::of_each(relations.conflicts(effort)?);
        let slots = (0..relations.scores.len()).collect();
        let rules = Rules::new(relations, target, effort)?;
        let bound = |demand: &Demand<W>| bounding(&demand.gains, slots, &conflicts, &rules);
        let partitions = rules.demands.iter().map(|d| effort.control.proceed().map(|()| bound(d)));
        let partitions = partitions.collect::<Result<_>>()?;
        Ok(Backtracking { rules: Arc::new(rules), slots, conflicts, partitions })
    }

    /// The same rules, on other slots and conflicts.
    pub fn with_conflicts(&self, slots: Bits<W>, conflicts: Vec<Bits<W>>) -> Self {
        let rules = Arc::clone(&self.rules);
        let demands = rules.demands.iter();
        let partitions = demands.map(|d| bounding(&d.gains, slots, &conflicts, &rules)).collect();
        Backtracking { rules, slots, conflicts, partitions }
    }

    /// The first node of `case`, with all closed that the bounds can close.
    pub fn start(&self, case: &Case) -> Option<(Node<W>, Path<W>, Choice<W>)> {
        let rules = &self.rules;
        let mut node = Node {
            filled: Bits::EMPTY,
            open: self.slots - Bits::of(case.banned.iter().flat_map(|&slot| case.orbit(slot))),
            uncovered: (0..rules.coverers.len()).collect(),
        };
        let mut path = Path {
            filled: Vec::new(),
            needs: rules.demands.iter().map(|demand| demand.least).collect(),
            by_gain: vec![Bits::EMPTY; rules.coverers.len() + 1],
        };
        for cap in rules.caps.clone().map(|index| &rules.demands[index]) {
            if cap.least > 0 {
                return None;
            }
            node.open -= cap.costs.above(-cap.least);
        }
        for orbit in case.orbits.iter().flat_map(|orbits| &orbits.members) {
            let slots = Bits::of(orbit.iter().copied());
            if !(self.conflicts[orbit[0] as usize] & slots).is_empty() {
                node.open -= slots;
            }
        }
        for &slot in rules.placed.iter().chain(&case.filled) {
            if !node.filled.contains(slot as usize) {
                node = self.fill(node, &mut path, case, slot)?;
            }
        }
        loop {
            let open = node.open;
            let choice = self.examine(&mut node, &mut path)?;
            if node.open == open {
                return Some((node, path, choice));
            }
        }
    }

    /// `node` with the orbit of `slot` filled, if all of that is open.
    #[inline(always)]
    pub fn fill(
        &self,
        mut node: Node<W>,
        path: &mut Path<W>,
        case: &Case,
        slot: Slot,
    ) -> Option<Node<W>> {
        for member in case.orbit(slot) {
            let index = member as usize;
            if !node.open.contains(index) {
                return None;
            }
            node.open.remove(index);
            node.open -= self.conflicts[index];
            node.filled.insert(index);
            node.uncovered -= self.rules.covers[index];
            path.filled.push(member);
            for &(demand, by) in &self.rules.factors[index] {
                path.needs[demand] -= by;
                if self.rules.caps.contains(&demand) {
                    node.open -= self.rules.demands[demand].costs.above(-path.needs[demand]);
                }
            }
        }
        Some(node)
    }

    #[inline(always)]
    fn work_per_node(&self) -> usize {
        let caps = self.rules.caps.len();
        40 + (4 + 2 * W) * 4 * (self.rules.demands.len() - caps)
            + W * (caps + self.rules.coverers.len()) / 2
    }

    /// Gives `sink` the boards of `node`, or else says where it branches.
    #[inline(always)]
    fn tally(
        &self,
        node: &mut Node<W>,
        path: &mut Path<W>,
        case: &Case,
        sink: &mut Sink,
    ) -> Attempt<Option<Choice<W>>> {
        sink.effort.spend(self.work_per_node())?;
        let Some(choice) = self.examine(node, path) else { return Ok(None) };
        if node.open.is_empty() {
            sink.board(&path.filled)?;
            return Ok(None);
        }
        let is_plain = !sink.wants_board() && case.orbits.is_none();
        Ok((!is_plain || !self.count_in_closed_form(node, path, &choice, sink)).then_some(choice))
    }
}

impl<const W: usize> Enumerator for Backtracking<W> {
    fn work_per_probe(&self) -> usize {
        1_000 + 3 * self.work_per_node()
    }

    fn probe(&self, case: &Case) -> Option<Fork> {
        let (node, _, choice) = self.start(case)?;
        let slots = choice.slots.iter().map(|slot| slot as Slot).collect();
        Some(Fork { slots, undecided: node.open.len() })
    }

    fn search(&self, case: &Case, sink: &mut Sink) -> Attempt<()> {
        let Some((node, path, _)) = self.start(case) else { return Ok(()) };
        if !sink.is_listing
            && case.orbits.is_none()
            && let Some(lanes) = self.as_lanes(&node, &path)
        {
            sink.effort.charge(50 * W * node.open.len())?;
            return lanes.count(sink);
        }
        let mut walk = Walk::new(node, path, Vec::new(), 1.0);
        with_best_instructions(
            #[inline(always)]
            || {
                while walk.step(
                    self,
                    case,
                    #[inline(always)]
                    |node, path| self.tally(node, path, case, sink),
                )? {}
                Ok(())
            },
        )
    }
}
