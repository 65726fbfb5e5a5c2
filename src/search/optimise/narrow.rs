//! The frontier program, which settles narrow boards of any length.

use super::{Effort, Task};
use crate::error::Result;
use crate::search::contest::NOTHING;
use crate::search::frontier;

/// The work of taking one state past one cell.
const WORK_PER_STATE: u64 = 100;

pub fn run(task: &Task, effort: &mut Effort) -> Result<()> {
    let cells = task.problem.geometry.model.board.positions() as u64;
    let states = usize::try_from(effort.left() / WORK_PER_STATE / cells).unwrap_or(usize::MAX);
    if states < 16 {
        return Ok(());
    }
    match frontier::optimum(task.problem, states, task.control())? {
        None => Ok(()),
        Some(None) => task.tighten(NOTHING),
        Some(Some((_, slots))) => {
            let options: Vec<usize> =
                slots.into_iter().filter_map(|slot| task.option(slot)).collect();
            task.offer(options.iter().copied())?;
            task.tighten(options.iter().map(|&option| task.scores[option]).sum())
        }
    }
}
