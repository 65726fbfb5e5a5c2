//! A domination problem as plain set cover, for the two searches that solve it.

use super::{Effort, Task};
use crate::error::Result;
use crate::geometry::axes;
use crate::model::Piece;

/// The *needs* are the cells that the placed pieces leave uncovered, numbered from 0.
pub struct Covers {
    /// The needs that each option meets.
    pub needs_of: Vec<Vec<u32>>,
    /// The options that meet each need.
    pub options_of: Vec<Vec<u32>>,
    /// Each option's negated score, which is above 0.
    pub costs: Vec<i64>,
}

impl Covers {
    /// `None` unless the task is to cover the board at the least cost, with no constraint.
    pub fn new(task: &Task, effort: &Effort) -> Result<Option<Covers>> {
        let problem = task.problem;
        if !problem.has_cover
            || !problem.is_unconstrained()
            || task.scores.iter().any(|&score| score >= 0)
        {
            return Ok(None);
        }
        let board = &problem.geometry.model.board;
        let steps = axes::longest_side(board);
        let reach = |piece: &Piece| piece.leaps.len() + piece.rides.len() * steps / 2;
        let reach = problem.geometry.model.pieces.iter().map(reach).max().unwrap_or(0);
        task.afford(problem.geometry.slot_count() * reach.max(1), effort)?;

        let mut is_needed: Vec<bool> =
            board.terrain.iter().map(|terrain| terrain.is_cell()).collect();
        for &slot in &problem.placed {
            task.control().proceed()?;
            problem.covered_cells(slot).into_iter().for_each(|cell| is_needed[cell] = false);
        }
        let needs: Vec<usize> = (0..board.positions()).filter(|&cell| is_needed[cell]).collect();
        let needs_of = task.tabulate(|slot| {
            let cells = problem.covered_cells(slot).into_iter();
            cells.filter_map(|cell| Some(needs.binary_search(&cell).ok()? as u32)).collect()
        })?;
        let mut options_of = vec![Vec::new(); needs.len()];
        for (option, needs) in (0..).zip(&needs_of) {
            needs.iter().for_each(|&need| options_of[need as usize].push(option));
        }
        Ok(Some(Covers {
            needs_of,
            options_of,
            costs: task.scores.iter().map(|score| -score).collect(),
        }))
    }
}
