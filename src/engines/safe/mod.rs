//! Branch and cut in whole numbers, for which HiGHS's simplex method only suggests multipliers.
//! It proves the bound where the ILP's factors are too large for HiGHS to be believed, at any size.

mod cutting;

use super::lp::Poster;
use crate::control::Control;
use crate::effort::{Attempt, Effort, require};
use crate::highs::{Sparse, on_a_new_thread};
use crate::ilp::Ilp;
use crate::portfolio::{Engine, Gives, Listing, Started, Task};
use crate::search::linear::{Matrix, add_splits, relaxation};
use crate::solver::{Relaxation, is_trusted};
use cutting::Rounds;

pub const LISTING: Listing = Listing {
    name: "safe",
    title: "safe search",
    suits: "every model; beside `highs` it runs only where the ILP has large factors",
    gives: Gives::BoardsAndBounds,
    start,
    reads_ilp: true,
    ..Listing::PLAIN
};

/// Cutting goes by the gap, so it is taken up again once better boards leave one part in this many.
const RECUT: i64 = 4;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let compiled = task.instance.ilp(task.options.formulation, effort)?;
    let is_needed = !(task.options.uses("highs") && is_trusted(&compiled.ilp));
    require(is_needed, "the factors are small, so HiGHS's own bound counts")?;
    let group = task.instance.symmetries(effort)?;
    effort.afford(500 * compiled.ilp.nonzeros() as u64)?;
    let mut matrix = Matrix::new(&compiled.ilp);
    add_splits(&mut matrix, &compiled.ilp);
    let simplex = Sparse::new(&matrix, effort.control)?;
    let (poster, rounds) = (Poster { task, compiled }, Rounds::new(&matrix));
    let (mut cutting, mut branching) = (Some((rounds, matrix, simplex)), None);
    let gap = move || task.ledger.bound().min(task.instance.range.1).saturating_sub(task.to_beat());
    let mut work = move |effort: &mut Effort| loop {
        if let Some((rounds, matrix, simplex)) = &mut cutting {
            rounds.cut(matrix, simplex, &poster, effort)?;
        }
        if let Some((_, matrix, simplex)) = cutting.take() {
            branching = Some((poster.search((matrix, simplex), group.clone(), effort)?, gap()));
        }
        if let Some((search, _)) =
            branching.take_if(|(_, left)| (1..*left / RECUT).contains(&gap()))
        {
            cutting = Some((Rounds::new(&search.matrix), search.matrix, search.simplex));
        } else if let Some((search, _)) = &mut branching {
            return search.work(effort);
        }
    };
    Ok(Box::new(move |effort: &mut Effort| on_a_new_thread(|| work(effort))))
}

/// The LP relaxation of any `ilp`, with a safe bound.
pub fn relax(ilp: &Ilp, control: &Control) -> Attempt<Option<Relaxation>> {
    Ok(on_a_new_thread(|| relaxation(ilp, |matrix| Sparse::new(matrix, control), control))?)
}
