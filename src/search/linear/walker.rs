//! The branch and bound in cubes, which list its decisions.

use super::{BranchAndBound, Decision, Incumbent, Simplex};
use crate::kernel::error::Result;
use crate::problem::effort::{Attempt, Effort};
use crate::problem::instance::Map;
use crate::search::cube::{Cube, Walker};

/// The forks below so many are told as one cube, which has some boards that are searched already.
const MOST_CUBES: usize = 128;

fn cube<'d>(
    decisions: impl Iterator<Item = &'d Decision>,
    maps: &[&Map],
    share: f64,
    bound: i64,
) -> Cube {
    Cube { decisions: decisions.copied().collect(), bound, share, ..Cube::root(maps) }
}

impl<S: Simplex, I: Incumbent> BranchAndBound<'_, S, I> {
    fn second_case(&self, fork: usize) -> Cube {
        let fork = &self.forks[fork];
        let decisions = self.decisions[..fork.depth].iter().chain(&fork.second);
        cube(decisions, &fork.group, fork.share, fork.node.bound)
    }
}

impl<S: Simplex<Basis: Send> + Send, I: Incumbent + Send> Walker for BranchAndBound<'_, S, I> {
    fn enter(&mut self, cube: &Cube, effort: &mut Effort) -> Result<()> {
        self.decisions.clone_from(&cube.decisions);
        self.group = cube.symmetries(self.maps);
        self.share = cube.share;
        self.next = None;
        self.forks = Vec::new();
        let Some((root, mark)) = self.root.take() else { return Ok(()) };
        self.domains.undo(&self.matrix, mark);
        let next = self.child(&root, &cube.decisions, usize::MAX, effort);
        self.root = Some((root, mark));
        next.map(|next| self.next = next)
    }

    fn explore(&mut self, effort: &mut Effort) -> Attempt<()> {
        while self.step(effort)? {
            effort.spend(0)?;
        }
        Ok(())
    }

    fn rest(&self) -> Vec<Cube> {
        let told = self.forks.len().min(MOST_CUBES);
        let below = self.share + self.forks[told..].iter().map(|fork| fork.share).sum::<f64>();
        let last = match (self.forks.get(told), &self.next) {
            (Some(fork), _) => {
                Some(cube(self.decisions[..fork.depth].iter(), &[], below, fork.node.bound))
            }
            (None, Some((node, _))) => {
                Some(cube(self.decisions.iter(), &self.group, below, node.bound))
            }
            (None, None) => None,
        };
        (0..told).map(|fork| self.second_case(fork)).chain(last).collect()
    }

    fn shed(&mut self) -> Option<Cube> {
        if self.forks.len() + usize::from(self.next.is_some()) < 2 {
            return None;
        }
        let cube = self.second_case(0);
        self.forks.remove(0);
        Some(cube)
    }
}
