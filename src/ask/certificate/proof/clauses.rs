//! A refutation by clause learning. Each clause that CaDiCaL learns follows by propagation.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use rustsat::types::Lit;

use super::cases::Cases;
use super::claim::{Assumption, Lemma};
use super::totalizer::Encoder;
use super::writer::{Id, Writer};
use crate::kernel::error::{Error, Result};
use crate::kernel::formula::{Formula, Literal, Row, Variable};
use crate::problem::effort::{Attempt, Effort, Halt, MILLISECOND, require};
use crate::search::clauses::{Clauses, Event, literal};

const MAX_TERMS: usize = 4_000_000;
const WORK_PER_TERM: u64 = 1_000;
/// The clauses of so much work are kept before they are written.
const SLICE: u64 = 20 * MILLISECOND;

/// What the solver is given, apart from the negated claim.
pub struct Rows {
    given: Vec<Row>,
    swaps: Vec<Arc<Lemma>>,
    cases: Arc<Cases>,
    pieces: usize,
}

fn lit(one: &Literal) -> Lit {
    literal(one.variable, one.value)
}

impl Rows {
    pub fn new(
        formula: &Formula,
        swaps: &[Arc<Lemma>],
        cases: Arc<Cases>,
        effort: &mut Effort,
    ) -> Attempt<Rows> {
        require(formula.circuit.size <= MAX_TERMS, "there would be too many clauses")?;
        effort.afford(WORK_PER_TERM * formula.circuit.size as u64)?;
        let given = formula.circuit.rows.iter().cloned().collect();
        Ok(Rows { given, swaps: swaps.to_vec(), cases, pieces: formula.piece_variables() as usize })
    }

    /// The clauses that say that `claim` fails, each with a row that propagates it under the assumption.
    fn encoded(
        &self,
        writer: &mut Writer,
        assumption: Assumption,
        claim: &Row,
    ) -> Attempt<Vec<(Vec<Literal>, Id)>> {
        let mut encoder = Encoder::default();
        for (id, row) in (1..).zip(&self.given) {
            encoder.add(writer, row, id)?;
        }
        for lemma in &self.swaps {
            let id = lemma.derive(writer)?;
            encoder.add(writer, &lemma.row, id)?;
        }
        encoder.add(writer, &claim.negated(), assumption.id)?;
        Ok(encoder.clauses)
    }

    /// A search for a solution that breaks `claim`, which can pause. It gives the pieces of one.
    pub fn rehearsal(
        &self,
        formula: &Formula,
        claim: &Row,
        effort: &mut Effort,
    ) -> Attempt<impl FnMut(&mut Effort) -> Attempt<Option<Vec<Variable>>> + use<>> {
        let mut nowhere = std::io::sink();
        let writer = &mut Writer::new(formula, &mut nowhere, effort.control);
        let failure = writer.define(&claim.negated());
        let mut solver = Clauses::empty(self.pieces, self.pieces)?;
        for (clause, _) in self.encoded(
            writer,
            Assumption { literal: failure.literal, id: failure.if_set },
            claim,
        )? {
            solver.add(&Vec::from_iter(clause.iter().map(lit)))?;
        }
        let mut cases = VecDeque::from(self.cases.own.clone());
        Ok(move |effort: &mut Effort| {
            while let Some(case) = cases.front() {
                if let Some(pieces) = solver.solve(&Vec::from_iter(case.iter().map(lit)), effort)? {
                    return Ok(Some(pieces));
                }
                cases.pop_front();
            }
            Ok(None)
        })
    }

    /// Gives the rows that it leaves behind.
    pub fn write(
        &self,
        writer: &mut Writer,
        assumption: Assumption,
        claim: &Row,
    ) -> Result<Vec<Id>> {
        let clauses = self.encoded(writer, assumption, claim)?;
        let control = &writer.control.clone();
        let mut log = Log {
            assumption,
            given: clauses.iter().map(|one| one.1).collect(),
            ids: Default::default(),
        };
        let mut left = Clauses::empty(self.pieces, self.pieces)?.traced(|solver, events| {
            for (clause, _) in &clauses {
                solver.add(&Vec::from_iter(clause.iter().map(lit)))?;
            }
            let effort = &mut Effort::unlimited(control);
            let mut denied = Vec::new();
            for case in &self.cases.own {
                let assumed = Vec::from_iter(case.iter().map(lit));
                loop {
                    let ending = effort.within(SLICE, |effort| solver.solve(&assumed, effort));
                    log.write(writer, events.try_iter())?;
                    match ending {
                        Ok(None) => break,
                        Ok(Some(_)) => {
                            return Err(fault(
                                "CaDiCaL has found a solution that it had ruled out",
                            ));
                        }
                        Err(Halt::OutOfWork { .. }) => {}
                        Err(halt) => return Err(halt.into()),
                    }
                }
                denied.push(writer.propagated(&assumption.denied(case.iter().copied())));
            }
            Ok(denied)
        })?;
        left.extend(self.cases.join(writer, assumption));
        Ok(left)
    }
}

fn fault(cause: &str) -> Error {
    Error::Fault(cause.into())
}

struct Log {
    assumption: Assumption,
    /// The rows of the given clauses that CaDiCaL has yet to number.
    given: VecDeque<Id>,
    /// For each of its clauses the row, and whether that goes when the clause does.
    ids: FxHashMap<i64, (Id, bool)>,
}

impl Log {
    fn write(&mut self, writer: &mut Writer, events: impl Iterator<Item = Event>) -> Result<()> {
        let mut deleted = Vec::new();
        let unknown = || fault("CaDiCaL has used a clause that it was not given");
        for event in events {
            match event {
                Event::Given(clause) => {
                    _ = self
                        .ids
                        .insert(clause, (self.given.pop_front().ok_or_else(unknown)?, false))
                }
                Event::Learnt(clause, lits, reasons) => {
                    let negated = lits
                        .iter()
                        .map(|lit| Literal { variable: lit.vidx32(), value: lit.is_neg() });
                    let reasons =
                        reasons.iter().map(|reason| self.ids.get(reason).map(|row| row.0));
                    let reasons: Vec<Id> = reasons.collect::<Option<_>>().ok_or_else(unknown)?;
                    let id =
                        writer.propagated_by(&self.assumption.denied(negated), reasons.into_iter());
                    self.ids.insert(clause, (id, true));
                }
                Event::SetAside(clause) => {
                    _ = self.ids.entry(clause).and_modify(|row| row.1 = false)
                }
                Event::Deleted(clause) if self.ids.get(&clause).is_some_and(|row| row.1) => {
                    deleted.extend(self.ids.remove(&clause).map(|row| row.0));
                }
                Event::Deleted(_) => {}
            }
        }
        writer.delete(deleted);
        Ok(())
    }
}
