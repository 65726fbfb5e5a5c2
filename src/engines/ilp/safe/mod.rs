//! Branch and cut in whole numbers, for which HiGHS's simplex method only suggests multipliers.
//! It proves the bound where the ILP's factors are too large for HiGHS to be believed, at any size.

mod cutting;

use super::lp::{IlpSearch, Poster};
use crate::engines::team::{Family, Gives, Listing, Scale, Task, tree};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::ilp::Matrix;
use crate::run::grounds::Ground;
use crate::run::schedule::Started;
use crate::search::cube::{Cube, Walker};
use crate::search::highs::{Sparse, on_a_new_thread};
use crate::search::linear::add_splits;
use crate::search::solver::is_trusted;
use cutting::Rounds;

pub const LISTING: Listing = Listing {
    name: "safe",
    title: "safe search",
    suits: "every model; beside `highs` it runs only where the ILP has large factors",
    gives: Gives::BoardsAndBounds,
    start,
    reads_ilp: true,
    family: Some(Family::BranchAndBound),
    reductions: &[Ground::SYMMETRY],
    smallest: Scale::Case,
    ..Listing::PLAIN
};

/// Cutting goes by the gap, so it is taken up again once better boards leave one part in this many.
const RECUT: i64 = 4;

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let compiled = task.instance.ilp(task.options.formulation, effort)?;
    let is_needed = !(task.options.uses(&super::highs::LISTING) && is_trusted(&compiled.ilp));
    require(is_needed, "the factors are small, so HiGHS's own bound counts")?;
    let make = move |effort: &mut Effort| {
        effort.afford(500 * compiled.ilp.nonzeros() as u64)?;
        let mut matrix = Matrix::new(&compiled.ilp);
        add_splits(&mut matrix, &compiled.ilp);
        let simplex = Sparse::new(&matrix, &task.ledger.control)?;
        let poster = Poster { task, compiled };
        let cutting = Some((Rounds::new(&matrix), matrix, simplex));
        Ok(Safe { poster, cutting, branching: None, cube: None })
    };
    tree(task, Cube::root(&task.symmetries(effort)?), make, effort)
}

/// It is either cutting or branching.
struct Safe<'a> {
    poster: Poster<'a>,
    cutting: Option<(Rounds, Matrix, Sparse)>,
    /// With the gap that the cuts have left.
    branching: Option<(IlpSearch<'a, Sparse>, i64)>,
    /// What it searches, as long as it has shed none of that and so may start again.
    cube: Option<Cube>,
}

impl Safe<'_> {
    fn gap(&self) -> i64 {
        let task = self.poster.task;
        task.ledger.bound().min(task.instance.range.1).saturating_sub(task.to_beat())
    }

    fn go_on(&mut self, effort: &mut Effort) -> Attempt<()> {
        let gap = self.gap();
        let may_restart = self.cube.is_some();
        let has_narrowed =
            |(_, left): &mut (_, i64)| may_restart && (1..*left / RECUT).contains(&gap);
        if let Some((search, _)) = self.branching.take_if(has_narrowed) {
            self.cutting = Some((Rounds::new(&search.matrix), search.matrix, search.simplex));
        }
        if let Some((rounds, matrix, simplex)) = &mut self.cutting {
            rounds.cut(matrix, simplex, self.poster.task, effort)?;
        }
        if let Some((_, matrix, simplex)) = self.cutting.take() {
            let mut search = self.poster.search((matrix, simplex), effort)?;
            if let Some(cube) = &self.cube {
                search.enter(cube, effort)?;
            }
            self.branching = Some((search, self.gap()));
        }
        if let Some((search, _)) = &mut self.branching {
            search.explore(effort)?;
        }
        Ok(())
    }
}

impl Walker for Safe<'_> {
    fn enter(&mut self, cube: &Cube, effort: &mut Effort) -> Result<()> {
        self.cube = Some(cube.clone());
        match &mut self.branching {
            Some((search, _)) => on_a_new_thread(|| search.enter(cube, effort)),
            None => Ok(()),
        }
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        on_a_new_thread(|| self.go_on(effort))
    }

    fn rest(&self) -> Vec<Cube> {
        let whole = || self.cube.iter().cloned().collect();
        self.branching.as_ref().map_or_else(whole, |(search, _)| search.rest())
    }

    fn shed(&mut self) -> Option<Cube> {
        let cube = self.branching.as_mut()?.0.shed()?;
        self.cube = None;
        Some(cube)
    }
}
