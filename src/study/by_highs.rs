//! HiGHS as an engine: it works on every model.

use super::by_safe_search;
use super::ledger::{Ledger, NOTHING};
use crate::compile::{Compiled, Formulation, Kind, compile};
use crate::error::{Error, Result};
use crate::highs::{Claim, Highs, Listener, is_trusted};
use crate::ilp::Variable;

const NAME: &str = "highs";

/// Compiles the ledger's model as it is, and solves it.
pub fn solve(ledger: &Ledger, formulation: Formulation, highs: &Highs) -> Result<()> {
    let compiled = compile(ledger.model, formulation, &ledger.control)?;
    // Maximal cliques leave presolve nothing to find, and it takes as long again to learn that.
    let is_cliques_alone = compiled.kinds.contains(&Kind::Clique)
        && compiled.auxiliaries.is_empty()
        && ledger.model.cover.is_none();
    let highs = Highs { presolve: highs.presolve && !is_cliques_alone, ..highs.clone() };
    match is_trusted(&compiled.ilp) {
        true => prove(ledger, &compiled, &highs, Rivals::Heeded).map(drop),
        false => by_safe_search::solve(ledger, &compiled, &highs).map(drop),
    }
}

/// Solves with no help from the ledger's boards, and gives the nodes of the search tree.
pub fn solve_as_written(ledger: &Ledger, compiled: &Compiled, highs: &Highs) -> Result<u64> {
    match is_trusted(&compiled.ilp) {
        true => prove(ledger, compiled, highs, Rivals::Ignored),
        false => by_safe_search::solve(ledger, compiled, highs),
    }
}

/// Takes HiGHS's boards, and nothing that it claims.
pub fn find_boards(ledger: &Ledger, compiled: &Compiled, highs: &Highs) -> Result<()> {
    let link = &mut LedgerLink { ledger, compiled, rivals: Rivals::Heeded, shows_bounds: false };
    highs.solve(&compiled.ilp, &ledger.control, link).map(drop)
}

fn prove(ledger: &Ledger, compiled: &Compiled, highs: &Highs, rivals: Rivals) -> Result<u64> {
    let link = &mut LedgerLink { ledger, compiled, rivals, shows_bounds: true };
    enter(highs.solve(&compiled.ilp, &ledger.control, link)?, ledger)
}

/// Enters what a trusted run claims, and gives its nodes; or [`Error::Stopped`] if it left a gap.
fn enter(claim: Claim, ledger: &Ledger) -> Result<u64> {
    let bound = match claim {
        Claim::Settled { optimum, nodes } => {
            ledger.tighten(optimum.unwrap_or(NOTHING), NAME)?;
            let fault =
                || Error::Fault("the checker gives HiGHS's best board another value".into());
            return ledger.is_closed().then_some(nodes).ok_or_else(fault);
        }
        Claim::Failed(reason) => return Err(Error::Fault(format!("HiGHS failed: {reason}"))),
        Claim::Ended { bound } => bound,
        // The run has not failed, but only one that has ended may close the gap.
        Claim::CutShort { bound } => bound.map(|bound| bound.max(best_score(ledger) + 1)),
    };
    bound.into_iter().try_for_each(|bound| ledger.tighten(bound, NAME))?;
    Err(Error::Stopped)
}

fn best_score(ledger: &Ledger) -> i64 {
    ledger.best_score().max(ledger.original().best_score())
}

/// Whether a run ends as soon as its bound meets a board that another engine has found.
#[derive(Clone, Copy, PartialEq)]
enum Rivals {
    Heeded,
    Ignored,
}

struct LedgerLink<'a> {
    ledger: &'a Ledger<'a>,
    compiled: &'a Compiled<'a>,
    rivals: Rivals,
    shows_bounds: bool,
}

impl Listener for LedgerLink<'_> {
    fn solution(&mut self, ones: &[Variable]) -> Result<()> {
        self.ledger.offer(&self.compiled.placement(ones), NAME)
    }

    fn pending_bound(&mut self, score: i64) {
        if self.shows_bounds {
            self.ledger.report_pending(score);
        }
    }

    fn best_score(&self) -> i64 {
        if self.rivals == Rivals::Heeded { best_score(self.ledger) } else { NOTHING }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::Control;
    use crate::testing::{board, bundled};

    /// The bound of a ledger that has three queens on 4x4, once HiGHS has claimed `claim`.
    fn bound_after(claim: Claim) -> i64 {
        let model = bundled("queens", &[("n", 4)]);
        let ledger = Ledger::new(&model, &Control::new()).unwrap();
        ledger.offer(&board(&model, "Qa1 Qc2 Qb4"), "the test").unwrap();
        enter(claim, &ledger).unwrap_err();
        ledger.bound()
    }

    #[test]
    fn only_a_run_that_has_ended_well_closes_the_gap() {
        assert_eq!(bound_after(Claim::Ended { bound: Some(3) }), 3);
        assert_eq!(bound_after(Claim::CutShort { bound: Some(3) }), 4);
        assert_eq!(bound_after(Claim::CutShort { bound: Some(7) }), 7);
        assert_eq!(bound_after(Claim::Failed("an error".into())), i64::MAX);
    }
}
