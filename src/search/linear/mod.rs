//! Branch and bound on the LP relaxation, with orbital branching for the model's symmetries.
//!
//! A simplex method only proposes multipliers. Each bound is worked out from those and the rows
//! themselves in whole numbers, so rounding errors can slow the search but not mislead it.
// Cuts and splits serve only the search on HiGHS's simplex method.
#![cfg_attr(not(feature = "highs"), allow(dead_code, unused_imports))]

mod bound;
mod branching;
mod cuts;
mod domains;
mod matrix;
mod pseudocosts;
mod simplex;
mod splits;
mod tableau;
#[cfg(test)]
mod tests;

pub use bound::{Bound, Multipliers};
pub use cuts::gomory_cut;
pub use domains::{Decision, Domains};
pub use matrix::{Matrix, Terms};
pub use simplex::{Lp, Simplex, Suggestion, relaxation};
pub use splits::add_splits;
pub use tableau::Dense;

use rustc_hash::FxHashMap;

use crate::control::TABLE_BUDGET;
use crate::effort::{Attempt, Effort, require};
use crate::error::Result;
use crate::ilp::{Variable, ones};
use crate::instance::{Map, stabiliser};
use branching::Branch;
use pseudocosts::Pseudocosts;

const PIVOTS_PER_NODE: usize = 50_000;

/// Keeps the best solution and bound.
pub trait Incumbent {
    /// A solution is of use only if it scores more than this.
    fn to_beat(&self) -> i64;

    /// Takes the variables that are 1, if they obey every row and score enough.
    fn candidate(&self, ones: &[Variable]) -> Result<()>;

    /// No solution of use scores more.
    fn bound(&self, score: i64) -> Result<()>;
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
    mark: usize,
    group: Group<'a>,
    /// The bytes of its basis and of those above it.
    bytes: usize,
}

pub struct BranchAndBound<'a, S: Simplex, I> {
    pub matrix: Matrix,
    pub simplex: S,
    pub incumbent: I,
    /// The LPs that have been solved.
    pub nodes: u64,
    /// For each of the first variables, which settle all others: whether it is branched on first.
    leads: Vec<bool>,
    domains: Domains,
    pseudocosts: Pseudocosts,
    /// The node that is to be branched on, and the symmetries that are left there.
    next: Solved<S>,
    group: Group<'a>,
    forks: Vec<Fork<'a, S>>,
}

impl<'a, S: Simplex, I: Incumbent> BranchAndBound<'a, S, I> {
    /// Solves the root.
    pub fn new(
        (matrix, simplex): (Matrix, S),
        leads: Vec<bool>,
        group: Group<'a>,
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
            nodes: 0,
            leads,
            next: None,
            group,
            forks: Vec::new(),
        };
        if root.is_some() {
            let basis = search.simplex.first_basis(&search.matrix);
            let start = Node { basis, bound: i64::MAX, rough_bound: f64::INFINITY };
            search.next = search.child(&start, &[], usize::MAX, effort)?;
        }
        Ok(search)
    }

    /// Searches on, depth first. If that ends, no solution beats the incumbent.
    pub fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        loop {
            effort.spend(0)?;
            if let Some((node, values)) = self.next.take() {
                if self.forks.is_empty() {
                    self.incumbent.bound(node.bound)?;
                }
                self.offer_if_whole(&values)?;
                if node.bound > self.incumbent.to_beat()
                    && let Some(branch) = self.choose(&node, &values, effort)?
                {
                    let bytes =
                        self.forks.last().map_or(0, |fork| fork.bytes) + S::bytes(&node.basis);
                    require(bytes <= TABLE_BUDGET, "the search tree would be too deep")?;
                    let group = std::mem::take(&mut self.group);
                    let (mark, [first, second]) = (self.domains.mark(), self.groups(group, branch));
                    self.next =
                        self.branch(&node, branch, branch.cases()[0], PIVOTS_PER_NODE, effort)?;
                    self.forks.push(Fork { node, branch, mark, group: second, bytes });
                    self.group = first;
                    continue;
                }
            }
            let Some(fork) = self.forks.pop() else { return Ok(()) };
            self.domains.undo(&self.matrix, fork.mark);
            if fork.node.bound > self.incumbent.to_beat() {
                self.next = self.second_case(&fork, effort)?;
            }
            self.group = fork.group;
        }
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

    /// Once the solutions that have a variable are searched, none with an image of it is needed.
    fn second_case(&mut self, fork: &Fork<S>, effort: &mut Effort) -> Result<Solved<S>> {
        let Fork { node, branch, group, .. } = fork;
        if let Branch::Variable(variable, _) = *branch
            && group.iter().any(|map| map.of(variable as Variable) as usize != variable)
        {
            let orbit =
                group.iter().map(|map| map.of(variable as Variable) as usize).chain([variable]);
            let decisions: Vec<_> = orbit.map(|image| Decision::Fix(image, false)).collect();
            return self.child(node, &decisions, PIVOTS_PER_NODE, effort);
        }
        self.branch(node, *branch, branch.cases()[1], PIVOTS_PER_NODE, effort)
    }

    /// Passes on `values` if they are whole, as those of a node with no free variable are.
    fn offer_if_whole(&self, values: &[f64]) -> Result<()> {
        let is_whole = values.iter().all(|&value| Self::is_whole(value));
        if is_whole { self.incumbent.candidate(&ones(values)) } else { Ok(()) }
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
        let (matrix, to_beat, cutoff) = (&self.matrix, self.incumbent.to_beat(), self.cutoff());
        let domains = &mut self.domains;
        if !decisions.iter().all(|&decision| domains.take(matrix, decision)) {
            return Ok(None);
        }
        self.nodes += 1;
        let lp = Lp { matrix, domains, cutoff, pivots };
        let (basis, Suggestion { mut values, multipliers, is_ray }) =
            self.simplex.solve(&parent.basis, &lp, effort)?;
        if is_ray && Bound::refutes(matrix, domains, &multipliers) {
            return Ok(None);
        }
        let bound = Bound::new(matrix, domains, &multipliers);
        if bound.whole() <= to_beat || !bound.forced(to_beat).all(|fix| domains.take(matrix, fix)) {
            return Ok(None);
        }
        for (variable, value) in values.iter_mut().enumerate() {
            *value = domains.value(variable).map_or(*value, f64::from);
        }
        let rough_bound = bound.roughly().min(parent.rough_bound);
        Ok(Some((Node { basis, bound: bound.whole().min(parent.bound), rough_bound }, values)))
    }
}
