//! The search itself. A node is the members that are still free to join each side.

use std::ops::Range;
use std::sync::Arc;

use super::fronts::{FAMILIES, Field, Map, Pair};
use crate::engines::team::Task;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::search::bits::Bits;
use crate::search::cpu::with_best_instructions;
use crate::search::cube::{Cube, Walker};

/// The most images of one front that are decided together.
const MAX_ORBIT: usize = 8;
/// This is added to what each side can spare, before the two are weighed against each other.
const EVENNESS: usize = 6;

pub struct ArmySearch<'a, const W: usize> {
    task: Task<'a>,
    field: Arc<Field<W>>,
    /// For each side and each size of the other, the least size that beats `to_beat`.
    least: [Vec<usize>; 2],
    to_beat: Option<i64>,
    /// A stack with the numbers of the fronts that are contested at each level, and what each side has at stake.
    fronts: Vec<(u32, [u16; 2])>,
    pending: Vec<Node<W>>,
}

struct Node<const W: usize> {
    free: Pair<W>,
    /// The fronts that may be contested.
    fronts: Range<usize>,
    may_be_symmetric: bool,
    share: f64,
}

enum Verdict<const W: usize> {
    /// No better board is in reach.
    Hopeless,
    /// No front is contested.
    Peaceful,
    /// This front has the most at stake.
    Contested(Pair<W>),
}

impl<'a, const W: usize> ArmySearch<'a, W> {
    pub fn new(task: Task<'a>, field: Arc<Field<W>>) -> Self {
        let fronts = (0..field.fronts.len() as u32).map(|number| (number, [0, 0])).collect();
        ArmySearch {
            task,
            field,
            least: Default::default(),
            to_beat: None,
            fronts,
            pending: Vec::new(),
        }
    }

    fn aim_above(&mut self, to_beat: i64) {
        let best = &self.field.best;
        let sizes = [best.len(), best[0].len()];
        let least = |side: usize, other: usize| {
            let score = |own: usize| if side == 0 { best[own][other] } else { best[other][own] }.0;
            (0..sizes[side]).find(|&own| score(own) > to_beat).unwrap_or(usize::MAX)
        };
        self.least =
            [0, 1].map(|side| (0..sizes[1 - side]).map(|other| least(side, other)).collect());
        self.to_beat = Some(to_beat);
    }

    #[inline(always)]
    fn walk_on(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some(Node { mut free, fronts, may_be_symmetric, share }) = self.pending.pop() {
            if self.to_beat != Some(self.task.to_beat()) {
                self.aim_above(self.task.to_beat());
            }
            self.fronts.truncate(fronts.end);
            let verdict = self.narrow(&mut free, fronts.start);
            let mut work = 30 + (4 + W) * fronts.len();
            let fronts = fronts.end..self.fronts.len();
            match verdict {
                Verdict::Hopeless => {}
                Verdict::Peaceful => self.offer(free)?,
                Verdict::Contested(front) => {
                    let maps =
                        self.field.maps.iter().filter(|map| may_be_symmetric && map.keeps(&free));
                    let maps: Vec<&Map> =
                        if may_be_symmetric { maps.collect() } else { Vec::new() };
                    let child = |free, may_be_symmetric, share| Node {
                        free,
                        fronts: fronts.clone(),
                        may_be_symmetric,
                        share,
                    };
                    if maps.is_empty() {
                        let larger = usize::from(free[1].len() > free[0].len());
                        let cases = [1 - larger, larger].map(|loser| given_up(free, &front, loser));
                        self.pending.extend(cases.map(|free| child(free, false, share / 2.0)));
                    } else {
                        let cases = unlike_cases(free, front, &maps);
                        let share = share / cases.len() as f64;
                        work += 200 * W * maps.len() * cases.len();
                        self.pending.extend(cases.into_iter().map(|free| child(free, true, share)));
                    }
                }
            }
            effort.spend(work)?;
        }
        Ok(())
    }

    fn offer(&self, free: Pair<W>) -> Result<()> {
        let (_, sizes) = self.field.best[free[0].len()][free[1].len()];
        self.field.sides.offer(self.task, [0, 1].map(|side| free[side].iter().take(sizes[side])))
    }

    /// Hands each front that one side cannot spare to that side, and pushes those still contested.
    ///
    /// Each contested front of a family costs at least the smaller of its stakes, and those costs add up. A member
    /// weighs more if its side can spare fewer.
    #[inline(always)]
    fn narrow(&mut self, free: &mut Pair<W>, floor: usize) -> Verdict<W> {
        let top = self.fronts.len();
        self.fronts.extend_from_within(floor..top);
        loop {
            let Some(mut spare) = spared(&self.least, free) else { return Verdict::Hopeless };
            let before = *free;
            let weights = [spare[1] + EVENNESS, spare[0] + EVENNESS];
            let mut costs = [0; FAMILIES + 1];
            let own = &mut self.fronts[top..];
            let mut kept = 0;
            for index in 0..own.len() {
                let number = own[index].0;
                let front = &self.field.fronts[number as usize];
                let stakes = [(front.halves[0] & free[0]).len(), (front.halves[1] & free[1]).len()];
                let cost = (weights[0] * stakes[0]).min(weights[1] * stakes[1]);
                // Whether a front is contested cannot be predicted, so that takes no branch of its own.
                if (cost > 0) & ((stakes[0] > spare[0]) | (stakes[1] > spare[1])) {
                    *free = given_up(*free, &front.halves, usize::from(stakes[0] > spare[0]));
                    let Some(left) = spared(&self.least, free) else { return Verdict::Hopeless };
                    spare = left;
                    continue;
                }
                costs[front.family] += cost;
                own[kept] = (number, [stakes[0] as u16, stakes[1] as u16]);
                kept += usize::from(cost > 0);
            }
            self.fronts.truncate(top + kept);
            if *free != before {
                continue;
            }
            costs[FAMILIES] = 0;
            let both = weights[0] * spare[0] + weights[1] * spare[1];
            let mut hottest = (0, None);
            if costs.iter().any(|&cost| cost > both) {
                return Verdict::Hopeless;
            }
            for &(number, stakes) in &self.fronts[top..] {
                let front = &self.field.fronts[number as usize];
                let stakes = [usize::from(stakes[0]), usize::from(stakes[1])];
                let prices = [weights[0] * stakes[0], weights[1] * stakes[1]];
                if costs[front.family] + prices[0].abs_diff(prices[1]) > both {
                    *free = given_up(*free, &front.halves, usize::from(prices[0] > prices[1]));
                }
                // A family of a few long fronts, such as the rows, is decided in the fewest steps.
                let heat = stakes[0] * stakes[1] * self.field.mean_sizes[front.family];
                hottest = if heat > hottest.0 { (heat, Some(front)) } else { hottest };
            }
            if *free == before {
                return hottest
                    .1
                    .map_or(Verdict::Peaceful, |front| Verdict::Contested(front.halves));
            }
        }
    }

    /// Its zeros are the members that are not free, with those of the second side after a whole set.
    fn cube(&self, node: &Node<W>) -> Cube {
        let gone = |side: usize| {
            let places = (0..self.field.sides.cells[side].len())
                .filter(move |&at| !node.free[side].contains(at));
            places.map(move |at| (64 * W * side + at) as u32)
        };
        Cube::new(Vec::new(), gone(0).chain(gone(1)).collect(), &[], node.share)
    }
}

/// How many members each side can spare if the other loses none, given the `least` that it needs.
#[inline(always)]
fn spared<const W: usize>(least: &[Vec<usize>; 2], free: &Pair<W>) -> Option<[usize; 2]> {
    let [a, b] = [free[0].len(), free[1].len()];
    Some([a.checked_sub(least[0][b])?, b.checked_sub(least[1][a])?])
}

#[inline(always)]
fn given_up<const W: usize>(mut free: Pair<W>, front: &Pair<W>, loser: usize) -> Pair<W> {
    free[loser] -= front[loser];
    free
}

/// The ways to decide `front` and its images, less those that one of `maps` takes to a lower one.
fn unlike_cases<const W: usize>(free: Pair<W>, front: Pair<W>, maps: &[&Map]) -> Vec<Pair<W>> {
    let key = |pair: &Pair<W>| [pair[0].0, pair[1].0];
    let mut orbit = vec![[front[0] & free[0], front[1] & free[1]]];
    for map in maps {
        let image = map.of(&orbit[0]);
        if orbit.len() < MAX_ORBIT && !orbit.contains(&image) {
            orbit.push(image);
        }
    }
    let mut cases = vec![free];
    for front in &orbit {
        cases = cases
            .iter()
            .flat_map(|&free| [0, 1].map(|loser| given_up(free, front, loser)))
            .collect();
    }
    cases.sort_by_key(key);
    cases.dedup();
    let is_lowest = |&(place, case): &(usize, &Pair<W>)| {
        maps.iter()
            .all(|map| cases[..place].binary_search_by_key(&key(&map.of(case)), key).is_err())
    };
    let mut lowest: Vec<Pair<W>> =
        cases.iter().enumerate().filter(is_lowest).map(|(_, &case)| case).collect();
    lowest.sort_by_key(|free| free[0].len().min(free[1].len()));
    lowest
}

impl<const W: usize> Walker for ArmySearch<'_, W> {
    fn enter(&mut self, cube: &Cube, _: &mut Effort) -> Result<()> {
        let mut free: Pair<W> =
            self.field.sides.cells.each_ref().map(|cells| Bits::from_iter(0..cells.len()));
        for &at in &cube.zeros {
            free[at as usize / (64 * W)].remove(at as usize % (64 * W));
        }
        let fronts = 0..self.field.fronts.len();
        self.pending = vec![Node { free, fronts, may_be_symmetric: true, share: cube.share }];
        Ok(())
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.walk_on(effort),
        )
    }

    fn rest(&self) -> Vec<Cube> {
        self.pending.iter().map(|node| self.cube(node)).collect()
    }

    fn shed(&mut self) -> Option<Cube> {
        let top = (self.pending.len() > 1).then(|| self.pending.remove(0))?;
        Some(self.cube(&top))
    }
}
