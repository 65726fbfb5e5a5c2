//! The cases that one proof must refute, and the split of a model into those of its shards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::claim::Assumption;
use super::premises::Premises;
use super::writer::{Id, Writer};
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{Formula, Literal, Part};
use crate::problem::ilp::{Decision, Domains, Matrix};
use crate::run::shard::Shard;

/// Cases differ much in size, so each shard gets about so many.
const CASES_PER_SHARD: usize = 8;

pub struct Cases {
    /// Those that neither the formula nor propagation rules out.
    pub own: Vec<Vec<Literal>>,
    /// The cases that were split, the last first.
    parents: Vec<Vec<Literal>>,
}

/// One case with all boards.
impl Default for Cases {
    fn default() -> Cases {
        Cases { own: vec![Vec::new()], parents: Vec::new() }
    }
}

impl Cases {
    pub fn of(formula: &Formula, premises: &Premises) -> Cases {
        let Some((part, mut cases)) =
            formula.part.as_ref().and_then(|part| Some((part, part.cases(formula)?)))
        else {
            return Cases::default();
        };
        let is_possible =
            |literal: &Literal| premises.fixed[literal.variable as usize] != Some(!literal.value);
        let own = cases
            .iter()
            .enumerate()
            .filter(|(place, case)| part.owns(*place) && case.iter().all(is_possible));
        let own = own.map(|(_, case)| case.clone()).collect();
        let parent = |&(place, _): &(usize, _)| (cases[place].pop(), cases[place].clone()).1;
        Cases { own, parents: part.splits.iter().rev().map(parent).collect() }
    }

    /// Once each own case is denied, this denies each case that was split.
    pub fn join(&self, writer: &mut Writer, assumption: Assumption) -> Vec<Id> {
        self.parents
            .iter()
            .map(|case| writer.propagated(&assumption.denied(case.iter().copied())))
            .collect()
    }
}

/// The part of `shard`. All is in whole numbers, so every machine splits alike.
///
/// The largest case is split again and again, by its open piece that is in the most rows. The case
/// with the piece is taken to have a quarter of the work.
pub fn split(formula: &Formula, shard: Shard, control: &Control) -> Result<Part> {
    let view = Premises::new(formula, control)?.view(&[], |_| true);
    let matrix = &Matrix::new(&view.ilp);
    let mut part = Part { index: shard.index, of: shard.of, splits: Vec::new() };
    let Some(mut domains) = Domains::new(matrix).filter(|_| shard.of > 1) else { return Ok(part) };
    let root = domains.mark();
    let mut cases = BinaryHeap::from([(u64::MAX, Reverse(0), Vec::new())]);
    while let Some((size, Reverse(place), fixes)) =
        cases.pop().filter(|case| case.0 > 3 && part.splits.len() + 1 < CASES_PER_SHARD * shard.of)
    {
        control.proceed()?;
        domains.undo(matrix, root);
        let is_possible = fixes
            .iter()
            .all(|&(variable, value)| domains.take(matrix, Decision::Fix(variable, value)));
        let open =
            (0..view.leads.len()).filter(|&piece| is_possible && domains.value(piece).is_none());
        if let Some(piece) = open.max_by_key(|&piece| matrix.columns[piece].len()) {
            part.splits.push((place, view.variables[piece]));
            let with = |value| [&fixes[..], &[(piece, value)]].concat();
            cases.push((size / 4, Reverse(place), with(true)));
            cases.push((size / 4 * 3, Reverse(part.splits.len()), with(false)));
        }
    }
    Ok(part)
}
