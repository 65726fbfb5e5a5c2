//! The best board by backtracking, for `cliques` and `domination`. The objective is one more demand,
//! which rises with each board.

use crate::effort::{Attempt, Effort};
use crate::instance::Relations;
use crate::portfolio::{Started, Task};
use crate::search::backtracking::{Backtracking, Target, Walk, bits_for};
use crate::search::bits::with_words;
use crate::search::count::Case;
use crate::search::cpu::with_best_instructions;

pub fn optimiser<'a>(task: Task<'a>, relations: &'a Relations, effort: &mut Effort) -> Started<'a> {
    let (bits, mut to_beat) = (bits_for(relations)?, task.to_beat());
    let group = task.instance.symmetries(effort)?;
    with_words!(bits, W => {
        let search = Backtracking::<W>::new(relations, Target::Above(to_beat), effort)?;
        let root = search.start(&Case::whole(None));
        let mut walk = root.map(|(root, path, _)| Walk { path, next: Some((root, group)), forks: Vec::new() });
        Ok(Box::new(move |effort: &mut Effort| {
            if let Some(walk) = &mut walk {
                with_best_instructions(#[inline(always)] || explore(task, &search, walk, &mut to_beat, effort))?;
            }
            Ok(task.close()?)
        }))
    })
}

/// `to_beat` is the score that the first demand asks to beat.
#[inline(always)]
fn explore<const W: usize>(
    task: Task,
    search: &Backtracking<W>,
    walk: &mut Walk<W>,
    to_beat: &mut i64,
    effort: &mut Effort,
) -> Attempt<()> {
    let (whole, mut work) = (&Case::whole(None), 0);
    while walk.step(search, whole, |node, path| {
        if search.is_valid(node, path) {
            task.offer(path.filled.iter().copied())?;
        }
        let old = std::mem::replace(to_beat, task.to_beat());
        path.needs[0] += *to_beat - old;
        work = (2 + W) * (node.open.len() + 4 * path.needs.len());
        Ok(search.examine(node, path).filter(|_| !node.open.is_empty()))
    })? {
        effort.spend(30 + std::mem::take(&mut work))?;
    }
    Ok(())
}
