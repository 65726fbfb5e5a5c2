//! Proofs about a [`Formula`], which VeriPB checks. Nothing here has to be trusted.
//!
//! A proof shows the best board, and derives one row: that the cost is at least some number. The
//! LP's prices often give that at once. If not, the arguments race without writing anything, and
//! the one that ends first is written.

// Only clause learning has a use for some of the writer's steps.
#![cfg_attr(not(feature = "sat"), allow(dead_code))]

mod border;
mod cases;
mod claim;
#[cfg(feature = "sat")]
mod clauses;
mod cliques;
mod crossings;
mod joined;
mod lines;
mod premises;
mod prices;
mod race;
mod rides;
mod search;
mod simplex;
mod sums;
mod swaps;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiles;
#[cfg(feature = "sat")]
mod totalizer;
mod walk;
mod writer;

use std::io::{self, Write};
use std::sync::Arc;

pub use cases::split;

use crate::kernel::check::Verified;
use crate::kernel::control::Control;
use crate::kernel::error::Result;
use crate::kernel::formula::{Formula, Literal, extremes};
use crate::kernel::model::Placement;
use claim::{Lemma, Reason, Refutation};
use premises::{Premises, View};
use prices::Prices;
use writer::Writer;

/// That no board of a formula costs less than some number, with the argument for it.
pub struct Claim {
    lemma: Lemma,
    swaps: Vec<Arc<Lemma>>,
    /// The argument's name.
    pub title: &'static str,
}

pub enum Decided {
    Proved(Claim),
    /// A board that costs less than was to be claimed.
    Beaten(Placement),
}

pub struct Prover<'a> {
    formula: &'a Formula<'a>,
    premises: Premises,
    view: Arc<View>,
    prices: Prices,
}

impl<'a> Prover<'a> {
    /// Solves the LP.
    pub fn new(formula: &'a Formula<'a>, control: &Control) -> Result<Prover<'a>> {
        let premises = Premises::new(formula, control)?;
        let view = Arc::new(premises.view(&formula.objective.terms, |_| true));
        // A lemma on rides says in one row what a long LP would make of the gates.
        let is_piece = |variable| formula.meaning(variable).is_some();
        let has_rides = view.lemmas.iter().any(|lemma| matches!(lemma.reason, Reason::Rides(_)));
        let cost = &formula.objective.terms;
        let prices = if has_rides && cost.iter().all(|term| is_piece(term.0)) {
            Prices::of(&premises.view(cost, is_piece), control)?
        } else {
            Prices::of(&view, control)?
        };
        Ok(Prover { formula, prices, premises, view })
    }

    /// As much of the claim of `least` as the LP proves.
    pub fn by_prices(&self, least: i64) -> Claim {
        self.claim(
            least.min(self.prices.least),
            Refutation::Prices(self.prices.clone()),
            "LP bound",
        )
    }

    fn claim(&self, least: i64, refutation: Refutation, title: &'static str) -> Claim {
        Claim {
            swaps: self.premises.swaps.clone(),
            ..Claim::new(self.formula, least, refutation, title)
        }
    }
}

impl Claim {
    fn new(formula: &Formula, least: i64, refutation: Refutation, title: &'static str) -> Claim {
        let row = formula.objective.at_least(least);
        Claim {
            lemma: Lemma { row, reason: Reason::Refuted(refutation) },
            swaps: Vec::new(),
            title,
        }
    }

    /// The claim that needs no rule.
    pub fn trivial(formula: &Formula) -> Claim {
        let least = extremes(&formula.objective.terms).0;
        Claim::new(formula, least, Refutation::Prices(Prices::none(least)), "the objective's range")
    }

    pub fn least(&self) -> i64 {
        self.lemma.row.least
    }

    /// Writes its proof, which also shows `board` if the formula has that. The outer error is `out`'s.
    pub fn write(
        &self,
        formula: &Formula,
        board: Option<&Verified>,
        out: &mut dyn Write,
        control: &Control,
    ) -> io::Result<Result<()>> {
        let mut writer = Writer::new(formula, out, control);
        let shown =
            board.map(|board| (solution(formula, board), formula.objective.cost(board.values())));
        let shown = shown.filter(|(literals, _)| is_in_part(formula, literals));
        if let Some((literals, _)) = &shown {
            writer.solution(literals.iter().copied());
        }
        let mut lemmas = self.swaps.iter().map(|lemma| &**lemma).chain([&self.lemma]);
        let ending = lemmas.find_map(|lemma| lemma.derive(&mut writer).err()).map_or(Ok(()), Err);
        let least = Some(self.least()).filter(|&least| least < formula.objective.beyond());
        writer.conclude([least, shown.map(|(_, cost)| cost)]);
        writer.finish()?;
        Ok(ending)
    }
}

/// The value of each piece's variable.
fn solution(formula: &Formula, board: &Verified) -> Vec<Literal> {
    let is_there = |placed| board.placement().pieces().binary_search(&placed).is_ok();
    let literal =
        |variable| Literal { variable, value: formula.piece(variable).is_some_and(is_there) };
    (0..formula.piece_variables()).map(literal).collect()
}

fn is_in_part(formula: &Formula, solution: &[Literal]) -> bool {
    formula.part.as_ref().is_none_or(|part| {
        let holds =
            |case: &Vec<Literal>| case.iter().all(|one| solution[one.variable as usize] == *one);
        part.cases(formula)
            .into_iter()
            .flatten()
            .position(|case| holds(&case))
            .is_some_and(|place| part.owns(place))
    })
}
