//! The default engine: quick searches first, and then HiGHS and the longer searches side by side.

use super::unless_stopped;
use crate::error::Result;
use crate::geometry::Geometry;
use crate::highs::Highs;
use crate::search::optimise::{BOUNDS, NOTHING, PROOFS, Task, WALKS, score_range};
use crate::search::problem::Problem;
use crate::study::ledger::Ledger;
use crate::study::{Options, by_highs};

/// Budgets are in units of work, of which this many take about a millisecond.
const MILLISECOND: u64 = 1_000_000;
/// With one thread, a search for more pieces than this is left to HiGHS, whose bound then does better.
const DEEPEST_ALONE: [(bool, usize); 2] = [(true, 8), (false, 24)];

pub fn run(ledger: &Ledger, options: &Options) -> Result<()> {
    let geometry = Geometry::new(ledger.model);
    let (least, most) = score_range(&geometry, &ledger.objective);
    ledger.tighten(if most < least { NOTHING } else { most }, "piece counts")?;
    let highs = |threads| {
        by_highs::solve(ledger, options.formulation, &Highs { threads, ..options.highs() })
            .map(drop)
    };
    let threads = options.thread_count();

    let problem = Problem::new(&geometry)?;
    let Some(task) =
        problem.as_ref().and_then(|problem| Task::new(problem, ledger, least, options.seed))
    else {
        construct(ledger)?;
        return highs(threads);
    };
    task.attempt(&BOUNDS, 0)?;
    task.attempt(&WALKS[..1], MILLISECOND + 100 * task.open.len() as u64)?;
    task.attempt(&WALKS[1..], MILLISECOND)?;
    task.attempt(&PROOFS, 3 * MILLISECOND)?;
    construct(ledger)?;

    if threads == 1 {
        task.attempt(&WALKS, 20 * MILLISECOND)?;
        let pieces = ledger.entries().best.map_or(0, |best| best.placement().pieces().len());
        let is_shallow = DEEPEST_ALONE
            .iter()
            .any(|&(cover, most)| cover == task.problem.has_cover && pieces <= most);
        task.attempt(&PROOFS, if is_shallow { 5_000 } else { 10 } * MILLISECOND)?;
        return highs(1);
    }
    // Whichever side fails must stop the other.
    let stopping_the_other =
        |result: Result<()>| unless_stopped(result).inspect_err(|_| ledger.control.cancel());
    std::thread::scope(|scope| {
        let rival = scope.spawn(|| stopping_the_other(highs(threads - 1)));
        let searched = stopping_the_other(search_at_length(&task));
        searched.and(rival.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn search_at_length(task: &Task) -> Result<()> {
    task.attempt(&WALKS, 20 * MILLISECOND)?;
    task.attempt(&PROOFS, 100 * MILLISECOND)?;
    task.attempt(&WALKS, 200 * MILLISECOND)?;
    task.attempt(&PROOFS, 5_000 * MILLISECOND)?;
    task.attempt(&WALKS, 3_000 * MILLISECOND)?;
    task.attempt(&PROOFS, u64::MAX)
}

fn construct(_ledger: &Ledger) -> Result<()> {
    Ok(())
}
