//! Branch and bound on the LP relaxation, as an engine. It works on every small model.

use super::ledger::Ledger;
use crate::compile::{Compiled, Formulation, compile};
use crate::error::Result;
use crate::geometry::{Geometry, symmetries};
use crate::ilp::Variable;
use crate::search::linear::{self, Judge, MAX_VARIABLES};
use crate::search::optimise::Effort;

const NAME: &str = "LP search";

/// Whether the model may be small enough.
pub fn may_suit(geometry: &Geometry) -> bool {
    geometry.slot_count() <= MAX_VARIABLES
}

/// Searches with `budget` units of work, given that no valid board scores less than `least`.
/// Call it only where it [`may_suit`].
pub fn solve(ledger: &Ledger, least: i64, budget: u64) -> Result<()> {
    let compiled = compile(ledger.model, Formulation::Strong, &ledger.control)?;
    let group = symmetries(ledger.model, &ledger.control)?;
    let images: Vec<_> =
        group[1..].iter().map(|symmetry| symmetry.slot_images(&compiled.geometry)).collect();
    let images: Vec<&[u32]> = images.iter().map(Vec::as_slice).collect();
    let (judge, effort) = (
        LedgerJudge { ledger, compiled: &compiled, least },
        &mut Effort::new(budget, &ledger.control),
    );
    if linear::search(&compiled.ilp, compiled.geometry.slot_count(), &images, &judge, effort)? {
        ledger.tighten(ledger.best_score(), NAME)?;
    }
    Ok(())
}

struct LedgerJudge<'a> {
    ledger: &'a Ledger<'a>,
    compiled: &'a Compiled<'a>,
    least: i64,
}

impl Judge for LedgerJudge<'_> {
    fn to_beat(&self) -> i64 {
        self.ledger.best_score().max(self.least - 1)
    }

    fn bound(&self, score: i64) -> Result<()> {
        self.ledger.tighten(score.max(self.to_beat()), NAME)
    }

    fn solution(&self, ones: &[Variable]) -> Result<()> {
        self.ledger.offer(&self.compiled.placement(ones), NAME)
    }
}
