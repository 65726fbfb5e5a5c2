//! The first half of the search, which decides for each row and then each column whether it is empty.

use std::sync::Arc;

use super::grid::Grid;
use super::matching::{Edges, LINES, Matching, members};
use super::pieces::Placing;
use crate::engines::team::Task;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::search::cpu::with_best_instructions;
use crate::search::cube::{Cube, Walker};

/// What it costs to try whether one more column can be empty.
const TRIAL_WORK: usize = 60;

pub struct LineSearch<'a, const W: usize> {
    task: Task<'a>,
    grid: Arc<Grid<W>>,
    pending: Vec<Node>,
    /// The crossings of the empty lines, for each number of empty columns on the present path.
    crossings: Vec<Crossings>,
    /// For each depth, the symmetries whose image ties with the path so far, and up to which line.
    ties: Vec<Vec<(usize, usize)>>,
    /// The node whose pieces are being placed, if one is.
    leaf: Option<Node>,
    placing: Placing<W>,
    /// What the last node has cost beyond the usual.
    work: usize,
}

/// The cells where the empty rows cross some empty columns.
#[derive(Clone, Copy)]
struct Crossings {
    edges: Edges,
    matching: Matching,
    /// The columns that could be empty too, for all that is known.
    spare_columns: u64,
}

impl Crossings {
    /// Becomes `above` with one more empty column. Tells whether so many `pieces` may do.
    #[inline(always)]
    fn extend<const W: usize>(
        &mut self,
        above: &Crossings,
        (empty_rows, column): (u64, usize),
        grid: &Grid<W>,
        pieces: usize,
    ) -> bool {
        let Crossings { edges, matching, .. } = self;
        *edges = above.edges;
        *matching = above.matching;
        for &[row, _, first, second] in &grid.cells_on[column] {
            let crosses = empty_rows >> row & 1;
            edges[usize::from(first) % LINES] |= crosses << second;
            matching.live =
                [matching.live[0] | crosses << first, matching.live[1] | crosses << second];
        }
        matching.grow(edges, 2 * pieces);
        matching.pieces_needed(&grid.colours) <= pieces
    }
}

/// So many lines are decided, and `empty` has a bit for each that is. Columns come after the rows.
#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    empty: u128,
    share: f64,
}

impl Node {
    fn cube(&self) -> Cube {
        let (ones, zeros) = (0..self.depth as u32).partition(|line| self.empty >> line & 1 == 1);
        Cube::new(ones, zeros, &[], self.share)
    }
}

impl<'a, const W: usize> LineSearch<'a, W> {
    pub fn new(task: Task<'a>, grid: Arc<Grid<W>>) -> Self {
        let mut ties = vec![Vec::new(); 2 * LINES + 1];
        ties[0] = (0..grid.maps.len()).map(|map| (map, 0)).collect();
        let spare_columns = u64::MAX >> (64 - grid.slots_on[1].len());
        let none = Crossings { edges: [0; LINES], matching: Matching::EMPTY, spare_columns };
        let crossings = vec![none; LINES + 2];
        let placing = Placing::default();
        LineSearch {
            task,
            grid,
            pending: Vec::new(),
            crossings,
            ties,
            leaf: None,
            placing,
            work: 0,
        }
    }

    /// The most pieces that a better board adds, if there is one.
    #[inline(always)]
    fn most_pieces(&self) -> Option<usize> {
        let spare = self.grid.placed_score.saturating_sub(self.task.to_beat()) - 1;
        (spare >= 0).then(|| (spare / self.grid.cost).min(64 * W as i64) as usize)
    }

    /// Of the images of a choice of lines, only the greatest is searched. Tells whether this may be it.
    #[inline(always)]
    fn may_lead(&mut self, Node { depth, empty, .. }: Node) -> bool {
        let (above, own) = self.ties.split_at_mut(depth);
        own[0].clear();
        'maps: for &(map, mut line) in &above[depth - 1] {
            let images = &self.grid.maps[map];
            while line < depth && usize::from(images[line]) < depth {
                match (empty >> line & 1, empty >> images[line] & 1) {
                    (0, 1) => return false,
                    (1, 0) => continue 'maps,
                    _ => line += 1,
                }
            }
            own[0].push((map, line));
        }
        true
    }

    /// Takes in the last decision of `node`, and tells whether so many pieces may still be enough.
    #[inline(always)]
    fn admits(&mut self, node: Node, pieces: usize) -> bool {
        let rows = self.grid.slots_on[0].len();
        if node.depth > 0 && !self.may_lead(node) {
            return false;
        } else if node.depth <= rows || node.empty >> (node.depth - 1) == 0 {
            return true;
        }
        let level = (node.empty >> rows).count_ones() as usize;
        let column = node.depth - 1 - rows;
        let [above, own, trial, ..] = &mut self.crossings[level - 1..] else { return false };
        if !own.extend(above, (node.empty as u64, column), &self.grid, pieces) {
            return false;
        }
        // A later column that cannot be empty now never can, and so needs a piece.
        own.spare_columns = above.spare_columns & u64::MAX << column << 1;
        let fewest_spare = self.grid.slots_on[1].len().saturating_sub(pieces + level);
        for later in members(own.spare_columns) {
            if (own.spare_columns.count_ones() as usize) < fewest_spare {
                return false;
            }
            self.work += TRIAL_WORK;
            if !trial.extend(own, (node.empty as u64, later), &self.grid, pieces) {
                own.spare_columns -= 1 << later;
            }
        }
        own.spare_columns.count_ones() as usize >= fewest_spare
    }

    /// The crossings of the empty lines of `node`, which must be on the present path.
    #[inline(always)]
    fn crossings_of(&self, node: Node) -> &Crossings {
        &self.crossings[(node.empty >> self.grid.slots_on[0].len()).count_ones() as usize]
    }

    #[inline(always)]
    fn walk_on(&mut self, effort: &mut Effort) -> Attempt<()> {
        let [rows, columns] = [0, 1].map(|axis| self.grid.slots_on[axis].len());
        while let Some(pieces) = self.most_pieces() {
            if let Some(leaf) = self.leaf {
                let edges = &self.crossings[(leaf.empty >> rows).count_ones() as usize].edges;
                if !self.placing.step(&self.grid, edges, pieces, self.task, effort)? {
                    self.leaf = None;
                }
                effort.spend(150 + 30 * W)?;
                continue;
            }
            let Some(node) = self.pending.pop() else { break };
            let Node { depth, empty, share } = node;
            if !self.admits(node, pieces) {
            } else if depth == rows + columns {
                let used = [
                    (!empty as u64) & u64::MAX >> (64 - rows),
                    (!empty >> rows) as u64 & u64::MAX >> (64 - columns),
                ];
                let matching = self.crossings_of(node).matching;
                self.placing.begin(&self.grid, used, matching);
                self.leaf = Some(node);
            } else {
                let (first, end) = if depth < rows { (0, rows) } else { (rows, rows + columns) };
                let room =
                    pieces.saturating_sub(depth - first - (empty >> first).count_ones() as usize);
                let may_hold = room > 0
                    && !self.grid.slots_on[usize::from(depth >= rows)][depth - first].is_empty();
                let used = if may_hold {
                    share * (room as f64 / (end - depth) as f64).min(0.8)
                } else {
                    0.0
                };
                let may_be_empty = depth < rows
                    || self.crossings_of(node).spare_columns >> (depth - rows) & 1 == 1;
                if may_be_empty {
                    let empty = empty | 1 << depth;
                    self.pending.push(Node { depth: depth + 1, empty, share: share - used });
                }
                if may_hold {
                    let share = if may_be_empty { used } else { share };
                    self.pending.push(Node { depth: depth + 1, empty, share });
                }
            }
            effort.spend(80 + 3 * self.ties[depth].len() + std::mem::take(&mut self.work))?;
        }
        Ok(())
    }
}

impl<const W: usize> Walker for LineSearch<'_, W> {
    fn enter(&mut self, cube: &Cube, _: &mut Effort) -> Result<()> {
        let empty = cube.ones.iter().fold(0, |empty, line| empty | 1_u128 << line);
        let node = Node { depth: cube.ones.len() + cube.zeros.len(), empty, share: cube.share };
        let above = |depth: usize| Node { depth, empty: empty & ((1 << depth) - 1), ..node };
        let pieces = self.most_pieces().unwrap_or(0);
        let is_admitted = (0..node.depth).all(|depth| self.admits(above(depth), pieces));
        self.pending = Vec::from_iter(is_admitted.then_some(node));
        self.leaf = None;
        Ok(())
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.walk_on(effort),
        )
    }

    fn rest(&self) -> Vec<Cube> {
        self.pending.iter().chain(&self.leaf).map(Node::cube).collect()
    }

    fn shed(&mut self) -> Option<Cube> {
        (self.pending.len() + self.leaf.iter().len() > 1).then(|| self.pending.remove(0).cube())
    }
}
