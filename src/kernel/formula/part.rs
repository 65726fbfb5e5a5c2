//! One shard's part of all placements.

use serde::{Deserialize, Serialize};

use super::{Formula, Literal, Row, Variable};
use crate::kernel::error::{Error, Result};

/// The most variables that one case may fix, and the most cases.
const MAX_DEPTH: usize = 200;
const MAX_CASES: usize = 100_000;

/// All placements are split into cases, which are dealt out in turn to `of` parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Counted from 1.
    pub index: usize,
    pub of: usize,
    /// At first there is one case. Each of these splits the case at some place by a variable: that
    /// case keeps the placements that have the piece, and a new last one gets the others.
    pub splits: Vec<(usize, Variable)>,
}

impl Part {
    pub fn owns(&self, place: usize) -> bool {
        place % self.of + 1 == self.index
    }

    /// The cases of all parts. `None` if the numbers make no sense for `formula`.
    pub fn cases(&self, formula: &Formula) -> Option<Vec<Vec<Literal>>> {
        let is_within_limits = self.splits.len() < MAX_CASES && self.of <= MAX_CASES;
        if !is_within_limits || !(1..=self.of).contains(&self.index) {
            return None;
        }
        let mut cases = vec![Vec::new()];
        for &(place, variable) in &self.splits {
            let case = cases.get_mut(place)?;
            if case.len() >= MAX_DEPTH || formula.piece(variable).is_none() {
                return None;
            }
            let mut other = case.clone();
            other.push(!Literal::of(variable));
            case.push(Literal::of(variable));
            cases.push(other);
        }
        Some(cases)
    }
}

impl Formula<'_> {
    /// Rules out the cases of the other parts.
    pub fn narrow(&mut self, part: Part) -> Result<()> {
        let damaged =
            || Error::input("the split into parts does not fit the model", "run the shard again");
        for (place, case) in part.cases(self).ok_or_else(damaged)?.into_iter().enumerate() {
            if !part.owns(place) {
                self.circuit.require(Row::clause(case.into_iter().map(|literal| !literal)));
            }
        }
        self.part = Some(part);
        Ok(())
    }
}
