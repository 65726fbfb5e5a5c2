//! Simulated annealing for two armies. Each front, such as a line, belongs to one side, and a member
//! stands wherever all its fronts are its own. A move hands one front to the other side.

use fastrand::Rng;

use super::sides::Sides;
use crate::engines::team::{Gives, Listing, Task};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::geometry::Geometry;
use crate::run::schedule::{Started, resuming};

pub const LISTING: Listing = Listing {
    name: "annealing",
    title: "army walk",
    suits: "two armies of one type each, or one type and its safe cells, on boards of any size",
    gives: Gives::Boards,
    start,
    weight: |task| if task.instance.geometry.slot_count() > 400 { 8.0 } else { 0.5 },
    ..Listing::PLAIN
};

/// A ride of limited range gives each member a long front of its own, so that takes a small board.
const MAX_MEMBERS_WITH_RANGE: usize = 10_000;
const MAX_ENTRIES: usize = 20_000_000;
/// The moves for each front in the first run. Each later run has more, up to a limit.
const FIRST_SWEEPS: usize = 4;
const MOST_SWEEPS: usize = 4_000;
/// The first temperature, for each member of a mean front.
const HEAT: f64 = 0.12;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let sides = Sides::new(task.instance, effort)?;
    let fronts = fronts(&task.instance.geometry, &sides, effort)?;
    let mut random = Rng::with_seed(task.options.seed);
    let mut sweeps = FIRST_SWEEPS;
    let mut run: Option<Run> = None;
    resuming(move |effort| {
        loop {
            let Some(current) = &mut run else {
                let Some(aim) = aim(&sides, task.to_beat()) else { return Ok(()) };
                run = Some(Run::new(&sides, &fronts, aim, sweeps, &mut random));
                sweeps = MOST_SWEEPS.min(sweeps + sweeps / 2);
                effort.spend(1_000 + 30 * sides.cells[0].len())?;
                continue;
            };
            while current.moves_left > 0 {
                effort.spend(current.step(&fronts, &mut random))?;
            }
            current.offer(task, &sides)?;
            run = None;
        }
    })
}

/// For each side, the places of its members in the front.
type Front = [Vec<u32>; 2];

/// Fronts that hold every conflict.
fn fronts(geometry: &Geometry, sides: &Sides, effort: &mut Effort) -> Attempt<Vec<Front>> {
    let members = sides.cells[0].len();
    let are_endless = sides.rides.iter().all(|riders| riders.range.is_none());
    let leaps: usize = geometry.problem.pieces.iter().map(|piece| piece.leaps.len()).sum();
    let entries = members * (2 + sides.rides.len() + leaps);
    let is_small = entries <= MAX_ENTRIES && (are_endless || members <= MAX_MEMBERS_WITH_RANGE);
    require(is_small, "the table of fronts would be too large")?;
    effort.afford(100 * entries as u64)?;

    let places = |side: usize, cells: &[usize]| {
        let places = cells.iter().filter_map(|cell| sides.cells[side].binary_search(cell).ok());
        let mut places: Vec<u32> = places.map(|place| place as u32).collect();
        places.sort_unstable();
        places.dedup();
        places
    };
    let mut fronts = Vec::new();
    if are_endless {
        for riders in &sides.rides {
            effort.control.proceed()?;
            let lines = riders.lines(geometry).into_iter();
            fronts.extend(lines.map(|line| [0, 1].map(|side| places(side, &line.cells))));
        }
    }
    let has_only_lines = !fronts.is_empty() && leaps == 0;
    if !has_only_lines {
        for (place, &slot) in (0..).zip(&sides.slots[0]) {
            effort.control.proceed()?;
            fronts.push([vec![place], places(1, &sides.denied(geometry, slot, !are_endless))]);
        }
    }
    fronts.retain(|front| front.iter().all(|half| !half.is_empty()));
    fronts.sort_unstable();
    fronts.dedup();
    Ok(fronts)
}

/// The sizes that seem easiest to reach, of those that score more than `to_beat`.
fn aim(sides: &Sides, to_beat: i64) -> Option<[usize; 2]> {
    let least = |size| Some([size, sides.partners(size, to_beat).next()?]);
    let room = |sizes: &[usize; 2]| sizes.iter().map(|&size| (size as f64).sqrt()).sum::<f64>();
    (0..=sides.cells[0].len()).filter_map(least).min_by(|a, b| room(a).total_cmp(&room(b)))
}

/// One cooling, from a random start.
struct Run {
    owners: Vec<usize>,
    /// For each member, how many of its fronts the other side has.
    lost: [Vec<u32>; 2],
    sizes: [usize; 2],
    /// What a member of each side is worth, so that the sides are level at the aim.
    worth: [f64; 2],
    /// How much the side that is ahead counts.
    lead: f64,
    heat: f64,
    moves: usize,
    moves_left: usize,
}

impl Run {
    fn new(
        sides: &Sides,
        fronts: &[Front],
        aim: [usize; 2],
        sweeps: usize,
        random: &mut Rng,
    ) -> Run {
        let owners: Vec<usize> = fronts.iter().map(|_| random.usize(..2)).collect();
        let mut lost = sides.cells.each_ref().map(|cells| vec![0; cells.len()]);
        for (front, &owner) in fronts.iter().zip(&owners) {
            for &member in &front[1 - owner] {
                lost[1 - owner][member as usize] += 1;
            }
        }
        let entries: usize = fronts.iter().flatten().map(Vec::len).sum();
        Run {
            sizes: lost.each_ref().map(|lost| lost.iter().filter(|&&lost| lost == 0).count()),
            worth: aim.map(|size| (1 + aim[0].max(aim[1])) as f64 / (1 + size) as f64),
            lead: 0.2 + 0.15 * random.f64(),
            heat: HEAT * entries as f64 / (2 * fronts.len().max(1)) as f64,
            moves: sweeps * fronts.len(),
            moves_left: sweeps * fronts.len(),
            owners,
            lost,
        }
    }

    fn merit(&self, sizes: [usize; 2]) -> f64 {
        let [first, second] = [0, 1].map(|side| self.worth[side] * sizes[side] as f64);
        first.min(second) + self.lead * first.max(second)
    }

    /// Tries one move, and gives the work that this took.
    fn step(&mut self, fronts: &[Front], random: &mut Rng) -> usize {
        self.moves_left -= 1;
        let place = random.usize(..fronts.len());
        let front = &fronts[place];
        let from = self.owners[place];
        let having = |side: usize, lost: u32| {
            front[side].iter().filter(|&&member| self.lost[side][member as usize] == lost).count()
        };
        let mut sizes = self.sizes;
        sizes[from] -= having(from, 0);
        sizes[1 - from] += having(1 - from, 1);
        let temperature = self.heat * (self.moves_left as f64 / self.moves as f64).powi(2);
        if self.merit(sizes) - self.merit(self.sizes) >= temperature * random.f64().ln() {
            for &member in &front[from] {
                self.lost[from][member as usize] += 1;
            }
            for &member in &front[1 - from] {
                self.lost[1 - from][member as usize] -= 1;
            }
            self.owners[place] = 1 - from;
            self.sizes = sizes;
        }
        40 + front[0].len() + front[1].len()
    }

    /// Posts the best board that the members which stand can make, if that is of use.
    fn offer(&self, task: Task, sides: &Sides) -> Result<()> {
        let ends = (0..=self.sizes[0]).flat_map(|size| {
            let (least, most) = sides.partners(size, task.to_beat()).into_inner();
            let most = most.min(self.sizes[1]);
            [[size, least], [size, most]].into_iter().filter(move |_| least <= most)
        });
        let Some(sizes) = ends.max_by_key(|&sizes| sides.score(sizes)) else { return Ok(()) };
        let standing = |side: usize| {
            let members = 0..self.lost[side].len();
            members.filter(move |&member| self.lost[side][member] == 0).take(sizes[side])
        };
        sides.offer(task, [0, 1].map(standing))
    }
}
