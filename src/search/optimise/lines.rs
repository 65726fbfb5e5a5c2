//! Where every type that can be added rides along the same lines, each line holds one of them at most.

use super::{Effort, Task};
use crate::control::TABLE_BUDGET;
use crate::error::Result;

/// For each direction of that kind, the options split into lines.
pub struct Partitions {
    pub directions: Vec<Partition>,
    /// Whether two options conflict only if they share a line.
    pub hold_all_conflicts: bool,
}

pub struct Partition {
    /// The line of each option. No line is without one.
    pub line_of: Vec<u32>,
    pub lines: usize,
}

impl Partitions {
    pub fn new(task: &Task) -> Result<Partitions> {
        let geometry = task.problem.geometry;
        let addable = geometry.addable;
        let mut threats = geometry.threats();
        threats.retain(|riders| riders.types.meets(addable));
        let mut hold_all_conflicts =
            addable.iter().all(|piece| geometry.model.piece(piece).leaps.is_empty());
        let mut directions = Vec::new();
        let mut line_of_cell = vec![0; geometry.model.board.positions()];
        let most_directions = TABLE_BUDGET / 2 / size_of_val(&task.open[..]).max(1);
        for (group, riders) in threats.iter().enumerate() {
            let splits = addable.is_subset(riders.types & riders.victims) && riders.range.is_none();
            let is_new = !threats[..group].contains(&riders.reversed());
            if !splits || (is_new && directions.len() == most_directions) {
                hold_all_conflicts = false;
            } else if is_new {
                task.control().proceed()?;
                let lines = riders.lines(geometry);
                for (number, line) in lines.iter().enumerate() {
                    line.cells.iter().for_each(|&cell| line_of_cell[cell] = number);
                }
                let (mut numbers, mut used) = (vec![None; lines.len()], 0);
                let line_of = task.open.iter().map(|&slot| {
                    *numbers[line_of_cell[geometry.cell_of(slot)]].get_or_insert_with(|| {
                        used += 1;
                        used - 1
                    })
                });
                directions.push(Partition { line_of: line_of.collect(), lines: used as usize });
            }
        }
        Ok(Partitions { directions, hold_all_conflicts })
    }
}

/// In each direction, no board beats the best option of every line taken together.
pub fn run(task: &Task, _: &mut Effort) -> Result<()> {
    for partition in &task.partitions()?.directions {
        let mut best = vec![0; partition.lines];
        for (&line, &score) in partition.line_of.iter().zip(&task.scores) {
            best[line as usize] = score.max(best[line as usize]);
        }
        task.tighten(best.iter().sum())?;
    }
    Ok(())
}
