//! Branch and bound for two armies of one type each, where only their sizes matter. It hands each
//! contested line to one army or the other; once nothing is contested, each takes what it needs.

use super::{Effort, Task};
use crate::error::Result;
use crate::geometry::{Slot, Span};
use crate::model::{NonAttacking, PieceId};
use crate::search::bits::{Bits, MAX_BITS, with_words};
use crate::search::cpu::with_best_instructions;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    let geometry = task.problem.geometry;
    let [first, second] = geometry.addable.iter().collect::<Vec<_>>()[..] else { return Ok(()) };
    let of_type = |piece: PieceId| -> Vec<usize> {
        (0..task.open.len())
            .filter(|&option| geometry.piece_of(task.open[option]) == piece)
            .collect()
    };
    let armies = [first, second].map(of_type);
    let suits = geometry.model.non_attacking == NonAttacking::Enemies
        && geometry.victims(first).contains(second)
        && !task.problem.has_cover
        && task.problem.types == Span::default();
    let most = armies[0].len().max(armies[1].len());
    if !suits || most > MAX_BITS {
        return Ok(());
    }
    // Each pair of sizes is tried on every row, at far less than the price of an entry.
    task.afford(most * most * (1 + task.problem.rows.len() / 32), effort)?;
    let Some(sizes) = Sizes::new(task, &armies) else { return Ok(()) };
    with_words!(most, WORDS => search::<WORDS>(task, armies, sizes, effort))
}

/// For each pair of sizes, the best score of armies no larger, with their sizes.
struct Sizes(Vec<Vec<(i64, [usize; 2])>>);

impl Sizes {
    /// `None` unless the score and every constraint treat all options of one army alike.
    fn new(task: &Task, armies: &[Vec<usize>; 2]) -> Option<Sizes> {
        let each = |factor: &dyn Fn(Slot) -> i64| -> Option<[i64; 2]> {
            let common = |army: &Vec<usize>| {
                let mut factors = army.iter().map(|&option| factor(task.open[option]));
                let first = factors.next().unwrap_or(0);
                factors.all(|other| other == first).then_some(first)
            };
            Some([common(&armies[0])?, common(&armies[1])?])
        };
        let total = |each: [i64; 2], sizes: [usize; 2]| {
            each[0] * sizes[0] as i64 + each[1] * sizes[1] as i64
        };
        let scores = each(&|slot| task.problem.scores[slot as usize])?;
        let rows = task.problem.rows.iter().map(|row| {
            let placed: i64 = task.problem.placed.iter().map(|&slot| row.factor(slot)).sum();
            Some((each(&|slot| row.factor(slot))?, placed, row.span))
        });
        let rows: Vec<_> = rows.collect::<Option<_>>()?;

        let mut best = vec![vec![(i64::MIN, [0, 0]); armies[1].len() + 1]; armies[0].len() + 1];
        for a in 0..=armies[0].len() {
            for b in 0..=armies[1].len() {
                let obeys = rows
                    .iter()
                    .all(|&(each, placed, span)| span.contains(placed + total(each, [a, b])));
                let smaller = best[a.saturating_sub(1)][b].max(best[a][b.saturating_sub(1)]);
                best[a][b] =
                    if obeys { smaller.max((total(scores, [a, b]), [a, b])) } else { smaller };
            }
        }
        Some(Sizes(best))
    }
}

/// A set of options for each army, by place in that army's list.
type Sides<const WORDS: usize> = [Bits<WORDS>; 2];

fn search<const WORDS: usize>(
    task: &Task,
    armies: [Vec<usize>; 2],
    sizes: Sizes,
    effort: &mut Effort,
) -> Result<()> {
    let geometry = task.problem.geometry;
    let conflicts = task.conflicts(effort)?;
    let places = |army: usize, wanted: &dyn Fn(usize) -> bool| -> Bits<WORDS> {
        (0..armies[army].len()).filter(|&place| wanted(armies[army][place])).collect()
    };
    let enemies_of = |&option: &usize| {
        places(1, &|other| conflicts[option].binary_search(&(other as u32)).is_ok())
    };
    let enemies: Vec<Bits<WORDS>> = armies[0].iter().map(enemies_of).collect();

    // A front is two sides of which any two options conflict, so one side must stay empty.
    let mut fronts: Vec<Sides<WORDS>> = Vec::new();
    for line in geometry.threats().iter().flat_map(|riders| riders.lines(geometry)) {
        task.control().proceed()?;
        let on_line = |option: usize| line.cells.contains(&geometry.cell_of(task.open[option]));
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

    let everything = [places(0, &|_| true), places(1, &|_| true)];
    Search { task, armies: &armies, sizes, fronts }.visit(everything, 0, effort)?;
    task.tighten(task.to_beat())
}

enum Verdict<const WORDS: usize> {
    /// No better board is in reach.
    Hopeless,
    /// No front is contested.
    Peaceful,
    /// This front has the most at stake.
    Contested(Sides<WORDS>),
}

struct Search<'a, const WORDS: usize> {
    task: &'a Task<'a>,
    armies: &'a [Vec<usize>; 2],
    sizes: Sizes,
    /// A stack with the fronts still contested at each level.
    fronts: Vec<Sides<WORDS>>,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Searches the armies within `free`. The fronts from `floor` on include all that are contested.
    fn visit(&mut self, mut free: Sides<WORDS>, floor: usize, effort: &mut Effort) -> Result<()> {
        let top = self.fronts.len();
        effort.spend(40 + 8 * WORDS * (top - floor))?;
        let to_beat = self.task.to_beat();
        let verdict = with_best_instructions(
            #[inline(always)]
            || self.narrow(&mut free, floor, to_beat),
        );
        match verdict {
            Verdict::Hopeless => {}
            Verdict::Peaceful => {
                let (_, sizes) = self.sizes.0[free[0].len()][free[1].len()];
                let armies = free.iter().zip(sizes).zip(self.armies);
                self.task.offer(armies.flat_map(|((free, size), army)| {
                    free.iter().take(size).map(|place| army[place])
                }))?;
            }
            Verdict::Contested(front) => {
                let larger = usize::from(free[1].len() > free[0].len());
                for loser in [larger, 1 - larger] {
                    let mut rest = free;
                    rest[loser] -= front[loser];
                    self.visit(rest, top, effort)?;
                }
            }
        }
        self.fronts.truncate(top);
        Ok(())
    }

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
