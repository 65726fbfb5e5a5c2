//! The constraints that ask for pieces, and their price.

use std::collections::BTreeMap;

use num_rational::Ratio;

use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::Slot;
use crate::problem::instance::Relations;

/// A demand with more slots is not local.
const MAX_TERMS: usize = 64;
const MAX_LEAST: i64 = 4;
/// With scores up to this, no sum of prices overflows.
const MAX_SCORE: i64 = 1 << 20;

/// The factors of the filled slots add up to at least `least`. Each is from 1 to `least`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Demand {
    pub terms: Vec<(Slot, i64)>,
    pub least: i64,
}

impl Demand {
    /// That the `terms` add up to at least `least`, if that is a local demand.
    pub fn new(terms: impl Iterator<Item = (Slot, i64)>, least: i64) -> Option<Demand> {
        let terms =
            Vec::from_iter(terms.take(MAX_TERMS + 1).map(|(slot, by)| (slot, by.min(least))));
        let is_small = (1..=MAX_TERMS).contains(&terms.len()) && (1..=MAX_LEAST).contains(&least);
        (is_small && terms.iter().all(|term| term.1 > 0)).then_some(Demand { terms, least })
    }
}

/// The slots that the demands speak of. For a certificate, the formula's variables stand for them.
pub struct Slots {
    pub(super) cells: Vec<usize>,
    pub(super) scores: Vec<i64>,
    pub(super) open: Vec<Slot>,
    pub(super) placed: Vec<Slot>,
}

/// Those that ask for the same least sum. They bound the score better than those for any other sum.
pub struct Demands {
    pub slots: Slots,
    pub list: Vec<Demand>,
    /// What each unit of a factor earns. No piece then earns more than it costs.
    pub price: Ratio<i64>,
}

impl Demands {
    pub fn of(relations: &Relations, effort: &mut Effort) -> Attempt<Demands> {
        let scores = relations.scores.clone();
        let cells =
            (0..scores.len() as Slot).map(|slot| relations.geometry.cell_of(slot)).collect();
        let slots =
            Slots::new(cells, scores, relations.open().collect(), relations.placed.clone())?;
        let mut all = Vec::new();
        let covers = relations.covers(effort)?;
        for slots in relations.to_cover().map(|cell| &covers.slots_of[cell]) {
            all.extend(Demand::new(slots.iter().map(|&slot| (slot, 1)), 1));
        }
        for row in relations.other_rows() {
            for (sign, limit) in row.span.upper_limits() {
                let negated = row.terms.iter().map(|&(slot, factor)| (slot, -sign * factor));
                all.extend(Demand::new(negated, -limit));
            }
        }
        Demands::best_of(all, slots)
    }

    /// Those of `all` that bound the score best.
    pub fn best_of(all: Vec<Demand>, slots: Slots) -> Attempt<Demands> {
        let mut kinds = BTreeMap::<i64, Vec<Demand>>::new();
        for demand in all {
            kinds.entry(demand.least).or_default().push(demand);
        }
        let priced = |list: Vec<Demand>| {
            let mut units = vec![0; slots.scores.len()];
            for &(slot, factor) in list.iter().flat_map(|demand| &demand.terms) {
                units[slot as usize] += factor;
            }
            let serving =
                slots.open.iter().map(|&slot| slot as usize).filter(|&slot| units[slot] > 0);
            let price = serving.map(|slot| Ratio::new(-slots.scores[slot], units[slot])).min()?;
            Some((list, price))
        };
        let worth =
            |(list, price): &(Vec<Demand>, Ratio<i64>)| price * list[0].least * list.len() as i64;
        let best = kinds.into_values().filter_map(priced).max_by_key(worth);
        let (list, price) = best.ok_or_else(|| Halt::declined("no local rule asks for pieces"))?;
        Ok(Demands { slots, list, price })
    }
}

impl Slots {
    /// Declines a model in which a piece on an `open` slot adds to the value.
    pub fn new(
        cells: Vec<usize>,
        scores: Vec<i64>,
        open: Vec<Slot>,
        placed: Vec<Slot>,
    ) -> Attempt<Slots> {
        let is_costly = |&slot: &Slot| scores[slot as usize] <= 0;
        require(open.iter().all(is_costly), "some piece adds to the value")?;
        require(scores.iter().all(|score| score.abs() <= MAX_SCORE), "the scores are too large")?;
        Ok(Slots { cells, scores, open, placed })
    }
}
