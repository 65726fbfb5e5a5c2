//! The conflicts between two sides as fronts, and the symmetries that map those to each other.

use super::sides::Sides;
use crate::engines::team::Task;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::geometry::Symmetry;
use crate::search::bits::Bits;

/// The families that serve a bound. Fronts that fit into none of them share the next number.
pub const FAMILIES: usize = 7;
const MAX_MAPS: usize = 256;

/// A set of members for each side, by their places in that side's list.
pub type Pair<const W: usize> = [Bits<W>; 2];

/// Any two members of its halves conflict, so one half must stay empty.
#[derive(Clone, Copy)]
pub struct Front<const W: usize> {
    pub halves: Pair<W>,
    /// No two fronts of one family share a member, as no two rows do.
    pub family: usize,
}

/// A symmetry, which may also swap the sides.
pub struct Map {
    images: [Vec<usize>; 2],
    swaps: bool,
}

impl Map {
    /// Whether it takes `pair` to itself.
    pub fn keeps<const W: usize>(&self, pair: &Pair<W>) -> bool {
        (0..2).all(|side| {
            let target = &pair[side ^ usize::from(self.swaps)];
            pair[side].iter().all(|at| target.contains(self.images[side][at]))
        })
    }

    pub fn of<const W: usize>(&self, pair: &Pair<W>) -> Pair<W> {
        let [first, second] =
            [0, 1].map(|side| pair[side].iter().map(|at| self.images[side][at]).collect());
        if self.swaps { [second, first] } else { [first, second] }
    }
}

pub struct Field<const W: usize> {
    pub sides: Sides,
    /// For each pair of sizes, the best score of sides no larger, with their sizes.
    pub best: Vec<Vec<(i64, [usize; 2])>>,
    /// Together they hold every conflict.
    pub fronts: Vec<Front<W>>,
    /// For each family, the mean number of members of its fronts.
    pub mean_sizes: [usize; FAMILIES + 1],
    /// Some symmetries other than the identity.
    pub maps: Vec<Map>,
}

impl<const W: usize> Field<W> {
    pub fn new(task: Task, sides: Sides, effort: &mut Effort) -> Attempt<Field<W>> {
        let instance = task.instance;
        effort.afford(30 * (sides.cells[0].len() * sides.cells[1].len()) as u64)?;
        let geometry = &*instance.geometry;
        let best = sides.best_by_sizes(instance.range.0);
        let places = |side: usize, cells: &[usize]| -> Bits<W> {
            cells.iter().filter_map(|cell| sides.cells[side].binary_search(cell).ok()).collect()
        };
        let enemies: Vec<Bits<W>> = sides.slots[0]
            .iter()
            .map(|&slot| places(1, &sides.denied(geometry, slot, true)))
            .collect();
        let mut halves: Vec<Pair<W>> = Vec::new();
        for line in sides.rides.iter().flat_map(|riders| riders.lines(geometry)) {
            let front = [places(0, &line.cells), places(1, &line.cells)];
            let is_front = front[0].iter().all(|place| (front[1] - enemies[place]).is_empty());
            if is_front && !halves.contains(&front) {
                halves.push(front);
            }
        }
        for (place, &enemies) in enemies.iter().enumerate() {
            let on_lines = halves.iter().filter(|front| front[0].contains(place));
            let rest = on_lines.fold(enemies, |rest, front| rest - front[1]);
            if !rest.is_empty() {
                halves.push([Bits::from_iter([place]), enemies]);
            }
        }
        let mut taken = [[Bits::EMPTY; 2]; FAMILIES + 1];
        let join = |halves: Pair<W>| {
            let has_room =
                |taken: &Pair<W>| ((taken[0] & halves[0]) | (taken[1] & halves[1])).is_empty();
            let family = taken.iter().position(has_room).unwrap_or(FAMILIES);
            for side in 0..2 {
                taken[family][side] |= halves[side];
            }
            Front { halves, family }
        };
        let fronts: Vec<Front<W>> = halves.into_iter().map(join).collect();
        let mean_sizes = std::array::from_fn(|family| {
            let own = fronts.iter().filter(|front| front.family == family);
            let members: usize =
                own.clone().flat_map(|front| front.halves).map(|half| half.len()).sum();
            members.div_ceil(own.count().max(1))
        });

        let size = sides.cells[0].len();
        let is_mirrored = |a: usize, b: usize| {
            best[a][b].0 == best[b][a].0
                && (a.max(b) == size || enemies[a].contains(b) == enemies[b].contains(a))
        };
        let may_swap = sides.cells[0] == sides.cells[1]
            && (0..=size).all(|a| (0..a).all(|b| is_mirrored(a, b)));
        let group = task.group_of_cells(effort)?;
        let map = |symmetry: &Symmetry, swaps| {
            let image = |cells: &[usize], cell| {
                cells.binary_search(&symmetry.cell(&geometry.problem.board, cell)).ok()
            };
            let [first, second] = sides
                .cells
                .each_ref()
                .map(|cells| cells.iter().map(|&cell| image(cells, cell)).collect::<Option<_>>());
            Some(Map { images: [first?, second?], swaps })
        };
        let both =
            group.iter().flat_map(|one| [map(one, false), map(one, true).filter(|_| may_swap)]);
        let maps = both.skip(1).flatten().take(MAX_MAPS).collect();
        Ok(Field { sides, best, fronts, mean_sizes, maps })
    }
}
