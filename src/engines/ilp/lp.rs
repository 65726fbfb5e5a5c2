//! Branch and bound on the LP relaxation, with a dense simplex method whose nodes cost little.

use std::sync::{Arc, Mutex};

use super::propagation::Propagation;
use crate::engines::team::{Family, Gives, Listing, Task, tree};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{PieceId, PieceSet};
use crate::problem::compile::Compiled;
use crate::problem::compile::Formulation;
use crate::problem::effort::{Attempt, Effort, Halt, require};
use crate::problem::geometry::{Geometry, Slot};
use crate::problem::ilp::Matrix;
use crate::problem::ilp::{Comparison, Decision, Graph, Ilp, Row, Variable};
use crate::problem::instance::Instance;
use crate::run::grounds::Ground;
use crate::run::parallel::lock;
use crate::run::schedule::Started;
use crate::search::count::{Case, Counting, Enumerator, Fork, Sink};
use crate::search::cube::{Cube, Walker};
use crate::search::linear::{BranchAndBound, Dense, Incumbent, Simplex};

pub const LISTING: Listing = Listing {
    name: "lp",
    title: "LP search",
    suits: "any model whose ILP has up to 1,500 variables",
    gives: Gives::BoardsAndBounds,
    start,
    weight: |task| if task.instance.relations().is_ok() { 2.0 } else { 1.0 },
    counting: Some(Counting::ByCases(enumerator)),
    count_weight: |instance| if instance.problem().cover().is_some() { 0.5 } else { 0.1 },
    reads_ilp: true,
    family: Some(Family::BranchAndBound),
    reductions: &[Ground::SYMMETRY],
    ..Listing::PLAIN
};

const TOO_LARGE: &str = "the ILP or its factors are too large for a dense tableau";

/// The ILP, if it is small enough and the slice has room for its root.
fn small_ilp<'a>(
    instance: &'a Instance,
    formulation: Formulation,
    effort: &mut Effort,
) -> Attempt<&'a Compiled> {
    require(instance.geometry.slot_count() <= Dense::MAX_VARIABLES, TOO_LARGE)?;
    let compiled = instance.ilp(formulation, effort)?;
    require(Dense::suits(&compiled.ilp), TOO_LARGE)?;
    // The root takes about a pivot for each variable.
    effort.admit((compiled.ilp.variables as u64).pow(3) / 8)?;
    Ok(compiled)
}

fn start<'a>(task: Task<'a>, effort: &mut Effort) -> Started<'a> {
    let poster =
        Poster { task, compiled: small_ilp(task.instance, task.options.formulation, effort)? };
    let make = move |effort: &mut Effort| {
        let lp = (Matrix::new(&poster.compiled.ilp), Dense::default());
        Ok(poster.search(lp, effort)?.with_zero_half_cuts().with_lexicographic_reduction())
    };
    tree(task, Cube::root(&task.symmetries(effort)?), make, effort)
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
        effort: &mut Effort,
    ) -> Attempt<IlpSearch<'a, S>> {
        let group = self.task.group(effort)?;
        let leads = leads(&self.compiled.geometry);
        Ok(BranchAndBound::new(lp, leads, group, self, effort)?)
    }
}

impl Incumbent for Poster<'_> {
    fn to_beat(&self) -> i64 {
        self.task.to_beat()
    }

    fn candidate(&self, ones: &[Variable], _: bool) -> Result<()> {
        let is_better = self.compiled.ilp.score(ones) > Some(self.to_beat());
        if is_better { self.task.offer(self.compiled.slots(ones)) } else { Ok(()) }
    }

    fn graphs(&self) -> &[Graph] {
        &self.compiled.graphs
    }

    fn note_node(&self) {
        *self.task.ledger.entries().nodes.get_or_insert(0) += 1;
    }
}

/// A type that must be there but scores nothing hardly moves the bound, so it would be branched on
/// last, and found not to fit again and again. The strongest such type leads, if it has rivals.
pub fn leads(geometry: &Geometry) -> Vec<bool> {
    let problem = &geometry.problem;
    let types = (0..geometry.slot_count() as Slot).map(|slot| geometry.piece_of(slot));
    let scoring_slots = problem.objective.tally.slot_factors(geometry);
    let scoring: PieceSet = scoring_slots.map(|(slot, _)| geometry.piece_of(slot)).collect();
    let pieces = geometry.addable - geometry.blockers;
    let is_required = |&id: &PieceId| problem.count_span(id).min > Some(0);
    let strength = |&id: &PieceId| (problem.piece(id).rides.len(), problem.piece(id).leaps.len());
    let leader = (pieces - scoring).iter().filter(is_required).max_by_key(strength);
    types.map(|id| Some(id) == leader && pieces.len() > 1).collect()
}

fn enumerator(
    instance: &Instance,
    target: Option<i64>,
    formulation: Formulation,
    effort: &mut Effort,
) -> Attempt<Box<dyn Enumerator>> {
    let target = target.ok_or_else(|| Halt::declined("it counts only the best boards"))?;
    let compiled = small_ilp(instance, formulation, effort)?;
    let slots = instance.geometry.slot_count();
    let splitter = Propagation::new(compiled, None, effort)?;
    let wanted =
        Wanted { ilp: compiled.ilp.clone(), graphs: compiled.graphs.clone(), slots, target };
    Ok(Box::new(BestBoards { wanted: Arc::new(wanted), splitter, idle: Mutex::default() }))
}

/// The same search, which keeps every node that may reach the optimum.
struct BestBoards {
    wanted: Arc<Wanted>,
    splitter: Propagation,
    /// The searches that no thread has. They keep their root, cuts and pseudocosts from case to case.
    idle: Mutex<Vec<CountingSearch>>,
}

struct Wanted {
    ilp: Ilp,
    graphs: Vec<Graph>,
    slots: usize,
    target: i64,
}

type CountingSearch = BranchAndBound<'static, Dense, Collector>;

struct Collector {
    wanted: Arc<Wanted>,
    /// For each slot, the one that is filled along with it.
    mates: Vec<Slot>,
    found: Mutex<Vec<Vec<Slot>>>,
}

impl Incumbent for Collector {
    fn to_beat(&self) -> i64 {
        self.wanted.target - 1
    }

    fn graphs(&self) -> &[Graph] {
        &self.wanted.graphs
    }

    fn candidate(&self, ones: &[Variable], settled: bool) -> Result<()> {
        let Wanted { ref ilp, slots, target, .. } = *self.wanted;
        let score = if settled { ilp.score(ones) } else { None };
        if score > Some(target) {
            return Err(Error::Fault("the count met a board that beats the proven optimum".into()));
        }
        if score == Some(target) {
            let board = ones.iter().copied().filter(|&slot| (slot as usize) < slots);
            lock(&self.found).push(board.collect());
        }
        Ok(())
    }
}

impl BestBoards {
    /// A search whose rows tie each slot to its mate in `case`.
    fn search_for(&self, case: &Case, sink: &mut Sink) -> Attempt<CountingSearch> {
        let Wanted { ref ilp, slots, .. } = *self.wanted;
        let mates = Vec::from_iter((0..slots as Slot).map(|slot| case.mate(slot)));
        // The order of a list must not depend on what a search has learnt.
        if !sink.is_listing
            && let Some(search) = lock(&self.idle).pop()
            && search.incumbent.mates == mates
        {
            return Ok(search);
        }
        let mut matrix = Matrix::new(ilp);
        for (slot, &mate) in (0..).zip(&mates).filter(|&(slot, &mate)| slot != mate) {
            matrix.push_row(Row::new(&[(slot, 1), (mate, -1)], Comparison::AtMost, 0));
        }
        sink.effort.spend(50 * ilp.nonzeros())?;
        let collector = Collector { wanted: self.wanted.clone(), mates, found: Mutex::default() };
        let lp = (matrix, Dense::default());
        let search = BranchAndBound::new(lp, vec![false; slots], &[], collector, &mut sink.effort)?;
        Ok(search.with_zero_half_cuts())
    }
}

impl Enumerator for BestBoards {
    fn work_per_probe(&self) -> usize {
        self.splitter.work_per_probe()
    }

    fn probe(&self, case: &Case) -> Option<Fork> {
        self.splitter.probe(case)
    }

    fn search(&self, case: &Case, sink: &mut Sink) -> Attempt<()> {
        let mut search = self.search_for(case, sink)?;
        let ending = collect(&mut search, case, sink);
        // After any other ending it may be in the middle of a node.
        if !sink.is_listing && matches!(ending, Ok(()) | Err(Halt::OutOfWork { .. })) {
            lock(&self.idle).push(search);
        }
        ending
    }
}

/// Gives `sink` the boards of `case`.
fn collect(search: &mut CountingSearch, case: &Case, sink: &mut Sink) -> Attempt<()> {
    let mut cube = Cube::root(&[]);
    for (slots, value) in [(&case.filled, true), (&case.banned, false)] {
        cube.decisions.extend(slots.iter().map(|&slot| Decision::Fix(slot as usize, value)));
    }
    search.enter(&cube, &mut sink.effort)?;
    loop {
        let has_more = search.step(&mut sink.effort)?;
        for board in lock(&search.incumbent.found).drain(..) {
            sink.board(&board)?;
        }
        if !has_more {
            return Ok(());
        }
        sink.effort.spend(0)?;
    }
}
