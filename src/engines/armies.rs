//! Branch and bound for two armies of one type each, where only their sizes matter. It hands each
//! contested line to one army or the other; once nothing is contested, each takes what it needs.

use std::ops::Range;

use crate::effort::{Attempt, Effort, Halt, require};
use crate::geometry::{Slot, Span};
use crate::instance::Relations;
use crate::model::NonAttacking;
use crate::portfolio::{Engine, Gives, Listing, Started, Task};
use crate::search::bits::{Bits, require_room, with_words};
use crate::search::cpu::with_best_instructions;

pub const LISTING: Listing = Listing {
    name: "armies",
    title: "army search",
    suits: "two armies of one type each, where only their sizes count",
    gives: Gives::BoardsAndBounds,
    start,
    share: |_| 8.0,
    ..Listing::PLAIN
};

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let geometry = &task.instance.geometry;
    let types = <[_; 2]>::try_from(Vec::from_iter(geometry.addable.iter())).ok();
    let is_war = geometry.model.non_attacking == NonAttacking::Enemies;
    let types = types.filter(|&[first, second]| is_war && geometry.victims(first).contains(second));
    let types = types.ok_or_else(|| Halt::declined("the types are not two enemies"))?;
    let relations = task.instance.relations()?;
    require(!relations.has_cover, "the model has `cover`")?;
    require(relations.types == Span::default(), "the model limits the types")?;
    let armies =
        types.map(|id| Vec::from_iter(relations.open().filter(|&s| geometry.piece_of(s) == id)));
    let most = armies[0].len().max(armies[1].len());
    require_room(most)?;
    let conflicts = relations.conflicts(effort)?;
    effort.afford((most * most * (30 + relations.rows.len())) as u64)?;
    let sizes = Sizes::new(relations, &armies);
    let sizes = sizes.ok_or_else(|| Halt::declined("it matters where the pieces stand"))?;
    with_words!(most, WORDS => {
        let fronts = fronts::<WORDS>(relations, conflicts, &armies);
        let everything = [0, 1].map(|army| (0..armies[army].len()).collect());
        let pending = vec![(everything, 0..fronts.len())];
        Ok(Box::new(Armies { task, relations, armies, sizes, fronts, pending }))
    })
}

/// For each pair of sizes, the best score of armies no larger, with their sizes.
struct Sizes(Vec<Vec<(i64, [usize; 2])>>);

impl Sizes {
    /// `None` unless the score and every constraint treat all slots of one army alike.
    fn new(relations: &Relations, armies: &[Vec<Slot>; 2]) -> Option<Sizes> {
        let each = |factor: &dyn Fn(Slot) -> i64| -> Option<[i64; 2]> {
            let common = |army: &Vec<Slot>| {
                let mut factors = army.iter().map(|&slot| factor(slot));
                let first = factors.next().unwrap_or(0);
                factors.all(|other| other == first).then_some(first)
            };
            Some([common(&armies[0])?, common(&armies[1])?])
        };
        let total = |each: [i64; 2], sizes: [usize; 2]| {
            each[0] * sizes[0] as i64 + each[1] * sizes[1] as i64
        };
        let scores = each(&|slot| relations.scores[slot as usize])?;
        let rows = relations.rows.iter().map(|row| {
            let placed: i64 = relations.placed.iter().map(|&slot| row.factor(slot)).sum();
            Some((each(&|slot| row.factor(slot))?, placed, row.span))
        });
        let rows: Vec<_> = rows.collect::<Option<_>>()?;

        let placed_score = relations.placed_score();
        let mut best = vec![vec![(i64::MIN, [0, 0]); armies[1].len() + 1]; armies[0].len() + 1];
        for a in 0..=armies[0].len() {
            for b in 0..=armies[1].len() {
                let obeys = rows.iter().all(|row| row.2.contains(row.1 + total(row.0, [a, b])));
                let smaller = best[a.saturating_sub(1)][b].max(best[a][b.saturating_sub(1)]);
                let own = (placed_score + total(scores, [a, b]), [a, b]);
                best[a][b] = if obeys { smaller.max(own) } else { smaller };
            }
        }
        Some(Sizes(best))
    }
}

/// A set of slots for each army, by place in that army's list.
type Sides<const WORDS: usize> = [Bits<WORDS>; 2];

/// A front is two sides of which any two slots conflict, so one side must stay empty.
/// These hold every conflict.
fn fronts<const WORDS: usize>(
    relations: &Relations,
    conflicts: &[Vec<Slot>],
    armies: &[Vec<Slot>; 2],
) -> Vec<Sides<WORDS>> {
    let geometry = &relations.geometry;
    let places = |army: usize, wanted: &dyn Fn(Slot) -> bool| -> Bits<WORDS> {
        (0..armies[army].len()).filter(|&place| wanted(armies[army][place])).collect()
    };
    let enemies_of =
        |&slot: &Slot| places(1, &|other| conflicts[slot as usize].binary_search(&other).is_ok());
    let enemies: Vec<Bits<WORDS>> = armies[0].iter().map(enemies_of).collect();

    let mut fronts: Vec<Sides<WORDS>> = Vec::new();
    for line in geometry.threats().iter().flat_map(|riders| riders.lines(geometry)) {
        let on_line = |slot: Slot| line.cells.contains(&geometry.cell_of(slot));
        let front = [places(0, &on_line), places(1, &on_line)];
        if front[0].iter().all(|place| (front[1] - enemies[place]).is_empty())
            && !fronts.contains(&front)
        {
            fronts.push(front);
        }
    }
    for (place, &enemies) in enemies.iter().enumerate() {
        let on_lines = fronts.iter().filter(|front| front[0].contains(place));
        if !on_lines.fold(enemies, |rest, front| rest - front[1]).is_empty() {
            fronts.push([Bits::from_iter([place]), enemies]);
        }
    }
    fronts
}

enum Verdict<const WORDS: usize> {
    /// No better board is in reach.
    Hopeless,
    /// No front is contested.
    Peaceful,
    /// This front has the most at stake.
    Contested(Sides<WORDS>),
}

struct Armies<'a, const WORDS: usize> {
    task: Task<'a>,
    relations: &'a Relations,
    armies: [Vec<Slot>; 2],
    sizes: Sizes,
    /// A stack with the fronts still contested at each level.
    fronts: Vec<Sides<WORDS>>,
    /// The cases to search: the slots that are free, and the fronts that may be contested.
    pending: Vec<(Sides<WORDS>, Range<usize>)>,
}

impl<const WORDS: usize> Engine for Armies<'_, WORDS> {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        while let Some((mut free, contested)) = self.pending.pop() {
            self.fronts.truncate(contested.end);
            let verdict = with_best_instructions(
                #[inline(always)]
                || self.narrow(&mut free, contested.start, self.task.to_beat()),
            );
            match verdict {
                Verdict::Hopeless => {}
                Verdict::Peaceful => {
                    let (_, sizes) = self.sizes.0[free[0].len()][free[1].len()];
                    let armies = free.iter().zip(sizes).zip(&self.armies);
                    let slots = armies.flat_map(|((free, size), army)| {
                        free.iter().take(size).map(|place| army[place])
                    });
                    self.task.offer_with_placed(self.relations, slots)?;
                }
                Verdict::Contested(front) => {
                    let larger = usize::from(free[1].len() > free[0].len());
                    for loser in [1 - larger, larger] {
                        let mut rest = free;
                        rest[loser] -= front[loser];
                        self.pending.push((rest, contested.end..self.fronts.len()));
                    }
                }
            }
            effort.spend(40 + 8 * WORDS * contested.len())?;
        }
        Ok(self.task.close()?)
    }
}

impl<const WORDS: usize> Armies<'_, WORDS> {
    /// Hands each front that one army cannot spare to that army, and pushes those still contested.
    #[inline(always)]
    fn narrow(&mut self, free: &mut Sides<WORDS>, floor: usize, to_beat: i64) -> Verdict<WORDS> {
        let top = self.fronts.len();
        let is_enough = |a: usize, b: usize| self.sizes.0[a][b].0 > to_beat;
        loop {
            self.fronts.truncate(top);
            let (before, mut hottest) = (*free, (0, Verdict::Peaceful));
            let [mut a, mut b] = [free[0].len(), free[1].len()];
            if !is_enough(a, b) {
                return Verdict::Hopeless;
            }
            for index in floor..top {
                let front = self.fronts[index];
                let stakes = [(front[0] & free[0]).len(), (front[1] & free[1]).len()];
                if stakes[0] == 0 || stakes[1] == 0 {
                    continue;
                }
                match (is_enough(a - stakes[0], b), is_enough(a, b - stakes[1])) {
                    (false, false) => return Verdict::Hopeless,
                    (true, false) => (free[0], a) = (free[0] - front[0], a - stakes[0]),
                    (false, true) => (free[1], b) = (free[1] - front[1], b - stakes[1]),
                    (true, true) => {
                        self.fronts.push(front);
                        let heat = (stakes[0] * stakes[1], Verdict::Contested(front));
                        hottest = if heat.0 > hottest.0 { heat } else { hottest };
                    }
                }
            }
            if *free == before {
                return hottest.1;
            }
        }
    }
}
