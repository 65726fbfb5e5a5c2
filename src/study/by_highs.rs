//! HiGHS as an engine: it works on every model.

use super::ledger::{Ledger, NOTHING, verify};
use crate::compile::{Compiled, Formulation, Kind, compile};
use crate::error::{Error, Result};
use crate::highs::{Highs, Listener, Proof};
use crate::ilp::Variable;

const NAME: &str = "highs";

/// Compiles the ledger's model as it is, and solves it.
pub fn solve(ledger: &Ledger, formulation: Formulation, highs: &Highs) -> Result<Proof> {
    solve_compiled(ledger, &compile(ledger.model, formulation, &ledger.control)?, highs)
}

/// Gives [`Error::Stopped`] too if the gap closes before HiGHS has ended.
pub fn solve_compiled(ledger: &Ledger, compiled: &Compiled, highs: &Highs) -> Result<Proof> {
    let mut link = LedgerLink { ledger, compiled, known: NOTHING };
    // Maximal cliques leave presolve nothing to find, and it takes as long again to learn that.
    let is_cliques_alone = compiled.kinds.contains(&Kind::Clique)
        && compiled.auxiliaries.is_empty()
        && ledger.model.cover.is_none();
    let highs = Highs { presolve: highs.presolve && !is_cliques_alone, ..highs.clone() };
    let proof = highs.solve(&compiled.ilp, &ledger.control, &mut link)?;
    ledger.tighten(proof.optimum.unwrap_or(NOTHING), NAME)?;
    if !ledger.is_closed() {
        return Err(Error::Fault("the checker gives HiGHS's best board another value".into()));
    }
    Ok(proof)
}

struct LedgerLink<'a> {
    ledger: &'a Ledger<'a>,
    compiled: &'a Compiled<'a>,
    /// The best score that HiGHS has a board for.
    known: i64,
}

impl Listener for LedgerLink<'_> {
    fn solution(&mut self, ones: &[Variable]) -> Result<()> {
        let board = verify(self.ledger.model, &self.compiled.placement(ones), NAME)?;
        self.known = self.known.max(self.ledger.objective.score(board.value()));
        self.ledger.record(board)
    }

    fn bound(&mut self, score: i64) -> Result<()> {
        self.ledger.tighten(score, NAME)
    }

    fn hint(&mut self) -> Option<Vec<Variable>> {
        if self.ledger.best_score() <= self.known {
            return None;
        }
        self.known = self.ledger.best_score();
        let values = self.compiled.values(self.ledger.entries().best?.placement())?;
        Some(
            (0..).zip(values).filter_map(|(variable, is_set)| is_set.then_some(variable)).collect(),
        )
    }
}
