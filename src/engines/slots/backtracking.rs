//! The best board by backtracking, for `cliques` and `domination`. The objective is one more demand,
//! which rises with each board.

use crate::engines::team::{Task, tree};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::instance::{Map, Relations};
use crate::run::schedule::Started;
use crate::search::backtracking::{Backtracking, Subtree, Target, Walk, bits_for};
use crate::search::bits::with_many_words;
use crate::search::count::Case;
use crate::search::cpu::with_best_instructions;
use crate::search::cube::{Cube, Walker};

pub fn optimiser<'a>(task: Task<'a>, relations: &'a Relations, effort: &mut Effort) -> Started<'a> {
    let bits = bits_for(relations)?;
    let maps = task.group(effort)?;
    let root = Cube::root(&task.symmetries(effort)?);
    with_many_words!(bits, W => {
        let make = move |effort: &mut Effort| {
            let to_beat = task.to_beat();
            let search = Backtracking::<W>::new(relations, Target::Above(to_beat), effort)?;
            Ok(Optimiser { task, whole: Case::of(relations), maps, search, to_beat, walk: None })
        };
        tree(task, root, make, effort)
    })
}

struct Optimiser<'a, const W: usize> {
    task: Task<'a>,
    whole: Case<'a>,
    maps: &'a [Map],
    search: Backtracking<W>,
    /// The score that the first demand asks to beat, in `search` and on the walk's path.
    to_beat: i64,
    walk: Option<(Walk<'a, W>, i64)>,
}

impl<const W: usize> Optimiser<'_, W> {
    fn cube(&self, Subtree { node, group, share }: &Subtree<W>) -> Cube {
        let closed = self.search.slots - node.open - node.filled;
        Cube::new(node.filled.to_list(), closed.to_list(), group, *share)
    }

    #[inline(always)]
    fn walk_on(&mut self, effort: &mut Effort) -> Attempt<()> {
        let Some((walk, to_beat)) = &mut self.walk else { return Ok(()) };
        let task = self.task;
        let search = &self.search;
        let whole = &self.whole;
        let mut work = 0;
        while walk.step(
            search,
            whole,
            #[inline(always)]
            |node, path| {
                if search.is_valid(node, path) {
                    task.offer(path.filled.iter().copied())?;
                }
                let old = std::mem::replace(to_beat, task.to_beat());
                path.needs[0] += *to_beat - old;
                work = (2 + W) * (node.open.len() + path.needs.len());
                Ok(search.examine(node, path).filter(|_| !node.open.is_empty()))
            },
        )? {
            effort.spend(30 + std::mem::take(&mut work))?;
        }
        Ok(())
    }
}

impl<const W: usize> Walker for Optimiser<'_, W> {
    fn enter(&mut self, cube: &Cube, _: &mut Effort) -> Result<()> {
        let start = self.search.start(&self.whole.narrowed(&cube.ones, &cube.zeros));
        let walk = |(node, path, _)| Walk::new(node, path, cube.symmetries(self.maps), cube.share);
        self.walk = start.map(|start| (walk(start), self.to_beat));
        Ok(())
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        with_best_instructions(
            #[inline(always)]
            || self.walk_on(effort),
        )
    }

    fn rest(&self) -> Vec<Cube> {
        self.walk.iter().flat_map(|(walk, _)| walk.subtrees()).map(|rest| self.cube(rest)).collect()
    }

    fn shed(&mut self) -> Option<Cube> {
        let (walk, _) = self.walk.as_mut().filter(|(walk, _)| walk.subtrees().count() > 1)?;
        let (top, ..) = walk.forks.remove(0);
        Some(self.cube(&top))
    }
}
