//! Branch and bound on the LP relaxation, with orbital branching for the model's symmetries.
//!
//! A simplex method only proposes multipliers. Each bound is worked out from those and the rows
//! themselves in whole numbers, so rounding errors can slow the search but not mislead it.
// Gomory's cuts and splits serve only the search on HiGHS's simplex method.
#![cfg_attr(not(feature = "highs"), allow(dead_code, unused_imports))]

mod bound;
mod branching;
mod cuts;
mod images;
mod method;
mod pseudocosts;
mod restate;
mod simplex;
mod slacks;
mod small;
mod splits;
mod tableau;
#[cfg(test)]
mod tests;
mod vectors;
mod walker;
mod zero_half;

use crate::problem::ilp::{Decision, Domains};
use crate::problem::ilp::{Graph, Matrix, Terms};
pub use bound::{Bound, Multipliers};
pub use cuts::{Cut, Gains, LEAST_DEPTH, deepest, gomory_cut};
pub use method::Method;
pub use restate::{Goal, restated};
pub use simplex::{Lp, Simplex, Suggestion, relaxation};
pub use small::SmallLp;
pub use splits::add_splits;
pub use tableau::Dense;

use rustc_hash::FxHashMap;

use crate::kernel::control::TABLE_BUDGET;
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort, require};
use crate::problem::ilp::{Variable, ones};
use crate::problem::instance::{Map, stabiliser};
use branching::Branch;
use pseudocosts::Pseudocosts;
use zero_half::zero_half_cuts;

const PIVOTS_PER_NODE: usize = 50_000;
/// So often are cuts added at one node, and so many in all. Each one slows every later pivot.
const CUT_ROUNDS: usize = 20;
const MAX_CUTS: usize = 5_000;
/// Zero-half cuts wait for so many LPs for each variable, which cost about as much. Tests meet them sooner.
const LPS_BEFORE_HALVING: f64 = if cfg!(test) { 0.1 } else { 2.0 };

/// Keeps the best solution and bound.
pub trait Incumbent {
    /// A solution is of use only if it scores more than this.
    fn to_beat(&self) -> i64;

    /// Takes the variables that are 1, if they obey every row and score enough. The same ones may
    /// come again, unless they are `settled`, with no variable free.
    fn candidate(&self, ones: &[Variable], settled: bool) -> Result<()>;

    /// The nodes that must hang together. The rows do not say so, and the search adds cuts that do.
    fn graphs(&self) -> &[Graph] {
        &[]
    }

    /// The search has come to one more node.
    fn note_node(&self) {}

    /// The rows, so multiplied, give this bound at the present node. A proof needs this and the rest.
    fn note_bound(&self, _: &Bound, _: &Multipliers, _: &Domains) {}

    /// After these decisions the search takes a first case. The second skips its images in the group.
    fn note_branch(&self, _first: Decision, _: &[Decision], _: &[&Map]) {}

    /// The search has made these zero-half cuts. Those that are flagged become its next rows.
    fn note_cuts(&self, _: &[(Cut, bool)]) {}

    /// The last first case that was open has been searched.
    fn note_backtrack(&self) {}
}

/// Symmetries of the first variables.
type Group<'a> = Vec<&'a Map>;

/// A case of the search whose LP is solved.
struct Node<S: Simplex> {
    basis: S::Basis,
    /// No solution of the case scores more.
    bound: i64,
    rough_bound: f64,
}

/// A node with the values of all variables in its LP; `None` if it holds no solution of use.
type Solved<S> = Option<(Node<S>, Vec<f64>)>;

/// A node whose second case is still to come.
struct Fork<'a, S: Simplex> {
    node: Node<S>,
    branch: Branch,
    /// What that case decides, and its symmetries and share.
    second: Vec<Decision>,
    group: Group<'a>,
    share: f64,
    /// Where the domains and the decisions stood.
    mark: usize,
    depth: usize,
    /// The bytes of its basis and of those above it.
    bytes: usize,
}

pub struct BranchAndBound<'a, S: Simplex, I> {
    pub matrix: Matrix,
    pub simplex: S,
    pub incumbent: I,
    /// For each of the first variables, which settle all others: whether it is branched on first.
    leads: Vec<bool>,
    maps: &'a [Map],
    domains: Domains,
    pseudocosts: Pseudocosts,
    /// With the domains' mark there; `None` if no solution is of use.
    root: Option<(Node<S>, usize)>,
    /// The node that is to be branched on, with its decisions, symmetries and share.
    next: Solved<S>,
    decisions: Vec<Decision>,
    group: Group<'a>,
    share: f64,
    forks: Vec<Fork<'a, S>>,
    cuts: usize,
    /// How many more LPs it solves before it adds zero-half cuts, if it is to.
    lps_before_halving: Option<usize>,
    /// If it compares nodes with their [`images`], the variables that those comparisons await.
    awaited: Option<Vec<usize>>,
}

impl<'a, S: Simplex, I: Incumbent> BranchAndBound<'a, S, I> {
    /// Solves the root. `maps` is the model's group.
    pub fn new(
        (matrix, simplex): (Matrix, S),
        leads: Vec<bool>,
        maps: &'a [Map],
        incumbent: I,
        effort: &mut Effort,
    ) -> Result<Self> {
        let root = Domains::new(&matrix);
        let mut search = BranchAndBound {
            domains: root.clone().unwrap_or_else(|| Domains::open(&matrix)),
            pseudocosts: Pseudocosts::new(leads.len()),
            matrix,
            simplex,
            incumbent,
            leads,
            maps,
            root: None,
            next: None,
            decisions: Vec::new(),
            group: Vec::new(),
            share: 1.0,
            forks: Vec::new(),
            cuts: 0,
            lps_before_halving: None,
            awaited: None,
        };
        if root.is_some() {
            let basis = search.simplex.first_basis(&search.matrix);
            let start = Node { basis, bound: i64::MAX, rough_bound: f64::INFINITY };
            let root = search.child(&start, &[], usize::MAX, effort)?;
            search.root = root.map(|(root, _)| (root, search.domains.mark()));
        }
        Ok(search)
    }

    /// Lets it add zero-half cuts if it takes long. Its matrix must suit [`Dense`].
    pub fn with_zero_half_cuts(mut self) -> Self {
        let lps = LPS_BEFORE_HALVING * self.matrix.scores.len() as f64;
        self.lps_before_halving = Some(lps as usize);
        self
    }

    /// Lets it skip more [`images`] than a proof can. Each cube must then be the root, or one of its own.
    pub fn with_lexicographic_reduction(mut self) -> Self {
        self.awaited = Some(Vec::new());
        self
    }

    /// Goes on by one node, depth first, and tells whether there are more.
    pub fn step(&mut self, effort: &mut Effort) -> Attempt<bool> {
        if let Some((node, values)) = self.next.take() {
            if values.iter().all(|&value| self.is_whole(value)) {
                let settled = (0..values.len()).all(|v| self.domains.value(v).is_some());
                let ones = ones(&values);
                let value = |variable| Some(ones.binary_search(&variable).is_ok());
                if self.incumbent.graphs().iter().all(|graph| graph.can_be_joined(value)) {
                    self.incumbent.candidate(&ones, settled)?;
                }
            }
            if node.bound > self.incumbent.to_beat()
                && let Some(branch) = self.choose(&node, &values, effort)?
            {
                self.descend(node, branch, effort)?;
                return Ok(true);
            }
        }
        let Some(fork) = self.forks.pop() else { return Ok(false) };
        self.incumbent.note_backtrack();
        self.domains.undo(&self.matrix, fork.mark);
        self.decisions.splice(fork.depth.., fork.second.iter().copied());
        if fork.node.bound > self.incumbent.to_beat() {
            self.next = match fork.second[..] {
                [only] => self.branch(&fork.node, fork.branch, only, PIVOTS_PER_NODE, effort)?,
                _ => self.child(&fork.node, &fork.second, PIVOTS_PER_NODE, effort)?,
            };
        }
        self.group = fork.group;
        self.share = fork.share;
        Ok(true)
    }

    /// Takes the first case of `branch`, and keeps the second for later.
    fn descend(&mut self, node: Node<S>, branch: Branch, effort: &mut Effort) -> Attempt<()> {
        let bytes = self.forks.last().map_or(0, |fork| fork.bytes) + S::bytes(&node.basis);
        require(bytes <= TABLE_BUDGET / 2, "the search tree would be too deep")?;
        let group = std::mem::take(&mut self.group);
        let [first, second] = branch.cases();
        let [own, group] = self.groups(group, branch);
        let (second, likelihood) = match branch {
            // Once the solutions that have a variable are searched, none with an image of it is needed.
            Branch::Variable(variable, value) => {
                let images = group.iter().map(|map| map.of(variable as Variable) as usize);
                let mut orbit: Vec<usize> = images.chain([variable]).collect();
                orbit.sort_unstable();
                orbit.dedup();
                let likelihood = (value * orbit.len() as f64).clamp(0.15, 0.6);
                (orbit.into_iter().map(|image| Decision::Fix(image, false)).collect(), likelihood)
            }
            Branch::Sum { .. } => (vec![second], 0.5),
        };
        let mark = self.domains.mark();
        let depth = self.decisions.len();
        self.incumbent.note_branch(first, &self.decisions, &group);
        self.decisions.push(first);
        self.next = self.branch(&node, branch, first, PIVOTS_PER_NODE, effort)?;
        let share = self.share * if self.next.is_some() { 1.0 - likelihood } else { 1.0 };
        self.forks.push(Fork { node, branch, second, group, share, mark, depth, bytes });
        self.group = own;
        self.share -= share;
        Ok(())
    }

    /// The symmetries that are left in each case of `branch`.
    fn groups<'g>(&self, mut group: Group<'g>, branch: Branch) -> [Group<'g>; 2] {
        match branch {
            Branch::Variable(variable, _) if variable < self.leads.len() => {
                return [stabiliser(&group, variable as Variable), group];
            }
            // The symmetries say nothing of the other variables.
            Branch::Variable(..) => group.clear(),
            Branch::Sum { row, .. } if !group.is_empty() => {
                let terms = &self.matrix.rows[row];
                let factors: FxHashMap<Variable, i64> = terms.iter().copied().collect();
                group.retain(|map| {
                    let image =
                        |v| self.leads.get(v as usize).and_then(|_| factors.get(&map.of(v)));
                    terms.iter().all(|(v, by)| image(*v) == Some(by))
                });
            }
            Branch::Sum { .. } => {}
        }
        [group.clone(), group]
    }

    /// [`BranchAndBound::child`] for one case of `branch`, and a note of what that did to the bound.
    fn branch(
        &mut self,
        node: &Node<S>,
        branch: Branch,
        decision: Decision,
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Solved<S>> {
        let child = self.child(node, &[decision], pivots, effort)?;
        if let (Branch::Variable(variable, was), Decision::Fix(_, value)) = (branch, decision) {
            let bound = child.as_ref().map_or(self.cutoff(), |(child, _)| child.rough_bound);
            self.pseudocosts.learn(variable, was, value, node.rough_bound - bound);
        }
        Ok(child)
    }

    /// The least score that is of use.
    fn cutoff(&self) -> f64 {
        self.incumbent.to_beat() as f64 + 1.0
    }

    /// Takes `decisions`, and solves the LP from `parent`'s. The caller undoes them.
    fn child(
        &mut self,
        parent: &Node<S>,
        decisions: &[Decision],
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Solved<S>> {
        // A node that needs no pivot is work too, and must see the time limit.
        effort.charge(2_000 + 20 * decisions.len())?;
        if !decisions.iter().all(|&decision| self.domains.take(&self.matrix, decision)) {
            return Ok(None);
        }
        if pivots >= PIVOTS_PER_NODE && self.awaited.is_some() {
            effort.charge(self.maps.len() * (10 + self.decisions.len()))?;
            let Self { maps, leads, decisions, matrix, domains, .. } = self;
            let awaited = images::reduce(maps, leads.len(), decisions, matrix, domains);
            if awaited.is_none() {
                return Ok(None);
            }
            self.awaited = awaited;
        }
        // The root is counted when the search enters it.
        if parent.rough_bound.is_finite() {
            self.incumbent.note_node();
        }
        let mut solved = self.relaxed(parent, pivots, effort)?;
        for _ in 0..if pivots >= PIVOTS_PER_NODE { CUT_ROUNDS } else { 0 } {
            let Some((node, values)) = &solved else { break };
            if !self.add_cuts(values, effort)? {
                break;
            }
            if !self.domains.add_new_rows(&self.matrix) {
                return Ok(None);
            }
            solved = self.relaxed(node, pivots, effort)?;
        }
        Ok(solved)
    }

    /// Adds the cuts that are due, or that `values` break, and tells whether there are any.
    fn add_cuts(&mut self, values: &[f64], effort: &mut Effort) -> Result<bool> {
        let before = self.cuts;
        if self.lps_before_halving.take_if(|lps| *lps == 0).is_some() {
            let cuts = zero_half_cuts(&self.matrix, self.incumbent.to_beat(), effort)?;
            self.incumbent.note_cuts(&cuts);
            for (cut, _) in cuts.into_iter().filter(|(_, is_needed)| *is_needed) {
                self.matrix.push(cut.terms, cut.limit);
                self.cuts += 1;
            }
        }
        for graph in self.incumbent.graphs().iter().filter(|_| before < MAX_CUTS) {
            effort.charge(3 * graph.work())?;
            for cut in graph.cuts(&|variable| values[variable as usize]) {
                self.matrix.push_row(cut.as_row());
                self.cuts += 1;
            }
        }
        if self.cuts > before {
            self.simplex.add_new_rows(&self.matrix)?;
        }
        Ok(self.cuts > before)
    }

    /// Solves the LP of the present domains, starting from that of `parent`.
    fn relaxed(
        &mut self,
        parent: &Node<S>,
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Solved<S>> {
        self.lps_before_halving = self.lps_before_halving.map(|lps| lps.saturating_sub(1));
        let matrix = &self.matrix;
        let to_beat = self.incumbent.to_beat();
        let cutoff = self.cutoff();
        let domains = &mut self.domains;
        let lp = Lp { matrix, domains, cutoff, pivots };
        let (mut basis, Suggestion { mut values, multipliers, is_ray }) =
            self.simplex.solve(&parent.basis, &lp, effort)?;
        let refutation =
            if is_ray { Bound::refutation(matrix, domains, &multipliers) } else { None };
        let bound = refutation.unwrap_or_else(|| Bound::new(matrix, domains, &multipliers));
        // A trial only guides the choice of a branch.
        if pivots >= PIVOTS_PER_NODE {
            self.incumbent.note_bound(&bound, &multipliers, domains);
        }
        if bound.whole() <= to_beat || !bound.forced(to_beat).all(|fix| domains.take(matrix, fix)) {
            return Ok(None);
        }
        S::correct(&mut basis, bound.roughly());
        for (variable, value) in values.iter_mut().enumerate() {
            *value = domains.value(variable).map_or(*value, f64::from);
        }
        let rough_bound = bound.roughly().min(parent.rough_bound);
        Ok(Some((Node { basis, bound: bound.whole().min(parent.bound), rough_bound }, values)))
    }
}
