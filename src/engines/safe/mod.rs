//! Branch and cut in whole numbers, for which HiGHS's simplex method only suggests multipliers.
//! It proves the bound where the ILP's factors are too large for HiGHS to be believed, at any size.

mod cutting;
mod sparse;

use super::lp::{IlpSearch, Poster};
use crate::control::Control;
use crate::effort::{Attempt, Effort, require};
use crate::highs::on_a_new_thread;
use crate::ilp::Ilp;
use crate::instance::Map;
use crate::portfolio::{Engine, Gives, Listing, Started, Task};
use crate::search::linear::{Matrix, add_splits, relaxation};
use crate::solver::{Relaxation, is_trusted};
use cutting::Rounds;
use sparse::Sparse;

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
    let phase = Some(Phase::Cutting(Rounds::new(&matrix), Box::new((matrix, simplex))));
    Ok(Box::new(SafeSearch { poster: Poster { task, compiled }, group, phase }))
}

struct SafeSearch<'a> {
    poster: Poster<'a>,
    group: Vec<&'a Map>,
    /// `None` only while it changes.
    phase: Option<Phase<'a>>,
}

enum Phase<'a> {
    Cutting(Rounds, Box<(Matrix, Sparse)>),
    /// With the gap that cutting has left.
    Branching(Box<IlpSearch<'a, Sparse>>, i64),
}

impl Engine for SafeSearch<'_> {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        on_a_new_thread(|| {
            loop {
                let Task { ledger, instance, .. } = self.poster.task;
                let gap = || {
                    ledger.bound().min(instance.range.1).saturating_sub(self.poster.task.to_beat())
                };
                match &mut self.phase {
                    Some(Phase::Cutting(rounds, lp)) => {
                        rounds.cut(&mut lp.0, &mut lp.1, &self.poster, effort)?
                    }
                    Some(Phase::Branching(search, left))
                        if !(1..*left / RECUT).contains(&gap()) =>
                    {
                        return search.work(effort);
                    }
                    _ => {}
                }
                self.phase = match self.phase.take() {
                    Some(Phase::Cutting(_, lp)) => {
                        let search = self.poster.search(*lp, self.group.clone(), effort)?;
                        Some(Phase::Branching(Box::new(search), gap()))
                    }
                    Some(Phase::Branching(search, _)) => {
                        let (matrix, simplex) = (search.matrix, search.simplex);
                        Some(Phase::Cutting(Rounds::new(&matrix), Box::new((matrix, simplex))))
                    }
                    None => return Ok(()),
                };
            }
        })
    }
}

/// The LP relaxation of any `ilp`, with a safe bound.
pub fn relax(ilp: &Ilp, control: &Control) -> Attempt<Option<Relaxation>> {
    Ok(on_a_new_thread(|| relaxation(ilp, |matrix| Sparse::new(matrix, control), control))?)
}
