//! Rows as clauses, each with the row of the proof that propagates as it does.
//!
//! A long row becomes a generalised totalizer: a tree of variables that say whether some of its
//! terms reach some sum. Only those that the row's limit needs are made.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::writer::{Definition, Derivation, Id, Writer};
use crate::kernel::formula::{FALSE, Literal, Row};
use crate::problem::effort::{Attempt, require};

/// The most pairs of sums that one node of a tree may have, and the most clauses of all trees.
const MAX_PAIRS: usize = 1 << 20;
const MAX_CLAUSES: usize = 4_000_000;
const TOO_LARGE: &str = "there would be too many clauses";

/// Literals with positive weights, the lightest first.
type Weighted = [(Literal, i64)];

#[derive(Default)]
pub struct Encoder {
    pub clauses: Vec<(Vec<Literal>, Id)>,
    /// The sums that some weights can have.
    sums: FxHashMap<Vec<i64>, Rc<BTreeSet<i64>>>,
    defined: FxHashMap<Row, Definition>,
    /// The literals whose clauses have been made.
    encoded: FxHashSet<Literal>,
}

impl Encoder {
    pub fn add(&mut self, writer: &mut Writer, row: &Row, id: Id) -> Attempt<()> {
        // The row fails if the weights of these add up to `too_much`.
        let harm = |&(variable, by): &(u32, i64)| (Literal { variable, value: by < 0 }, by.abs());
        let mut terms: Vec<(Literal, i64)> = row.terms.iter().map(harm).collect();
        terms.sort_unstable_by_key(|&(literal, weight)| (weight, literal));
        let too_much = row.negated().shortfall();
        let total: i64 = terms.iter().map(|term| term.1).sum();
        match terms.first() {
            _ if total < too_much => {}
            _ if too_much == 0 => self.clauses.push((Vec::new(), id)),
            Some(lightest) if total - lightest.1 >= too_much => {
                self.forbid(writer, &terms, too_much, (FALSE, id))?
            }
            _ => self.clauses.push((terms.iter().map(|term| !term.0).collect(), id)),
        }
        require(self.clauses.len() <= MAX_CLAUSES, TOO_LARGE)
    }

    /// The clauses by which `terms` reach `sum` only with `excuse`, as the row `id` says.
    fn forbid(
        &mut self,
        writer: &mut Writer,
        terms: &Weighted,
        sum: i64,
        (excuse, id): (Literal, Id),
    ) -> Attempt<()> {
        writer.control.proceed()?;
        require(self.clauses.len() <= MAX_CLAUSES, TOO_LARGE)?;
        let (left, right) = halves(terms);
        let lefts = self.sums(left)?;
        let rights = self.sums(right)?;
        let mut last = None;
        for &own in lefts.iter() {
            let other = rights.range(sum - own..).next().copied();
            let Some(other) = other else { continue };
            if last == Some(other) {
                continue;
            }
            last = Some(other);
            let mut clause = Vec::from_iter((excuse != FALSE).then_some(excuse));
            let mut ids = vec![id];
            for (half, sum) in [(left, own), (right, other)].into_iter().filter(|half| half.1 > 0) {
                let (reached, definition) = self.reached(writer, half, sum)?;
                clause.push(!reached);
                ids.extend(definition);
            }
            self.clauses
                .push((clause, if ids.len() > 1 { writer.sum(Derivation::of(ids)) } else { id }));
        }
        Ok(())
    }

    /// A literal that holds just where `terms` reach `sum`, and the row by which it implies that.
    fn reached(
        &mut self,
        writer: &mut Writer,
        terms: &Weighted,
        sum: i64,
    ) -> Attempt<(Literal, Option<Id>)> {
        if let [(only, _)] = terms {
            return Ok((*only, None));
        }
        let row = Row::new(terms.iter().copied(), sum);
        // The two sides of an equation share their variables.
        let Definition { literal, if_set, if_unset } = match self.defined.get(&row.negated()) {
            Some(other) => Definition {
                literal: !other.literal,
                if_set: other.if_unset,
                if_unset: other.if_set,
            },
            None => *self.defined.entry(row).or_insert_with_key(|row| writer.define(row)),
        };
        if self.encoded.insert(literal) {
            self.forbid(writer, terms, sum, (literal, if_unset))?;
        }
        Ok((literal, Some(if_set)))
    }

    fn sums(&mut self, terms: &Weighted) -> Attempt<Rc<BTreeSet<i64>>> {
        let weights: Vec<i64> = terms.iter().map(|term| term.1).collect();
        if let Some(known) = self.sums.get(&weights) {
            return Ok(known.clone());
        }
        let sums: Rc<BTreeSet<i64>> = if weights[0] == weights[weights.len() - 1] {
            Rc::new((0..=weights.len() as i64).map(|count| count * weights[0]).collect())
        } else {
            let (left, right) = halves(terms);
            let lefts = self.sums(left)?;
            let rights = self.sums(right)?;
            require(lefts.len() * rights.len() <= MAX_PAIRS, TOO_LARGE)?;
            Rc::new(
                lefts.iter().flat_map(|own| rights.iter().map(move |other| own + other)).collect(),
            )
        };
        Ok(self.sums.entry(weights).or_insert(sums).clone())
    }
}

/// Splits two or more terms near the middle, and between two weights if they have several.
fn halves(terms: &Weighted) -> (&Weighted, &Weighted) {
    let middle = terms.len() / 2;
    let changes = (1..terms.len()).filter(|&at| terms[at - 1].1 != terms[at].1);
    terms.split_at(changes.min_by_key(|at| at.abs_diff(middle)).unwrap_or(middle))
}
