//! The engine for an ILP whose factors are too large for HiGHS to be believed. HiGHS finds boards
//! and solves LPs, and a branch and cut in whole numbers proves the bound. It works at any size.

mod cutting;
mod sparse;

use std::thread;

use super::by_highs;
use super::by_linear_search::Entrant;
use super::ledger::Ledger;
use crate::compile::Compiled;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::highs::{Highs, Relaxation};
use crate::ilp::{Comparison, Ilp, Row};
use crate::search::contest::Contest;
use crate::search::linear::{Bound, Domains, Matrix, Suggestion, add_splits};
use sparse::Sparse;

/// The pivots for a first bound, which a run has even if it is stopped while HiGHS finds boards.
const FIRST_PIVOTS: usize = 3_000;
/// The nodes that HiGHS gets for finding boards. Its proof would be of no use.
const NODES_FOR_BOARDS: i32 = 1_000;

/// Settles the ledger's model, and gives the nodes of the search tree.
pub fn solve(ledger: &Ledger, compiled: &Compiled, highs: &Highs) -> Result<u64> {
    let nodes = on_a_new_thread(|| {
        let contest = &Contest::new(&compiled.geometry, &ledger.objective, ledger);
        let entrant = Entrant { name: "safe search", contest, compiled };
        let mut matrix = Matrix::new(&compiled.ilp);
        add_splits(&mut matrix, &compiled.ilp);
        let mut simplex = Sparse::new(&matrix, &ledger.control)?;
        cutting::solve_root(&mut simplex, &matrix, FIRST_PIVOTS, &entrant)?;
        let highs = Highs { most_nodes: Some(NODES_FOR_BOARDS), ..highs.clone() };
        by_highs::find_boards(ledger, compiled, &highs)?;
        cutting::add_cuts(&mut simplex, &mut matrix, &entrant)?;
        entrant.search(&matrix, simplex, u64::MAX)
    });
    match nodes {
        // A gap that closes at the root stops the work.
        Err(Error::Stopped) if ledger.is_closed() => Ok(1),
        nodes => nodes,
    }
}

/// The LP relaxation of `ilp`, whose score is a safe bound. `None` if it is proven infeasible.
pub fn relax(ilp: &Ilp, control: &Control) -> Result<Option<Relaxation>> {
    let matrix = &Matrix::new(ilp);
    let domains = &Domains::open(matrix);
    let Suggestion { values, multipliers, is_ray } =
        on_a_new_thread(|| Sparse::new(matrix, control)?.solve_fully(matrix, domains, usize::MAX))?;
    if domains.is_broken() || is_ray && Bound::refutes(matrix, domains, &multipliers) {
        return Ok(None);
    }
    let mut sides = vec![0.0; matrix.rows.len()];
    multipliers.iter().for_each(|&(row, by)| sides[row as usize] = by.max(0.0));
    let mut sides = sides.into_iter();
    let dual = |row: Row| {
        let mut side = |lacking| (row.comparison != lacking).then(|| sides.next()).flatten();
        side(Comparison::AtLeast).unwrap_or(0.0) - side(Comparison::AtMost).unwrap_or(0.0)
    };
    let score = Bound::new(matrix, domains, &multipliers).roughly();
    Ok(Some(Relaxation { score, values, duals: ilp.rows().map(dual).collect() }))
}

/// HiGHS's simplex method needs a thread that has not run HiGHS in another way.
fn on_a_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let ending = thread::scope(|scope| scope.spawn(work).join());
    ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
