//! The lines of the four axes, and the cells where they cross.

use super::matching::{LINES, members};
use crate::engines::team::Task;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::{Geometry, Line, Slot};
use crate::problem::instance::Relations;
use crate::problem::partition::Partition;
use crate::search::bits::Bits;

pub struct Grid<const W: usize> {
    /// The slots on each line of each axis: rows, columns, and the two kinds of diagonal.
    pub slots_on: [Vec<Bits<W>>; 4],
    pub lines_of: Vec<[u8; 4]>,
    pub conflicts: Vec<Bits<W>>,
    /// For each column, the lines of each of its cells that no placed piece covers.
    pub cells_on: Vec<Vec<[u8; 4]>>,
    /// Sets of the first kind of diagonal, of which no piece is on two. On a chessboard they are the colours.
    pub colours: Vec<u64>,
    /// Each symmetry that keeps rows and columns, as their images. Columns are numbered after the rows.
    pub maps: Vec<Vec<u8>>,
    pub placed: Vec<Slot>,
    pub placed_score: i64,
    /// What each added piece takes off the score.
    pub cost: i64,
}

impl<const W: usize> Grid<W> {
    pub fn new(task: Task, relations: &Relations, effort: &mut Effort) -> Attempt<Grid<W>> {
        let geometry = &*task.instance.geometry;
        let board = &task.instance.problem().board;
        require(relations.covers_only_cells(), "the model has no `cover`")?;
        let axes = axes(geometry)?;
        let mut costs = relations.open().map(|slot| -relations.scores[slot as usize]);
        let cost = costs.next().filter(|&first| first > 0 && costs.all(|cost| cost == first));
        let cost = cost.ok_or_else(|| Halt::declined("the pieces do not all cost the same"))?;
        let conflicts = relations.conflicts(effort)?;
        let covers = relations.covers(effort)?;

        let mut lines_at = vec![[u8::MAX; 4]; board.positions()];
        let mut slots_on: [Vec<Bits<W>>; 4] = Default::default();
        for (axis, lines) in axes.iter().enumerate() {
            for (number, line) in (0..).zip(lines) {
                for &cell in &line.cells {
                    lines_at[cell][axis] = number;
                }
                let free = line.cells.iter().filter(|&&cell| geometry.placed(cell).is_none());
                slots_on[axis]
                    .push(Bits::of(free.flat_map(|&cell| geometry.slots(geometry.addable, cell))));
            }
        }
        let mut cells_on = vec![Vec::new(); axes[1].len()];
        let mut diagonals = Partition::singletons(2 * LINES);
        // A cell that ends a line is on none. To ask less cover loses no board.
        for cell in board.cell_indices().filter(|&cell| !lines_at[cell].contains(&u8::MAX)) {
            let lines = lines_at[cell];
            diagonals.join(lines[2].into(), LINES as u32 + u32::from(lines[3]));
        }
        for cell in relations.to_cover().filter(|&cell| !lines_at[cell].contains(&u8::MAX)) {
            if !covers.slots_of[cell].iter().any(|slot| relations.placed.contains(slot)) {
                cells_on[usize::from(lines_at[cell][1])].push(lines_at[cell]);
            }
        }
        let labels = diagonals.labels();
        let colour = |label| {
            members(u64::MAX)
                .filter(|&line| labels[line] == label)
                .fold(0, |set, line| set | 1 << line)
        };
        let colours = (0..axes[2].len() as u32).map(colour).filter(|&set| set != 0).collect();

        let group = task.group_of_cells(effort)?;
        effort.charge(30 * group.len() * board.positions())?;
        let mut maps: Vec<Vec<u8>> = Vec::from_iter(group.iter().filter_map(|symmetry| {
            let image = |line: &Line| {
                let cells = line.cells.iter().map(|&cell| lines_at[symmetry.cell(board, cell)]);
                let first = cells.clone().next()?;
                let is_it = |&axis: &usize| {
                    axes[axis]
                        .get(usize::from(first[axis]))
                        .is_some_and(|to| to.cells.len() == line.cells.len())
                        && cells.clone().all(|lines| lines[axis] == first[axis])
                };
                (0..2).find(is_it).map(|axis| first[axis] + (axis * axes[0].len()) as u8)
            };
            axes[..2].iter().flatten().map(image).collect::<Option<Vec<u8>>>()
        }));
        maps.sort_unstable();
        maps.dedup();
        Ok(Grid {
            slots_on,
            lines_of: (0..relations.scores.len() as Slot)
                .map(|slot| lines_at[geometry.cell_of(slot)])
                .collect(),
            conflicts: Bits::of_each(conflicts),
            cells_on,
            colours,
            maps,
            placed: relations.placed.clone(),
            placed_score: relations.placed_score(),
            cost,
        })
    }

    /// The slots on any of `lines` of one axis.
    #[inline(always)]
    pub fn slots_on_any(&self, axis: usize, lines: u64) -> Bits<W> {
        members(lines).fold(Bits::EMPTY, |slots, line| slots | self.slots_on[axis][line])
    }
}

/// The lines of each axis, those with the fewest first. Every added piece rides all of its four.
fn axes(geometry: &Geometry) -> Attempt<Vec<Vec<Line>>> {
    let mut rides = geometry.coverers();
    rides.retain(|riders| riders.types.meets(geometry.addable));
    let is_plain = rides.len() == 8
        && !geometry.has_bent_rides()
        && rides.iter().all(|r| {
            geometry.addable.is_subset(r.types)
                && r.range.is_none()
                && rides.contains(&r.reversed())
        })
        && geometry.addable.iter().all(|id| geometry.problem.piece(id).leaps.is_empty());
    require(is_plain, "the types do not all just ride on the same four axes")?;
    rides.retain(|riders| riders.step > -riders.step);
    rides.sort_by_key(|riders| riders.step.rows.abs() + riders.step.columns.abs());
    let mut axes: Vec<Vec<Line>> = rides.iter().map(|riders| riders.lines(geometry)).collect();
    // Of equally many, those along the grid come first, since the most symmetries keep those.
    axes.sort_by_key(Vec::len);
    require(
        axes.iter().all(|lines| (1..=LINES).contains(&lines.len())),
        "an axis has over 64 lines",
    )?;
    // Empty columns that are far apart share few diagonals, so the search takes them from the outside in.
    let last = axes[1].len() - 1;
    let mut columns = Vec::from_iter(axes[1].drain(..).enumerate());
    columns.sort_by_key(|&(place, _)| place.min(last - place));
    axes[1].extend(columns.into_iter().map(|(_, column)| column));
    Ok(axes)
}
