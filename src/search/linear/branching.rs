//! Where the search branches: on a coarse sum that is not whole, or else by reliability branching.

use super::pseudocosts::Pseudocosts;
use super::simplex::Simplex;
use super::{BranchAndBound, Incumbent, Node};
use crate::kernel::error::Result;
use crate::problem::effort::Effort;
use crate::problem::ilp::Decision::{self, Limit};

/// The most candidates that are tried out at one node.
const TRIALS: usize = 6;
const PIVOTS_PER_TRIAL: usize = 25;
/// A variable has so many times its merit if it may tell a node from one of its images.
const AWAITED_BONUS: f64 = 2.0;

/// Two cases that together hold every solution.
#[derive(Clone, Copy)]
pub enum Branch {
    /// The variable is 1, or else 0. It has this value in the LP.
    Variable(usize, f64),
    /// The sum of this row is at most so much, or else more.
    Sum { row: usize, most: i64 },
}

impl Branch {
    pub fn cases(self) -> [Decision; 2] {
        match self {
            Branch::Variable(variable, _) => [true, false].map(|to| Decision::Fix(variable, to)),
            Branch::Sum { row, most } => [Limit(row, most), Limit(row + 1, -most - 1)],
        }
    }
}

impl<S: Simplex, I: Incumbent> BranchAndBound<'_, S, I> {
    /// `None` if every variable is fixed. `values` are those of the node's LP.
    pub(super) fn choose(
        &mut self,
        node: &Node<S>,
        values: &[f64],
        effort: &mut Effort,
    ) -> Result<Option<Branch>> {
        if let Some(branch) = self.fractional_sum(values) {
            return Ok(Some(branch));
        }
        let free = || {
            let values = values.iter().copied().enumerate();
            values.filter(|&(variable, _)| self.domains.value(variable).is_none())
        };
        let on = |(variable, value)| Branch::Variable(variable, value);
        let by_value = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let leads = |&(variable, _): &(usize, f64)| self.leads.get(variable) == Some(&true);
        if let Some(leading) = free().filter(leads).max_by(by_value) {
            return Ok(Some(on(leading)));
        }
        let ranked = free().take_while(|&(variable, _)| variable < self.leads.len());
        let mut fractional: Vec<_> = ranked.filter(|&(_, value)| !self.is_whole(value)).collect();
        if fractional.is_empty() {
            return Ok(free().max_by(by_value).map(on));
        }

        let mut promise = vec![0.0; values.len()];
        for &(variable, _) in &fractional {
            let is_awaited = self.awaited.as_ref().is_some_and(|all| all.contains(&variable));
            let bonus = if is_awaited { AWAITED_BONUS } else { 1.0 };
            promise[variable] = bonus * S::stiffness(&node.basis, variable);
        }
        let by_merit = |costs: &Pseudocosts, a: &(usize, f64), b: &(usize, f64)| {
            (promise[a.0] * costs.merit(*a)).total_cmp(&(promise[b.0] * costs.merit(*b)))
        };
        fractional.sort_by(|a, b| by_merit(&self.pseudocosts, b, a));
        let untried = fractional.iter().filter(|&&(v, _)| !self.pseudocosts.is_known(v));
        for branch in untried.copied().map(on).take(TRIALS).collect::<Vec<_>>() {
            for decision in branch.cases() {
                let mark = self.domains.mark();
                let child = self.branch(node, branch, decision, PIVOTS_PER_TRIAL, effort)?;
                self.domains.undo(&self.matrix, mark);
                if child.is_none() {
                    return Ok(Some(branch));
                }
            }
        }
        Ok(fractional.into_iter().max_by(|a, b| by_merit(&self.pseudocosts, a, b)).map(on))
    }

    /// The first of the matrix's splits that is not whole, and lies between its limits.
    fn fractional_sum(&self, values: &[f64]) -> Option<Branch> {
        self.matrix.splits.iter().find_map(|&row| {
            let total = self.matrix.total(row, values);
            let most = total.floor() as i64;
            let is_within = (-self.domains.limit(row + 1)..self.domains.limit(row)).contains(&most);
            (is_within && !self.is_whole(total)).then_some(Branch::Sum { row, most })
        })
    }

    pub(super) fn is_whole(&self, value: f64) -> bool {
        (value - value.round()).abs() < self.simplex.tolerance()
    }
}
