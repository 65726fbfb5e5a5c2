//! Branch and bound on the LP relaxation, as an engine. It works on every small model.

use super::ledger::Ledger;
use crate::compile::{Compiled, Formulation, compile};
use crate::error::Result;
use crate::geometry::{Geometry, Slot, span_of, symmetries};
use crate::ilp::Variable;
use crate::model::{Area, PieceId, PieceSet, Term};
use crate::search::linear::{self, Judge, MAX_VARIABLES, Rank};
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
    let judge = LedgerJudge { ledger, compiled: &compiled, least };
    let mut effort = Effort::new(budget, &ledger.control);
    if linear::search(&compiled.ilp, &ranks(&compiled), &images, &judge, &mut effort)? {
        ledger.tighten(ledger.best_score(), NAME)?;
    }
    Ok(())
}

/// A type that must be there but scores nothing hardly moves the bound, so it would be branched on
/// last, and found not to fit again and again. The strongest such type leads, if it has rivals.
fn ranks(compiled: &Compiled) -> Vec<Rank> {
    let (geometry, model) = (&compiled.geometry, compiled.geometry.model);
    let scores = compiled.objective.slot_scores(geometry);
    let slots = 0..geometry.slot_count() as Slot;
    let scoring: PieceSet = slots
        .clone()
        .filter(|&slot| scores[slot as usize] != 0)
        .map(|slot| geometry.piece_of(slot))
        .collect();
    let pieces = geometry.addable - geometry.blockers;
    let is_required =
        |&piece: &PieceId| span_of(model, Term::Count(piece), &Area::Everywhere).min > Some(0);
    let strength =
        |&piece: &PieceId| (model.piece(piece).rides.len(), model.piece(piece).leaps.len());
    let leader = (pieces - scoring)
        .iter()
        .filter(is_required)
        .max_by_key(strength)
        .filter(|_| pieces.len() > 1);
    slots
        .map(
            |slot| {
                if Some(geometry.piece_of(slot)) == leader { Rank::Leading } else { Rank::Ordinary }
            },
        )
        .collect()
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
