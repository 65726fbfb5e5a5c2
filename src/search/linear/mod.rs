//! Branch and bound on the LP relaxation of a small ILP. It has none of HiGHS's cuts, but its nodes
//! cost far less, and it knows the model's symmetries.
//!
//! The simplex method only proposes multipliers. Each bound is worked out from those and the rows
//! themselves, so rounding errors in the tableau can slow the search but not mislead it.

mod domains;
mod matrix;
mod pseudocosts;
mod tableau;

pub use matrix::Matrix;

use super::contest::stabiliser;
use super::cpu::with_best_instructions;
use super::effort::Effort;
use crate::control::TABLE_BUDGET;
use crate::error::{Error, Result};
use crate::ilp::Variable;
use domains::Domains;
use matrix::MARGIN;
use pseudocosts::Pseudocosts;
use tableau::{Scratch, Tableau};

/// The most variables of an ILP that suits.
pub const MAX_VARIABLES: usize = 1_500;
/// The most candidates that are tried out at one node.
const TRIALS: usize = 6;
const PIVOTS_PER_TRIAL: usize = 25;
const PIVOTS_PER_NODE: usize = 50_000;

/// The search's caller.
pub trait Judge {
    /// A solution is of use only if it scores more than this.
    fn to_beat(&self) -> i64;

    /// Takes a solution, as the variables that are 1.
    fn solution(&self, ones: &[Variable]) -> Result<()>;

    /// No solution of use scores more.
    fn bound(&self, score: i64) -> Result<()>;
}

/// When to branch on a variable. Only the first variables have a rank; they settle all others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    /// Before any other.
    Leading,
    /// Where it moves the bound most.
    Ordinary,
}

/// Passes on better and better solutions. If it returns, none beats the judge's last word.
///
/// `group` holds symmetries on the variables that have a rank.
pub fn search(
    matrix: &Matrix,
    ranks: &[Rank],
    group: &[&[u32]],
    judge: &dyn Judge,
    effort: &mut Effort,
) -> Result<()> {
    let Some(domains) = Domains::new(matrix) else { return Ok(()) };
    let root = Node { tableau: Tableau::new(matrix), domains, bound: f64::INFINITY };
    let (pseudocosts, scratch) = (Pseudocosts::new(ranks.len()), Scratch::default());
    let mut search = Search { matrix, ranks, judge, pseudocosts, scratch };
    if let Some(root) = search.child(&root, &[], PIVOTS_PER_NODE, effort)? {
        judge.bound((root.bound + MARGIN).floor() as i64)?;
        search.visit(root, group, TABLE_BUDGET, effort)?;
    }
    Ok(())
}

struct Node {
    domains: Domains,
    tableau: Tableau,
    /// No solution within the domains scores more.
    bound: f64,
}

struct Search<'a> {
    matrix: &'a Matrix,
    ranks: &'a [Rank],
    judge: &'a dyn Judge,
    pseudocosts: Pseudocosts,
    scratch: Scratch,
}

impl Search<'_> {
    /// A node whose bound is below this holds no solution of use.
    fn cutoff(&self) -> f64 {
        self.judge.to_beat() as f64 + 1.0 - MARGIN
    }

    /// Searches below `node`, with `memory` bytes left for the nodes of deeper levels.
    fn visit(
        &mut self,
        mut node: Node,
        mut group: &[&[u32]],
        memory: usize,
        effort: &mut Effort,
    ) -> Result<()> {
        while node.bound >= self.cutoff() {
            let Some(variable) = self.choose(&node, effort)? else { return self.finish(&node) };
            // The symmetries say nothing of the other variables.
            group = if variable < self.ranks.len() { group } else { &[] };
            if let Some(up) = self.branch(&node, variable, true, PIVOTS_PER_NODE, effort)? {
                let kept = node.tableau.bytes() + node.domains.bytes();
                let memory = memory.checked_sub(kept).ok_or(Error::Stopped)?;
                self.visit(up, &stabiliser(group, variable), memory, effort)?;
            }
            let images = group.iter().map(|images| images[variable] as usize);
            let orbit: Vec<(usize, bool)> =
                images.chain([variable]).map(|image| (image, false)).collect();
            let down = match orbit.iter().all(|&(image, _)| image == variable) {
                true => self.branch(&node, variable, false, PIVOTS_PER_NODE, effort)?,
                false => self.child(&node, &orbit, PIVOTS_PER_NODE, effort)?,
            };
            let Some(down) = down else { break };
            node = down;
        }
        Ok(())
    }

    /// Passes on the solution of a node in which every variable is fixed.
    fn finish(&self, node: &Node) -> Result<()> {
        let ones = (0..self.matrix.scores.len())
            .filter(|&variable| node.domains.value(variable) == Some(true));
        self.judge.solution(&ones.map(|variable| variable as Variable).collect::<Vec<_>>())
    }

    /// The variable to branch on: the one expected to lower the bound most on both sides.
    fn choose(&mut self, node: &Node, effort: &mut Effort) -> Result<Option<usize>> {
        let free: Vec<(usize, f32)> =
            node.tableau.values().filter(|&(v, _)| node.domains.value(v).is_none()).collect();
        let highest = |wanted: &dyn Fn(usize) -> bool| {
            let candidates = free.iter().filter(|&&(variable, _)| wanted(variable));
            candidates.max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(variable, _)| variable)
        };
        let leading = highest(&|variable| self.ranks.get(variable) == Some(&Rank::Leading));
        let mut fractional = free.clone();
        fractional.retain(|&(variable, value)| {
            variable < self.ranks.len() && (1e-3..=0.999).contains(&value)
        });
        if leading.is_some() || fractional.is_empty() {
            return Ok(leading.or_else(|| highest(&|_| true)));
        }
        let by_merit = |costs: &Pseudocosts, a: &(usize, f32), b: &(usize, f32)| {
            costs.merit(*a).total_cmp(&costs.merit(*b))
        };
        fractional.sort_by(|a, b| by_merit(&self.pseudocosts, b, a));
        let untried: Vec<usize> = fractional
            .iter()
            .map(|c| c.0)
            .filter(|&v| !self.pseudocosts.is_known(v))
            .take(TRIALS)
            .collect();
        for variable in untried {
            for value in [true, false] {
                if self.branch(node, variable, value, PIVOTS_PER_TRIAL, effort)?.is_none() {
                    return Ok(Some(variable));
                }
            }
        }
        Ok(fractional
            .iter()
            .max_by(|a, b| by_merit(&self.pseudocosts, a, b))
            .map(|&(variable, _)| variable))
    }

    /// [`Search::child`] with one variable fixed, and a note of what that did to the bound.
    fn branch(
        &mut self,
        node: &Node,
        variable: usize,
        value: bool,
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Option<Node>> {
        let child = self.child(node, &[(variable, value)], pivots, effort)?;
        let drop = node.bound - child.as_ref().map_or(self.cutoff(), |child| child.bound);
        if let Some((_, was)) = node.tableau.values().find(|&(other, _)| other == variable) {
            self.pseudocosts.learn(variable, was, value, drop as f32);
        }
        Ok(child)
    }

    /// `parent` with some variables fixed and its LP solved; `None` if it holds no solution of use.
    fn child(
        &mut self,
        parent: &Node,
        fixes: &[(usize, bool)],
        pivots: usize,
        effort: &mut Effort,
    ) -> Result<Option<Node>> {
        // A node that needs no pivot is work too, and must see the time limit.
        effort.spend(2_000 + 20 * fixes.len())?;
        let (matrix, cutoff) = (self.matrix, self.cutoff());
        let mut domains = parent.domains.clone();
        if !fixes.iter().all(|&(variable, value)| domains.fix(matrix, variable, value)) {
            return Ok(None);
        }
        let scratch = &mut self.scratch;
        let mut tableau = parent.tableau.narrowed(&domains);
        let multipliers = with_best_instructions(
            #[inline(always)]
            || tableau.solve(matrix, &domains, cutoff, pivots, scratch, effort),
        )?;
        let (bound, reduced) = matrix.bound(&multipliers, &domains);
        if bound < cutoff {
            return Ok(None);
        }
        // Going against a variable's reduced score costs that much of the bound.
        let mut settled = reduced.into_iter().filter(|&(_, score)| bound - score.abs() < cutoff);
        let holds = settled.all(|(variable, score)| domains.fix(matrix, variable, score > 0.0));
        Ok(holds.then_some(Node { domains, tableau, bound: bound.min(parent.bound) }))
    }
}
