//! Branch and bound on the LP relaxation, with a dense simplex method whose nodes cost little.

use crate::compile::Compiled;
use crate::effort::{Attempt, Effort, require};
use crate::error::Result;
use crate::geometry::{Slot, span_of};
use crate::ilp::Variable;
use crate::instance::Map;
use crate::model::{PieceId, PieceSet, Term};
use crate::portfolio::{Engine, Gives, Listing, Started, Task};
use crate::search::linear::{BranchAndBound, Dense, Incumbent, Matrix, Simplex};

pub const LISTING: Listing = Listing {
    name: "lp",
    title: "LP search",
    suits: "any model whose ILP has up to 1,500 variables",
    gives: Gives::BoardsAndBounds,
    start,
    reads_ilp: true,
    ..Listing::PLAIN
};

const TOO_LARGE: &str = "the ILP or its factors are too large for a dense tableau";

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    require(task.instance.geometry.slot_count() <= Dense::MAX_VARIABLES, TOO_LARGE)?;
    let compiled = task.instance.ilp(task.options.formulation, effort)?;
    require(Dense::suits(&compiled.ilp), TOO_LARGE)?;
    let group = task.instance.symmetries(effort)?;
    // The root takes about a pivot for each variable.
    effort.admit((compiled.ilp.variables as u64).pow(3) / 8)?;
    let poster = Poster { task, compiled };
    Ok(Box::new(poster.search((Matrix::new(&compiled.ilp), Dense::default()), group, effort)?))
}

/// The LP relaxation of a small `ilp`, with a safe bound.
#[cfg(not(feature = "highs"))]
pub fn relax(
    ilp: &crate::ilp::Ilp,
    control: &crate::control::Control,
) -> Attempt<Option<crate::solver::Relaxation>> {
    let refusal =
        crate::error::Error::input(TOO_LARGE, "use a smaller board, or the feature `highs`");
    Dense::suits(ilp).then_some(()).ok_or(refusal)?;
    Ok(crate::search::linear::relaxation(ilp, |_| Ok(Dense::default()), control)?)
}

/// Posts what a branch and bound on the ILP finds.
#[derive(Clone, Copy)]
pub struct Poster<'a> {
    pub task: Task<'a>,
    pub compiled: &'a Compiled,
}

pub type IlpSearch<'a, S> = BranchAndBound<'a, S, Poster<'a>>;

impl<'a> Poster<'a> {
    pub fn search<S: Simplex>(
        self,
        lp: (Matrix, S),
        group: Vec<&'a Map>,
        effort: &mut Effort,
    ) -> Result<IlpSearch<'a, S>> {
        BranchAndBound::new(lp, leads(self.compiled), group, self, effort)
    }
}

impl<S: Simplex<Basis: Send> + Send> Engine for IlpSearch<'_, S> {
    fn work(&mut self, effort: &mut Effort) -> Attempt<()> {
        let ending = self.explore(effort);
        self.incumbent.task.ledger.entries().nodes = Some(self.nodes);
        ending.and_then(|()| Ok(self.incumbent.task.close()?))
    }
}

impl Incumbent for Poster<'_> {
    fn to_beat(&self) -> i64 {
        self.task.to_beat()
    }

    fn bound(&self, score: i64) -> Result<()> {
        self.task.tighten(score.max(self.to_beat()))
    }

    fn candidate(&self, ones: &[Variable]) -> Result<()> {
        let is_better = self.compiled.ilp.score(ones) > Some(self.to_beat());
        if is_better { self.task.offer(self.compiled.slots(ones)) } else { Ok(()) }
    }
}

/// A type that must be there but scores nothing hardly moves the bound, so it would be branched on
/// last, and found not to fit again and again. The strongest such type leads, if it has rivals.
fn leads(Compiled { geometry, objective, .. }: &Compiled) -> Vec<bool> {
    let (model, scores) = (&geometry.model, objective.slot_scores(geometry));
    let types = (0..geometry.slot_count() as Slot).map(|slot| geometry.piece_of(slot));
    let scoring: PieceSet = types.clone().zip(scores).filter(|t| t.1 != 0).map(|t| t.0).collect();
    let pieces = geometry.addable - geometry.blockers;
    let is_required = |&id: &PieceId| span_of(model, Term::Count(id)).min > Some(0);
    let strength = |&id: &PieceId| (model.piece(id).rides.len(), model.piece(id).leaps.len());
    let leader = (pieces - scoring).iter().filter(is_required).max_by_key(strength);
    types.map(|id| Some(id) == leader && pieces.len() > 1).collect()
}
