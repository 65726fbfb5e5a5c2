//! The checker's verdict on a user's board, with all that it takes to report it.

mod finding;
pub mod question;
mod report;

pub use finding::Finding;

use std::cmp::Ordering;
use std::io::Read;

use num_traits::Signed;

use super::solve::Solution;
use crate::kernel::check::{Rejected, Verified, check};
use crate::kernel::error::{Error, Result};
use crate::kernel::model::{Model, Number, Placement, Sense};
use crate::read::{Source, board_file_limit, read_board_with_blockers};
use crate::run::record::Stamp;

/// What [`check()`] says of a board. It displays as the text of the program's `check`, and serialises
/// to its JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The board with its value, or its violations.
    pub verdict: std::result::Result<Verified, Rejected>,
    /// Which reading of a board file was taken, where there was a choice.
    pub notes: Vec<String>,
    pub(crate) model: Model,
    pub(crate) placement: Placement,
    pub(crate) stamp: Stamp,
    pub(crate) rival: Option<Rival>,
}

/// The best that a solve has found.
#[derive(Clone, Debug)]
pub struct Rival {
    /// By each objective; none if there is no board.
    pub values: Vec<Number>,
    pub is_optimal: bool,
}

impl Judgement {
    /// Judges `placement` by every rule of `model`.
    pub fn new(model: &Model, placement: &Placement) -> Judgement {
        let verdict = check(model, placement);
        let placement = model.adopt(placement).0;
        Judgement {
            verdict,
            notes: Vec::new(),
            model: model.clone(),
            placement,
            stamp: Stamp::of(model),
            rival: None,
        }
    }

    /// Judges the board file in `reader`, which errors call `name`. It may hold blockers that the
    /// model lacks, as the boards of [`separate`](crate::separate) do, and they are then violations.
    pub fn read(model: &Model, name: &str, reader: impl Read) -> Result<Judgement> {
        let source = Source::read_within(name, reader, board_file_limit(model))?;
        let stamp = Stamp::of(model);
        let mut model = model.clone();
        let reading = read_board_with_blockers(&mut model, &source)?;
        let verdict = check(&model, &reading.placement);
        Ok(Judgement {
            verdict,
            notes: reading.notes,
            model,
            placement: reading.placement,
            stamp,
            rival: None,
        })
    }

    /// Sets the board against a `solution` of the same model.
    pub fn with_optimum(self, solution: &Solution) -> Result<Judgement> {
        if Some(solution.model().fingerprint()) != self.stamp.fingerprint {
            return Err(Error::input(
                "the solution is of another model",
                "solve the model that the board was judged by",
            ));
        }
        let rival =
            Rival { values: solution.values().to_vec(), is_optimal: solution.status.is_proven() };
        let judgement = Judgement { rival: Some(rival), ..self };
        if solution.status.is_proven() && judgement.standing() == Some(Ordering::Greater) {
            Err(Error::Fault("a valid board is better than the proven optimum".into()))
        } else {
            Ok(judgement)
        }
    }

    /// Whether the board is valid and optimal. `None` if the solution that it was set against does not tell.
    pub fn is_optimal(&self) -> Option<bool> {
        match self.standing() {
            _ if self.verdict.is_err() => Some(false),
            Some(Ordering::Less) => Some(false),
            _ => self.rival.as_ref()?.is_optimal.then_some(true),
        }
    }

    /// How far a valid board lies from the proven optimum, by the first objective.
    pub fn gap(&self) -> Option<Number> {
        Some((self.optimum()? - self.verdict.as_ref().ok()?.value()).abs())
    }

    /// Whether any solution that it was set against has been proved.
    pub fn is_complete(&self) -> bool {
        self.rival.iter().all(|rival| rival.is_optimal)
    }

    pub(crate) fn optimum(&self) -> Option<&Number> {
        self.rival.as_ref().filter(|rival| rival.is_optimal)?.values.first()
    }

    /// How a valid board compares with the rival, where greater is better.
    fn standing(&self) -> Option<Ordering> {
        let own = self.verdict.as_ref().ok()?.values();
        let theirs = &self.rival.as_ref()?.values;
        let each = self.model.all_objectives().zip(own.iter().zip(theirs)).map(
            |(objective, (own, theirs))| {
                if objective.sense == Sense::Maximize { own.cmp(theirs) } else { theirs.cmp(own) }
            },
        );
        Some(each.reduce(Ordering::then).unwrap_or(Ordering::Greater))
    }
}
