//! A row with the argument for it, ready to be written.

use std::sync::Arc;

use super::prices::Prices;
use super::search::Rehearsed;
use super::writer::{Derivation, Id, Writer};
use super::{cliques, crossings, lines, rides, swaps};
use crate::kernel::error::Result;
use crate::kernel::formula::{Literal, Row, Variable};

/// A row that an argument may use.
pub struct Lemma {
    pub row: Row,
    pub reason: Reason,
}

pub enum Reason {
    /// The formula has it.
    Given(Id),
    /// Any two of these are in conflict. Other cliques start with the same first group.
    Clique([Vec<Variable>; 2]),
    /// The cells of a line whose riders may be separated.
    Line(Vec<lines::Stop>),
    /// Riders that may each attack only so many pieces.
    Rides(rides::Rides),
    /// Rows and columns whose crossings all need cover.
    Crossings(crossings::Crossings),
    /// Pieces of a dominated type can be swapped for others.
    Swaps(Vec<swaps::Swap>),
    /// The row's negation can be refuted.
    Refuted(Refutation),
}

/// An argument that ends in a contradiction.
pub enum Refutation {
    Prices(Prices),
    Search(Rehearsed),
    Bands(super::joined::Joined),
    Border(super::border::Border),
    #[cfg(feature = "sat")]
    Clauses(Arc<super::clauses::Rows>),
}

/// What a refutation assumes: that `literal` holds, which the row `id` turns into the negated claim.
#[derive(Clone, Copy)]
pub struct Assumption {
    pub literal: Literal,
    pub id: Id,
}

impl Assumption {
    /// The clause that it does not hold along with all of `decisions`.
    pub fn denied(self, decisions: impl IntoIterator<Item = Literal>) -> Row {
        Row::clause(decisions.into_iter().chain([self.literal]).map(|literal| !literal))
    }
}

impl Lemma {
    pub fn new(row: Row, reason: Reason) -> Arc<Lemma> {
        Arc::new(Lemma { row, reason })
    }

    /// Derives it, unless that has been done.
    pub fn derive(&self, writer: &mut Writer) -> Result<Id> {
        if let Some(&id) = writer.lemmas.get(&self.row) {
            return Ok(id);
        }
        writer.control.proceed()?;
        let id = match &self.reason {
            Reason::Given(id) => return Ok(*id),
            Reason::Clique(groups) => cliques::derive(writer, groups),
            Reason::Line(stops) => lines::derive(writer, stops),
            Reason::Rides(rides) => rides::derive(writer, rides),
            Reason::Crossings(lines) => crossings::derive(writer, &self.row, lines),
            Reason::Swaps(swaps) => swaps::derive(writer, &self.row, swaps),
            Reason::Refuted(refutation) => self.refute(writer, refutation)?,
        };
        writer.lemmas.insert(self.row.clone(), id);
        Ok(id)
    }

    fn refute(&self, writer: &mut Writer, refutation: &Refutation) -> Result<Id> {
        writer.comment(
            "The next variable says that a claim fails, and the steps after it refute that.",
        );
        let failure = writer.define(&self.row.negated());
        let assumption = Assumption { literal: failure.literal, id: failure.if_set };
        let used = match refutation {
            Refutation::Prices(prices) => prices.write(writer, assumption)?,
            Refutation::Search(search) => search.write(writer, assumption)?,
            Refutation::Bands(joined) => joined.write(writer, assumption)?,
            Refutation::Border(border) => border.write(writer, assumption)?,
            #[cfg(feature = "sat")]
            Refutation::Clauses(rows) => rows.write(writer, assumption, &self.row)?,
        };
        let denied = writer.propagated(&assumption.denied([]));
        let id = writer
            .sum(Derivation::of([failure.if_unset]).plus(denied, self.row.shortfall().into()));
        writer.delete(used.into_iter().chain([failure.if_set, failure.if_unset, denied]));
        Ok(id)
    }
}
